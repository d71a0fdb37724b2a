//! Quantities, elements, formulas, substances and reactions.

use voxel_workshop::{
    Arrhenius, Element, Formula, FormulaError, Grams, Kelvin, Moles, Phase, QuantityError, Reaction, ReactionState,
    State, StateError, Substance, SubstanceError, SubstanceId, SubstanceTable, TemperatureRange, Term,
};

use super::bounds::{
    is_clone, is_copy_value, is_default, is_display, is_eq, is_error, is_hash_key, is_ord, is_partial_ord,
    is_shareable, is_value,
};

const _: () = is_value::<QuantityError>();
const _: () = is_error::<QuantityError>();

const _: () = is_copy_value::<Kelvin>();
const _: () = is_partial_ord::<Kelvin>();
const _: fn(f64) -> Result<Kelvin, QuantityError> = Kelvin::new;
const _: fn(Kelvin) -> f64 = Kelvin::get;
const _: Kelvin = Kelvin::STANDARD;
const _: fn(Kelvin) -> f64 = Kelvin::celsius;

const _: () = is_copy_value::<Moles>();
const _: () = is_partial_ord::<Moles>();
const _: fn(f64) -> Result<Moles, QuantityError> = Moles::new;
const _: fn(Moles) -> f64 = Moles::get;
const _: Moles = Moles::ZERO;

const _: () = is_copy_value::<Grams>();
const _: () = is_partial_ord::<Grams>();
const _: fn(f64) -> Result<Grams, QuantityError> = Grams::new;
const _: fn(Grams) -> f64 = Grams::get;
const _: Grams = Grams::ZERO;
const _: fn(Grams) -> f64 = Grams::kilograms;

// `get` can be called in a constant.
const _: f64 = Kelvin::STANDARD.get();
const _: f64 = Moles::ZERO.get();
const _: f64 = Grams::ZERO.get();

const _: () = is_copy_value::<TemperatureRange>();
const _: () = is_display::<TemperatureRange>();
const _: fn(TemperatureRange) -> Kelvin = TemperatureRange::low;
const _: fn(TemperatureRange) -> Kelvin = TemperatureRange::high;
const _: fn(TemperatureRange, Kelvin) -> bool = TemperatureRange::contains;

const _: () = is_hash_key::<Element>();
const _: () = is_ord::<Element>();
const _: () = is_display::<Element>();
const _: fn(&str) -> Option<Element> = Element::from_symbol;
const _: fn(Element) -> &'static str = Element::symbol;
const _: fn(Element) -> &'static str = Element::name;
const _: fn(Element) -> f64 = Element::atomic_weight;

const _: () = is_value::<Formula>();
const _: fn(&str) -> Result<Formula, FormulaError> = Formula::parse;
const _: fn(&Formula) -> &str = Formula::as_str;
const _: fn(&Formula) -> &[(Element, f64)] = Formula::atoms;
const _: fn(&Formula, Element) -> f64 = Formula::count;
const _: fn(&Formula) -> f64 = Formula::molar_mass;
const _: fn(&Formula, i32) -> String = Formula::typeset;

const _: () = is_value::<FormulaError>();
const _: () = is_eq::<FormulaError>();
const _: () = is_error::<FormulaError>();
const _: FormulaError = FormulaError::Empty;
const _: fn(usize) -> FormulaError = FormulaError::TooLong;
const _: fn(String) -> FormulaError = FormulaError::UnknownElement;
const _: fn(char) -> FormulaError = FormulaError::UnmatchedBracket;
const _: fn(String) -> FormulaError = FormulaError::BadCount;
const _: FormulaError = FormulaError::Charge;
const _: fn(char) -> FormulaError = FormulaError::Unexpected;

const _: () = is_hash_key::<Phase>();
const _: () = is_ord::<Phase>();
const _: () = is_display::<Phase>();
const _: Phase = Phase::Solid;
const _: Phase = Phase::Liquid;
const _: Phase = Phase::Gas;
const _: Phase = Phase::Aqueous;
const _: fn(Phase) -> &'static str = Phase::name;

const _: () = is_copy_value::<State>();
const _: fn(State) -> f64 = |state| state.cp;
const _: fn(State) -> f64 = |state| state.h;
const _: fn(State) -> f64 = |state| state.h_above_298;
const _: fn(State) -> f64 = |state| state.s;
const _: fn(State) -> f64 = |state| state.g;

