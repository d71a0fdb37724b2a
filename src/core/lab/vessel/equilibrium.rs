//! The equilibrium of a charge at one temperature.

use serde::Serialize;

use super::charge::amounts_of;
use super::error::VesselError;
use super::json;
use crate::core::chemistry::substance::Substance;
use crate::core::chemistry::units::Kelvin;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::equilibrium::System;
use crate::core::vessel::schedule::Bar;
use crate::core::vessel::twins::CountedTwin;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct EquilibriumRequest {
    pub charge: ChargeSpec,
    pub at: Kelvin,
    pub pressure: Bar,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct EquilibriumResult {
    #[serde(skip)]
    pub charge: Vec<Amount>,
    /// Sorted by id and phase.
    #[serde(serialize_with = "json::amounts")]
    pub amounts: Vec<Amount>,
    /// The records that could have formed, but have no data at this temperature.
    #[serde(serialize_with = "json::records")]
    pub left_out: Vec<Substance>,
    /// The records that were counted as another.
    #[serde(serialize_with = "json::twins")]
    pub twins: Vec<CountedTwin>,
}

impl EquilibriumRequest {
    pub fn answer(&self, snapshot: &Snapshot) -> Result<EquilibriumResult, VesselError> {
        let table = snapshot.substances()?;
        let charge = amounts_of(&self.charge, snapshot)?;
        let system = System::new(table, &charge)?;
        let found = system.solve(self.at, self.pressure)?;
        Ok(EquilibriumResult { charge, amounts: found.amounts, left_out: found.left_out, twins: system.twins })
    }
}
