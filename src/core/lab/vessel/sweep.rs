//! The equilibrium of a charge at each of many temperatures.

use serde::{Serialize, Serializer};

use super::charge::Feed;
use super::error::VesselError;
use super::json;
use super::run::RunRequest;
use crate::core::cancellation::IsCancelled;
use crate::core::chemistry::json::kelvin_as_number;
use crate::core::chemistry::units::{Kelvin, TemperatureRange};
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::doubt::doubtful_records;
use crate::core::vessel::equilibrium::System;
use crate::core::vessel::error::SolveError;
use crate::core::vessel::heat::Inflow;
use crate::core::vessel::schedule::Bar;
use crate::core::vessel::settling::{Equilibrium, Settling};

/// Over the range of the furnaces, this makes a step 10 K.
const STEPS: usize = 160;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SweepRequest {
    pub charge: ChargeSpec,
    /// What the stage before has left in the vessel.
    pub kept: Vec<Inflow>,
    pub range: TemperatureRange,
    pub pressure: Bar,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct SweepResult {
    #[serde(skip)]
    pub charge: Vec<Amount>,
    /// Evenly spaced, from one end of the range to the other.
    pub points: Vec<SweepPoint>,
    /// The points that have no amounts for another reason than a lack of data, from cold to hot.
    pub failures: Vec<SweepFailure>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct SweepPoint {
    #[serde(serialize_with = "kelvin_as_number")]
    pub at: Kelvin,
    /// `None` where there is no equilibrium: beyond the data, or at one of the failures.
    #[serde(serialize_with = "serialize_amounts_if_any")]
    pub amounts: Option<Vec<Amount>>,
    #[serde(skip)]
    pub is_doubtful: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct SweepFailure {
    #[serde(serialize_with = "kelvin_as_number")]
    pub at: Kelvin,
    #[serde(serialize_with = "serialize_message")]
    pub error: SolveError,
}

impl SweepRequest {
    /// Over the range of the furnaces, widened to take in the temperature of `run`.
    pub fn around(run: &RunRequest) -> Self {
        Self {
            charge: run.charge.clone(),
            kept: run.kept.clone(),
            range: TemperatureRange::FURNACE.reaching(run.schedule.at),
            pressure: run.schedule.pressure,
        }
    }

    /// It fails only for what would fail at every temperature.
    pub fn answer(&self, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Result<SweepResult, VesselError> {
        let table = snapshot.substances()?;
        let charge = Feed::new(&self.charge, &self.kept, snapshot)?.amounts;
        let system = System::new(table, &charge)?;
        let mut sweep = SweepResult { charge, points: Vec::new(), failures: Vec::new() };
        for at in self.range.samples(STEPS) {
            if is_cancelled() {
                return Err(SolveError::Cancelled.into());
            }
            let outcome = system.solve(at, self.pressure);
            let is_doubtful = outcome.as_ref().is_ok_and(|found| {
                doubtful_records(&system, &found.left_out, at, self.pressure).is_ok_and(|records| !records.is_empty())
            });
            sweep.add(at, outcome, is_doubtful);
        }
        Ok(sweep)
    }
}

impl SweepResult {
    pub(super) fn add(&mut self, at: Kelvin, outcome: Result<Equilibrium, SolveError>, is_doubtful: bool) {
        let amounts = match outcome {
            Ok(found) => Some(found.amounts),
            Err(SolveError::NoHome { .. }) => None,
            Err(error) => {
                self.failures.push(SweepFailure { at, error });
                None
            }
        };
        self.points.push(SweepPoint { at, amounts, is_doubtful });
    }
}

fn serialize_message<S: Serializer>(error: &SolveError, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(error)
}

fn serialize_amounts_if_any<S: Serializer>(found: &Option<Vec<Amount>>, serializer: S) -> Result<S::Ok, S::Error> {
    match found {
        Some(found) => json::amounts(found, serializer),
        None => serializer.serialize_none(),
    }
}
