//! A species' formula and charge, from its counts of atoms and electrons.

use super::name::SpeciesName;
use crate::core::chemistry::element::Element;
use crate::core::chemistry::formula::{Formula, recased};
use crate::core::exchange::data::candidate::{CHARGE_SIGNS, MAX_CHARGE};
use crate::core::exchange::data::error::SpeciesError;

/// Cantera's symbol for tritium.
pub(in crate::core::exchange) const CANTERA_TRITIUM: &str = "Tr";
/// The fixed-width formats have room for two decimals, so they round the iron of `Fe.947O` to 0.95.
const COUNT_ROUNDING: f64 = 0.005;

pub(in crate::core::exchange::data) struct AtomCount<'a> {
    pub symbol: &'a str,
    pub count: f64,
}

pub(in crate::core::exchange::data) struct ChargedFormula {
    pub formula: Formula,
    pub charge: i32,
}

impl ChargedFormula {
    /// The formula is spelled as in the species' `name`, if that has the same atoms.
    pub fn from_counts(counts: &[AtomCount<'_>], name: &str) -> Result<Self, SpeciesError> {
        let mut written = String::new();
        let mut charge = 0.0;
        for &AtomCount { symbol, count } in counts {
            if count == 0.0 {
                continue;
            }
            let is_electron = symbol.eq_ignore_ascii_case("E");
            if is_electron {
                charge = -count;
                continue;
            }
            written += element_of(symbol)?.symbol();
            if count != 1.0 {
                written += &count.to_string();
            }
        }
        if written.is_empty() {
            return Err(SpeciesError::NoAtoms);
        }
        if charge.fract() != 0.0 || charge.abs() > MAX_CHARGE.into() {
            return Err(SpeciesError::BadCharge);
        }
        let counted = Formula::parse(&written)?;
        let spelled = spelling_of(&counted, SpeciesName::parse(name).stem).or_else(|| spelling_of(&counted, name));
        Ok(Self { formula: spelled.unwrap_or(counted), charge: charge as i32 })
    }

    /// Whether `name` is this formula and no more, so that its closing brackets are no phase tag: `Al(OH)`.
    pub fn is_spelled_by(&self, name: &str) -> bool {
        spelling_of(&self.formula, name).is_some()
    }

    /// Equal for equal atoms and charge. The counts are floats, which can be hashed only as text.
    pub fn hash_key(&self) -> String {
        composition_key(&self.formula, self.charge)
    }
}

pub(in crate::core::exchange::data) fn composition_key(formula: &Formula, charge: i32) -> String {
    format!("{:?} {charge}", formula.atoms())
}

pub(in crate::core::exchange) fn is_water(formula: &Formula, charge: i32) -> bool {
    charge == 0 && Formula::parse("H2O").is_ok_and(|water| water.has_atoms_of(formula))
}

fn element_of(symbol: &str) -> Result<Element, SpeciesError> {
    let usual_symbol = if symbol.eq_ignore_ascii_case(CANTERA_TRITIUM) { "T" } else { symbol };
    let element = Element::from_symbol_in_any_case(usual_symbol);
    element.ok_or_else(|| SpeciesError::UnknownElement { symbol: symbol.to_owned() })
}

/// `text` as a formula with the atoms of `counted`, in whatever letter case makes it one.
fn spelling_of(counted: &Formula, text: &str) -> Option<Formula> {
    let text = with_zero_before_point(text.trim_end_matches(CHARGE_SIGNS));
    if let Ok(named) = Formula::parse(&text)
        && rounds_to(&named, counted)
    {
        return Some(named);
    }
    recased(&text).into_iter().find(|named| rounds_to(named, counted))
}

/// `Fe0.947O` for `Fe.947O`.
fn with_zero_before_point(text: &str) -> String {
    match text.split_once('.') {
        Some((before, after)) if before.ends_with(char::is_alphabetic) => format!("{before}0.{after}"),
        _ => text.to_owned(),
    }
}

fn rounds_to(named: &Formula, counted: &Formula) -> bool {
    let has_count = |&(element, count): &(Element, f64)| {
        let named_count = named.count(element);
        named_count > 0.0 && (named_count - count).abs() <= COUNT_ROUNDING
    };
    named.atoms().len() == counted.atoms().len() && counted.atoms().iter().all(has_count)
}
