//! A scenario that passes, made from a charge and a temperature: it expects a little less than their equilibrium gives.

use super::vessel::equilibrium::EquilibriumRequest;
use super::vessel::error::VesselError;
use crate::core::chemistry::units::{Kelvin, QuantityError};
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::kinds::scenario::stage::{Solver, Stage};
use crate::core::kinds::scenario::typed::{Expectation, Process, Scenario};
use crate::core::snapshot::Snapshot;
use crate::core::vessel::analysis::kilograms_of;
use crate::core::vessel::notable::{main_product, safe_expectation};
use crate::core::vessel::schedule::{Bar, Schedule, Seconds};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct FirstScenarioRequest {
    pub charge: ChargeSpec,
    pub at: Kelvin,
}

#[derive(Debug, Clone)]
pub(crate) struct FirstScenario {
    pub scenario: Scenario,
    /// The heaviest metal that comes out, or else the heaviest product.
    pub product_name: String,
    pub kilograms: f64,
    /// What the scenario expects of it.
    pub least_kilograms: f64,
}

#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum FirstScenarioError {
    #[error("something in this charge has errors, which must be mended first")]
    Unsound,
    #[error("nothing comes out of this charge")]
    NoProduct,
    #[error(transparent)]
    Vessel(#[from] VesselError),
    #[error(transparent)]
    Quantity(#[from] QuantityError),
}

impl FirstScenarioRequest {
    pub fn answer(&self, snapshot: &Snapshot) -> Result<FirstScenario, FirstScenarioError> {
        snapshot.require_sound_contents(&self.charge).map_err(|_| FirstScenarioError::Unsound)?;
        let schedule = Schedule { at: self.at, ramp: None, seconds: Seconds::new(0.0)?, pressure: Bar::STANDARD };
        let equilibrium = EquilibriumRequest::held_at(self.charge.clone(), self.at);
        let products = equilibrium.answer(snapshot)?.amounts;
        let product = main_product(&products).ok_or(FirstScenarioError::NoProduct)?;
        let least_kilograms = safe_expectation(&products, product.key());
        let expectation = Expectation {
            substance: product.key().to_owned(),
            phase: None,
            at_least_kg: Some(least_kilograms),
            at_most_kg: None,
        };
        let process = Process::of_one_stage(Stage::new(self.charge.clone(), schedule, Solver::Equilibrium));
        Ok(FirstScenario {
            scenario: Scenario { process, expectations: vec![expectation] },
            product_name: product.name().to_owned(),
            kilograms: kilograms_of(&products, |record| record.key() == product.key()),
            least_kilograms,
        })
    }
}