const _: () = is_value::<StateError>();
const _: () = is_error::<StateError>();
const _: fn(String) -> StateError = StateError::Overflow;
const _: fn(StateError) = |error| {
    if let StateError::OutOfRange { key, phase, temperature, valid, .. } = error {
        let _: String = key;
        let _: Phase = phase;
        let _: Kelvin = temperature;
        let _: TemperatureRange = valid;
    }
};

const _: () = is_hash_key::<SubstanceId>();
const _: () = is_ord::<SubstanceId>();
const _: fn(u32) -> SubstanceId = SubstanceId;
const _: fn(SubstanceId) -> u32 = |id| id.0;

const _: () = is_value::<Substance>();
const _: fn(&Substance) -> SubstanceId = Substance::id;
const _: fn(&Substance) -> &str = Substance::key;
const _: fn(&Substance) -> &str = Substance::name;
const _: fn(&Substance) -> &Formula = Substance::formula;
const _: fn(&Substance) -> i32 = Substance::charge;
const _: fn(&Substance) -> Phase = Substance::phase;
const _: fn(&Substance) -> f64 = Substance::molar_mass;
const _: fn(&Substance) -> &str = Substance::source;
const _: fn(&Substance) -> bool = Substance::is_deprecated;
const _: fn(&Substance) -> bool = Substance::is_vat_inert;
const _: fn(&Substance) -> TemperatureRange = Substance::valid_range;
const _: fn(&Substance, Kelvin) -> Result<State, StateError> = Substance::state_at;
const _: fn(&Substance, Moles) -> Result<Grams, QuantityError> = Substance::grams;
const _: fn(&Substance, Grams) -> Result<Moles, QuantityError> = Substance::moles;

const _: () = is_shareable::<SubstanceTable>();
const _: () = is_clone::<SubstanceTable>();
const _: () = is_default::<SubstanceTable>();
const _: fn(Vec<Substance>) -> Result<SubstanceTable, SubstanceError> = SubstanceTable::new;
const _: fn(&SubstanceTable) -> &[Substance] = SubstanceTable::records;
const _: fn(&SubstanceTable, SubstanceId) -> &[Substance] = SubstanceTable::phases;
const _: for<'a> fn(&'a SubstanceTable, &str) -> &'a [Substance] = SubstanceTable::phases_by_key;
const _: fn(&SubstanceTable, SubstanceId, Phase) -> Option<&Substance> = SubstanceTable::get;
const _: for<'a> fn(&'a SubstanceTable, &str, Phase) -> Option<&'a Substance> = SubstanceTable::by_key;

const _: () = is_value::<SubstanceError>();
const _: () = is_error::<SubstanceError>();
const _: fn(String) -> SubstanceError = SubstanceError::Malformed;
const _: fn(String, Phase) -> SubstanceError = SubstanceError::Duplicate;
const _: fn(String, String) -> SubstanceError = SubstanceError::Disagreement;

const _: () = is_value::<Term>();
const _: fn(Term) -> Substance = |term| term.substance;
const _: fn(Term) -> f64 = |term| term.coefficient;
const _: fn(Term) -> f64 = |term| term.order;

const _: () = is_copy_value::<Arrhenius>();
const _: fn(Arrhenius) -> f64 = |arrhenius| arrhenius.a;
const _: fn(Arrhenius) -> f64 = |arrhenius| arrhenius.ea_kj_per_mol;
const _: fn(Arrhenius, Kelvin) -> f64 = Arrhenius::rate_constant;

const _: () = is_copy_value::<ReactionState>();
const _: fn(ReactionState) -> f64 = |state| state.dh;
const _: fn(ReactionState) -> f64 = |state| state.ds;
const _: fn(ReactionState) -> f64 = |state| state.dg;
const _: fn(ReactionState) -> f64 = |state| state.ln_k;
const _: fn(ReactionState) -> f64 = |state| state.rate_constant;

const _: () = is_value::<Reaction>();
const _: fn(&Reaction) -> u32 = Reaction::id;
const _: fn(&Reaction) -> &str = Reaction::key;
const _: fn(&Reaction) -> &str = Reaction::name;
const _: fn(&Reaction) -> &[Term] = Reaction::terms;
const _: fn(&Reaction) -> Arrhenius = Reaction::arrhenius;
const _: fn(&Reaction) -> Option<&str> = Reaction::source;
const _: fn(&Reaction) -> bool = Reaction::is_deprecated;
const _: fn(&Reaction) -> String = Reaction::equation;
const _: fn(&Reaction) -> Option<TemperatureRange> = Reaction::valid_range;
const _: fn(&Reaction, Kelvin) -> Result<ReactionState, StateError> = Reaction::state_at;
