//! Balanced reactions, with their thermodynamics and rate constants.

#[cfg(feature = "gui")]
use std::f64::consts::LN_10;
use std::sync::Arc;

use super::GAS_CONSTANT;
use super::conservation::{Tally, TallyTerm, tally};
use super::equation::{WrittenTerm, typeset_equation};
use super::shomate::State;
use super::substance::{StateError, Substance};
use super::units::{JOULES_PER_KILOJOULE, Kelvin, TemperatureRange};
use crate::core::custom::CustomFields;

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

impl Term {
    pub(crate) fn is_reactant(&self) -> bool {
        self.coefficient < 0.0
    }

    fn is_product(&self) -> bool {
        self.coefficient > 0.0
    }

    fn is_sound(&self) -> bool {
        self.coefficient != 0.0 && self.order.is_finite() && self.order >= 0.0
    }
}

/// −E / RT, for an energy in kJ/mol. It is the exponent of both the rate constant and the equilibrium constant.
pub(super) fn boltzmann_exponent(kj_per_mol: f64, temperature: Kelvin) -> f64 {
    -JOULES_PER_KILOJOULE * kj_per_mol / (GAS_CONSTANT * temperature.get())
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
    /// The rate constant k. Its unit follows from the game's [`RateLaw`](crate::RateLaw).
    pub fn rate_constant(self, temperature: Kelvin) -> f64 {
        self.a * boltzmann_exponent(self.ea_kj_per_mol, temperature).exp()
    }

    fn is_sound(self) -> bool {
        self.a.is_finite() && self.a > 0.0 && self.ea_kj_per_mol.is_finite() && self.ea_kj_per_mol >= 0.0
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
    /// Whether the reaction runs forward from its standard states.
    #[cfg(feature = "authoring")]
    pub(crate) fn is_favourable(&self) -> bool {
        self.dg < 0.0
    }
}

#[cfg(feature = "gui")]
impl ReactionState {
    pub(crate) fn log10_k(&self) -> f64 {
        self.ln_k / LN_10
    }

    pub(crate) fn log10_rate_constant(&self) -> f64 {
        self.rate_constant.log10()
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
    pub custom: CustomFields,
    pub deprecated: bool,
}

/// A reaction that conserves atoms and charge. No other kind can be constructed.
#[derive(Debug, Clone, PartialEq)]
pub struct Reaction(ReactionParts);

impl Reaction {
    pub(crate) fn new(parts: ReactionParts) -> Result<Self, ReactionError> {
        let terms = &parts.terms;
        if !terms.iter().all(Term::is_sound) || !parts.arrhenius.is_sound() {
            return Err(ReactionError::OutOfRange);
        }
        if terms.iter().all(Term::is_reactant) || terms.iter().all(Term::is_product) {
            return Err(ReactionError::OneSided);
        }
        let mut slots: Vec<_> = terms.iter().map(|term| term.substance.slot()).collect();
        slots.sort_unstable();
        if slots.array_windows().any(|[earlier, later]| earlier == later) {
            return Err(ReactionError::RepeatedTerm);
        }
        let reaction = Self(parts);
        if !reaction.tallies().iter().all(Tally::balances) {
            return Err(ReactionError::Unbalanced);
        }
        Ok(reaction)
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

    /// The sum of its reactants' orders.
    #[cfg(feature = "authoring")]
    pub(crate) fn total_order(&self) -> f64 {
        self.terms().iter().map(|term| term.order).sum()
    }

    /// Where the rate parameters come from.
    pub fn source(&self) -> Option<&str> {
        self.0.source.as_deref()
    }

    /// The values of the studio's own fields.
    pub fn custom(&self) -> &CustomFields {
        &self.0.custom
    }

    /// Whether the reaction is kept only for old saves.
    pub fn is_deprecated(&self) -> bool {
        self.0.deprecated
    }

    /// The typeset equation: `CaCO₃(s) → CaO(s) + CO₂(g)`.
    pub fn equation(&self) -> String {
        let written = |term: &Term| WrittenTerm { coefficient: term.coefficient, symbol: term.substance.symbol() };
        typeset_equation(self.terms().iter().map(written))
    }

    pub(crate) fn tallies(&self) -> Vec<Tally> {
        tally(self.terms().iter().map(|term| TallyTerm {
            coefficient: term.coefficient,
            formula: term.substance.formula(),
            charge: term.substance.charge(),
        }))
    }

    /// The temperatures at which every term has data, if there are any.
    pub fn valid_range(&self) -> Option<TemperatureRange> {
        TemperatureRange::shared_by(self.terms().iter().map(|term| term.substance.valid_range()))
    }

    /// The standard changes, with every term in the phase that it names.
    pub fn state_at(&self, temperature: Kelvin) -> Result<ReactionState, StateError> {
        self.state_from(temperature, |substance| substance.state_at(temperature))
    }

    /// The standard changes, with each term in the state that `state_of` gives it.
    pub(super) fn state_from(
        &self,
        temperature: Kelvin,
        state_of: impl Fn(&Substance) -> Result<State, StateError>,
    ) -> Result<ReactionState, StateError> {
        let mut dh = 0.0;
        let mut ds = 0.0;
        let mut dg = 0.0;
        for term in self.terms() {
            let state = state_of(&term.substance)?;
            dh += term.coefficient * state.h;
            ds += term.coefficient * state.s;
            dg += term.coefficient * state.g;
        }
        let ln_k = boltzmann_exponent(dg, temperature);
        if !(dh + ds + ln_k).is_finite() {
            return Err(StateError::Overflow(self.key().to_owned()));
        }
        Ok(ReactionState { dh, ds, dg, ln_k, rate_constant: self.arrhenius().rate_constant(temperature) })
    }
}
