//! Balanced reactions, with their thermodynamics and rate constants.

use std::sync::Arc;

use super::GAS_CONSTANT;
use super::element::Element;
use super::formula::Formula;
use super::shomate::State;
use super::substance::{StateError, Substance};
use super::units::{Kelvin, TemperatureRange};

/// How far the two sides' totals may differ, relative to their size.
const BALANCE_TOLERANCE: f64 = 1e-9;

/// What a reaction must conserve.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Conserved {
    Atoms(Element),
    Charge,
}

/// One conserved quantity, totalled on each side of an equation.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Tally {
    pub of: Conserved,
    pub reactants: f64,
    pub products: f64,
    /// The sum of the terms' sizes. Opposite charges cancel in the totals, so those cannot set the scale.
    size: f64,
}

impl Tally {
    pub fn balances(&self) -> bool {
        self.size.is_finite() && (self.reactants - self.products).abs() <= BALANCE_TOLERANCE * self.size / 2.0
    }
}

/// Totals each element, then the charge if any term has one, over terms of (coefficient, formula, charge).
pub(crate) fn tally<'a>(terms: impl IntoIterator<Item = (f64, &'a Formula, i32)>) -> Vec<Tally> {
    let mut tallies: Vec<Tally> = Vec::with_capacity(8);
    for (coefficient, formula, charge) in terms {
        let atoms = formula.atoms().iter().map(|&(element, count)| (Conserved::Atoms(element), count));
        for (of, count) in atoms.chain((charge != 0).then_some((Conserved::Charge, f64::from(charge)))) {
            let index = tallies.binary_search_by_key(&of, |tally| tally.of).unwrap_or_else(|index| {
                tallies.insert(index, Tally { of, reactants: 0.0, products: 0.0, size: 0.0 });
                index
            });
            let tally = &mut tallies[index];
            *(if coefficient < 0.0 { &mut tally.reactants } else { &mut tally.products }) += coefficient.abs() * count;
            tally.size += (coefficient * count).abs();
        }
    }
    tallies
}

/// Writes terms of (coefficient, symbol) as `2 CuO(s) + C(s) → 2 Cu(s) + CO₂(g)`.
pub(crate) fn typeset_equation(terms: &[(f64, String)]) -> String {
    let side = |is_product: bool| {
        let terms = terms.iter().filter(|(coefficient, _)| (*coefficient > 0.0) == is_product);
        let written = terms.map(|(coefficient, symbol)| {
            if coefficient.abs() == 1.0 { symbol.clone() } else { format!("{} {symbol}", coefficient.abs()) }
        });
        written.collect::<Vec<_>>().join(" + ")
    };
    format!("{} → {}", side(false), side(true))
}

/// One substance in a reaction.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// The record that takes part.
    pub substance: Substance,
    /// Negative for a reactant, positive for a product.
    pub coefficient: f64,
    /// The power of the amount in the rate law; 0 for a product.
    pub order: f64,
}

/// The rate law's parameters: k = a·exp(−Ea / RT).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Arrhenius {
    /// The pre-exponential factor, in the unit of k.
    pub a: f64,
    /// The activation energy, kJ/mol.
    pub ea_kj_per_mol: f64,
}

impl Arrhenius {
    /// The rate constant k.
    pub fn rate_constant(self, temperature: Kelvin) -> f64 {
        self.a * (-1000.0 * self.ea_kj_per_mol / (GAS_CONSTANT * temperature.get())).exp()
    }

    /// The seconds in which a first-order reaction uses up half of its reactant.
    pub(crate) fn half_life(self, temperature: Kelvin) -> f64 {
        std::f64::consts::LN_2 / self.rate_constant(temperature)
    }
}

/// A reaction's standard changes at one temperature, per mole of reaction as written.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ReactionState {
    /// ΔH, kJ/mol.
    pub dh: f64,
    /// ΔS, J/(mol·K).
    pub ds: f64,
    /// ΔG, kJ/mol.
    pub dg: f64,
    /// The natural logarithm of the equilibrium constant. K itself often overflows.
    pub ln_k: f64,
    /// The rate constant k.
    pub rate_constant: f64,
}

impl ReactionState {
    pub(crate) fn log10_k(&self) -> f64 {
        self.ln_k / std::f64::consts::LN_10
    }
}

