//! What a dry vessel and a vat have in common: each can be brought to equilibrium at any temperature.

use super::charge::Amount;
use super::error::SolveError;
use super::schedule::Bar;
use super::twins::CountedTwin;
use super::vat::solution::Solution;
use crate::core::chemistry::shomate::State;
use crate::core::chemistry::substance::Substance;
use crate::core::chemistry::units::Kelvin;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Equilibrium {
    /// Sorted by id and phase.
    pub amounts: Vec<Amount>,
    /// The records that could have formed, but have no data at this temperature.
    pub left_out: Vec<Substance>,
    /// `None` in a dry vessel.
    pub solution: Option<Solution>,
}

/// A record that takes part beyond its data, in a state that was worked out for it.
#[derive(Debug, Clone)]
pub(crate) struct CarriedRecord {
    pub record: Substance,
    pub state: State,
}

pub(crate) trait Settling {
    /// Every record that could form, at whichever temperature.
    fn records(&self) -> Vec<&Substance>;

    /// The records that are counted as another, sorted by id and phase.
    fn twins(&self) -> &[CountedTwin];

    /// The equilibrium, with `carried` taking part beside the records that have data.
    fn solve_with(&self, carried: &[CarriedRecord], at: Kelvin, pressure: Bar) -> Result<Equilibrium, SolveError>;

    fn solve(&self, at: Kelvin, pressure: Bar) -> Result<Equilibrium, SolveError> {
        self.solve_with(&[], at, pressure)
    }

    /// The records of the substance of `record` that could form.
    fn phases_of(&self, record: &Substance) -> Vec<Substance> {
        self.records().into_iter().filter(|other| other.id() == record.id()).cloned().collect()
    }
}
