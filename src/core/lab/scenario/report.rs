//! All that is said of one scenario: how it fares, what it yields, and the fuel that it takes.

use serde::{Serialize, Serializer};

use super::verdict::Verdict;
use super::{ScenarioError, ScenarioResult};
use crate::core::cancellation::IsCancelled;
use crate::core::index::definition::Definition;
use crate::core::kinds::scenario::typed::wanted_by;
use crate::core::lab::process::flows::ElementFlow;
use crate::core::lab::process::fuel_bill::FuelBill;
use crate::core::lab::process::purpose::Returns;
use crate::core::lab::process::stage::StageResult;
use crate::core::lab::process::yields::Yield;
use crate::core::lab::vessel::error::VesselError;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ScenarioReport {
    pub key: String,
    pub name: String,
    pub outcome: Result<ScenarioResult, ScenarioError>,
    /// `None` without a result.
    pub returns: Option<Returns>,
    /// `None` without a result, and without a fuel.
    pub fuel: Result<Option<FuelBill>, VesselError>,
}

impl ScenarioReport {
    /// `fuel` is a key. It refuses while the scenario has errors, or something that it reads has.
    pub fn of(
        definition: Definition<'_>,
        fuel: Option<&str>,
        snapshot: &Snapshot,
        is_cancelled: IsCancelled<'_>,
    ) -> Result<Self, Blocked> {
        let outcome = ScenarioResult::of(definition, snapshot, is_cancelled);
        let fuel = match &outcome {
            Ok(result) => FuelBill::of(&result.process, fuel, snapshot),
            Err(ScenarioError::Blocked(blocked)) => return Err(blocked.clone()),
            Err(_) => Ok(None),
        };
        let returns = outcome.as_ref().ok().map(|result| {
            let wanted = wanted_by(result.verdicts.iter().map(|verdict| &verdict.expected));
            result.process.returns(wanted, snapshot)
        });
        Ok(Self { key: definition.key().to_owned(), name: definition.title().to_string(), outcome, returns, fuel })
    }

    pub fn has_passed(&self) -> bool {
        self.outcome.as_ref().is_ok_and(ScenarioResult::has_passed)
    }
}

#[derive(Default, Serialize)]
struct ReportJson<'a> {
    key: &'a str,
    name: &'a str,
    passed: bool,
    doubtful: bool,
    /// Why it cannot be solved.
    error: Option<String>,
    expect: &'a [Verdict],
    yields: Vec<&'a Yield>,
    flows: Vec<ElementFlow>,
    fuel: Option<&'a FuelBill>,
    /// Why there is no figure for the fuel.
    fuel_error: Option<String>,
    seconds: Option<f64>,
    /// As far as they could be solved.
    stages: Vec<&'a StageResult>,
}

impl Serialize for ScenarioReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = ReportJson { key: &self.key, name: &self.name, passed: self.has_passed(), ..Default::default() };
        match &self.outcome {
            Ok(ScenarioResult { process, verdicts }) => {
                json.doubtful = process.is_doubtful();
                json.expect = verdicts;
                if let Some(returns) = &self.returns {
                    json.yields = returns.with_the_unmet().collect();
                    json.flows = process.flows(&returns.yields);
                }
                json.seconds = process.seconds();
                json.stages = process.stages().collect();
            }
            Err(error) => json.error = Some(error.to_string()),
        }
        if let Err(ScenarioError::Process(error)) = &self.outcome {
            json.stages = error.solved.iter().collect();
        }
        match &self.fuel {
            Ok(fuel) => json.fuel = fuel.as_ref(),
            Err(error) => json.fuel_error = Some(error.to_string()),
        }
        json.serialize(serializer)
    }
}