/// Why terms do not make a reaction.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum ReactionError {
    #[error("a reaction needs a reactant and a product")]
    OneSided,
    #[error("a coefficient, an order or a rate parameter is out of range")]
    OutOfRange,
    #[error("a record takes part twice")]
    RepeatedTerm,
    #[error("atoms or charge do not balance")]
    Unbalanced,
}

/// What a [`Reaction`] is made from.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ReactionParts {
    pub id: u32,
    pub key: Arc<str>,
    pub name: Arc<str>,
    pub terms: Vec<Term>,
    pub arrhenius: Arrhenius,
    pub source: Option<Arc<str>>,
    pub deprecated: bool,
}

/// A reaction that conserves atoms and charge. No other kind can be constructed.
#[derive(Debug, Clone, PartialEq)]
pub struct Reaction(ReactionParts);

impl Reaction {
    pub(crate) fn new(parts: ReactionParts) -> Result<Self, ReactionError> {
        let (terms, Arrhenius { a, ea_kj_per_mol }) = (&parts.terms, parts.arrhenius);
        let is_sound = |term: &Term| term.coefficient != 0.0 && (0.0..f64::INFINITY).contains(&term.order);
        if !(terms.iter().all(is_sound) && a > 0.0 && a.is_finite() && (0.0..f64::INFINITY).contains(&ea_kj_per_mol)) {
            return Err(ReactionError::OutOfRange);
        }
        if terms.iter().all(|term| term.coefficient < 0.0) || terms.iter().all(|term| term.coefficient > 0.0) {
            return Err(ReactionError::OneSided);
        }
        let mut slots: Vec<_> = terms.iter().map(|term| term.substance.slot()).collect();
        slots.sort_unstable();
        if slots.array_windows().any(|[a, b]| a == b) {
            return Err(ReactionError::RepeatedTerm);
        }
        let reaction = Self(parts);
        if reaction.tallies().iter().all(Tally::balances) { Ok(reaction) } else { Err(ReactionError::Unbalanced) }
    }

    /// The permanent id.
    pub fn id(&self) -> u32 {
        self.0.id
    }

    /// The key.
    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// The name for players.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Reactants and products, in their authored order.
    pub fn terms(&self) -> &[Term] {
        &self.0.terms
    }

    /// The rate law's parameters.
    pub fn arrhenius(&self) -> Arrhenius {
        self.0.arrhenius
    }

    /// Where the rate parameters come from.
    pub fn source(&self) -> Option<&str> {
        self.0.source.as_deref()
    }

    /// Whether the reaction is kept only for old saves.
    pub fn is_deprecated(&self) -> bool {
        self.0.deprecated
    }

    /// The typeset equation: `CaCO₃(s) → CaO(s) + CO₂(g)`.
    pub fn equation(&self) -> String {
        typeset_equation(
            &self.terms().iter().map(|term| (term.coefficient, term.substance.symbol())).collect::<Vec<_>>(),
        )
    }

    pub(crate) fn tallies(&self) -> Vec<Tally> {
        tally(self.terms().iter().map(|term| (term.coefficient, term.substance.formula(), term.substance.charge())))
    }

    /// The temperatures at which every term has data, if there are any.
    pub fn valid_range(&self) -> Option<TemperatureRange> {
        let mut ranges = self.terms().iter().map(|term| term.substance.valid_range());
        ranges.next().and_then(|first| ranges.try_fold(first, TemperatureRange::intersection))
    }

    /// The standard changes, with every term in the phase that it names.
    pub fn state_at(&self, temperature: Kelvin) -> Result<ReactionState, StateError> {
        self.state_from(temperature, |substance| substance.state_at(temperature))
    }

    pub(crate) fn state_from(
        &self,
        temperature: Kelvin,
        state_of: impl Fn(&Substance) -> Result<State, StateError>,
    ) -> Result<ReactionState, StateError> {
        let (mut dh, mut ds, mut dg) = (0.0, 0.0, 0.0);
        for term in self.terms() {
            let state = state_of(&term.substance)?;
            dh += term.coefficient * state.h;
            ds += term.coefficient * state.s;
            dg += term.coefficient * state.g;
        }
        let ln_k = -1000.0 * dg / (GAS_CONSTANT * temperature.get());
        if !(dh + ds + ln_k).is_finite() {
            return Err(StateError::Overflow(self.key().to_owned()));
        }
        Ok(ReactionState { dh, ds, dg, ln_k, rate_constant: self.arrhenius().rate_constant(temperature) })
    }
}
