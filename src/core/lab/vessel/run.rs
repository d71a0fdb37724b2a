//! A run of the authored reactions on a charge.

use serde::Serialize;

use super::charge::Feed;
use super::error::VesselError;
use super::json;
use crate::core::cancellation::IsCancelled;
use crate::core::chemistry::json::kelvin_as_number;
use crate::core::chemistry::units::Kelvin;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::heat::{HeatError, Inflow, Kilojoules, duty};
use crate::core::vessel::run::{Run, run};
use crate::core::vessel::schedule::Schedule;
use crate::core::vessel::twins::CountedTwin;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct RunRequest {
    pub charge: ChargeSpec,
    /// What the stage before has left in the vessel.
    pub kept: Vec<Inflow>,
    pub schedule: Schedule,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct RunResult {
    #[serde(skip)]
    pub charge: Vec<Amount>,
    /// Programs are given only its amounts at the end.
    #[serde(rename = "amounts", serialize_with = "json::final_amounts")]
    pub run: Run,
    /// A sentence for each place where the run lacked data.
    pub notes: Vec<String>,
    /// The records that were counted as another.
    #[serde(serialize_with = "json::twins")]
    pub twins: Vec<CountedTwin>,
    /// At the end.
    #[serde(rename = "temperature_k", serialize_with = "kelvin_as_number")]
    pub temperature: Kelvin,
    #[serde(rename = "heat_kj", serialize_with = "json::heat_if_any")]
    pub duty: Result<Kilojoules, HeatError>,
}

impl RunRequest {
    pub fn answer(&self, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Result<RunResult, VesselError> {
        // The reactions come first, since their errors include those of the substances.
        let reactions = snapshot.reactions()?;
        let table = snapshot.substances()?;
        let Feed { amounts: charge, inflows, .. } = Feed::new(&self.charge, &self.kept, snapshot)?;
        let run = run(table, reactions, snapshot.rate_law()?, &charge, self.schedule, is_cancelled)?;
        let notes = run.notes();
        let twins = run.twins.clone();
        let temperature = self.schedule.final_temperature();
        let duty = duty(table, &inflows, &run.amounts, temperature);
        Ok(RunResult { charge, run, notes, twins, temperature, duty })
    }
}
