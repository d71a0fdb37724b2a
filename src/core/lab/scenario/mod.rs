//! Runs the scenarios, and says how each fares against what it expects.

mod issues;
pub(crate) mod report;
#[cfg(test)]
mod tests;
pub(crate) mod verdict;

use self::verdict::Verdict;
use super::process::{ProcessError, ProcessResult};
use super::vessel::error::VesselError;
use crate::core::cancellation::IsCancelled;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::kinds::baking::BakeError;
use crate::core::kinds::scenario::typed::Scenario;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

/// Why a scenario has no result.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum ScenarioError {
    /// It has errors, or something that it reads has. Those are issues already.
    #[error(transparent)]
    Blocked(#[from] Blocked),
    #[error(transparent)]
    Unusable(#[from] BakeError),
    #[error(transparent)]
    Process(ProcessError),
}

impl From<ProcessError> for ScenarioError {
    fn from(error: ProcessError) -> Self {
        match error.reason {
            VesselError::Blocked(blocked) => Self::Blocked(blocked),
            _ => Self::Process(error),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ScenarioResult {
    pub process: ProcessResult,
    /// One for each expectation, in their order.
    pub verdicts: Vec<Verdict>,
}

impl ScenarioResult {
    pub fn of(
        definition: Definition<'_>,
        snapshot: &Snapshot,
        is_cancelled: IsCancelled<'_>,
    ) -> Result<Self, ScenarioError> {
        Blocked::unless_clean(snapshot.issues_of(definition.at))?;
        let scenario = Scenario::read(&definition.value())?;
        let process = scenario.process.answer(snapshot, is_cancelled)?;
        let verdicts = scenario.expectations.into_iter().map(|expected| Verdict::of(expected, &process)).collect();
        Ok(Self { process, verdicts })
    }

    pub fn has_passed(&self) -> bool {
        self.verdicts.iter().all(Verdict::has_passed)
    }
}

/// The scenarios that are run unasked.
pub(crate) fn live_scenarios(snapshot: &Snapshot) -> impl Iterator<Item = Definition<'_>> {
    snapshot.definitions(Kind::Scenario).iter().filter(|definition| !definition.is_deprecated)
}

/// Runs every live scenario that has no errors, and gives an issue for each expectation that is not met.
///
/// They run on the caller's thread alone, so that a slow one never holds up the pool that reloads use.
pub(crate) fn run_scenarios(snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Vec<Issue> {
    let mut failures = Vec::new();
    for definition in live_scenarios(snapshot) {
        if is_cancelled() {
            break;
        }
        failures.extend(issues::of(definition, &ScenarioResult::of(definition, snapshot, is_cancelled)));
    }
    failures
}
