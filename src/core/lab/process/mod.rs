//! A process: stages in a row, each of which starts with some phases of the one before.

pub(crate) mod flows;
pub(crate) mod fuel_bill;
#[cfg(feature = "gui")]
pub(crate) mod input;
pub(crate) mod purpose;
#[cfg(feature = "gui")]
pub(crate) mod remedies;
pub(crate) mod stage;
#[cfg(feature = "gui")]
pub(crate) mod study;
#[cfg(feature = "gui")]
pub(crate) mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod yields;

use self::stage::StageResult;
use super::vessel::error::VesselError;
use crate::core::cancellation::IsCancelled;
use crate::core::kinds::scenario::stage::Stage;
use crate::core::kinds::scenario::typed::Process;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::elements::{ElementAmount, elements_of};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct ProcessResult {
    /// Each has what it does not hand on marked as removed.
    pub earlier: Vec<StageResult>,
    pub last: StageResult,
}

/// The stage that has no result, and why.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{}{reason}", self.place())]
pub(crate) struct ProcessError {
    /// The results of the stages before it.
    pub solved: Vec<StageResult>,
    pub reason: VesselError,
    is_only_stage: bool,
}

impl ProcessError {
    fn place(&self) -> String {
        if self.is_only_stage { String::new() } else { format!("in stage {}, ", self.solved.len() + 1) }
    }
}

impl Process {
    pub fn answer(&self, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Result<ProcessResult, ProcessError> {
        self.answer_after(&[], snapshot, is_cancelled)
    }

    /// `known` are the results of some of its first stages, but not of the last. They are not solved again.
    fn answer_after(
        &self,
        known: &[StageResult],
        snapshot: &Snapshot,
        is_cancelled: IsCancelled<'_>,
    ) -> Result<ProcessResult, ProcessError> {
        let solve = |stage: &Stage, solved: &mut Vec<StageResult>| {
            let kept = solved.last_mut().map(|before| before.hand_on(&stage.keep)).unwrap_or_default();
            StageResult::solve(stage, kept, snapshot, is_cancelled).map_err(|reason| ProcessError {
                solved: solved.clone(),
                reason,
                is_only_stage: self.later.is_empty(),
            })
        };
        let mut earlier = known.to_vec();
        for stage in self.stages().take(self.later.len()).skip(known.len()) {
            let result = solve(stage, &mut earlier)?;
            earlier.push(result);
        }
        let last = solve(self.later.last().unwrap_or(&self.first), &mut earlier)?;
        Ok(ProcessResult { earlier, last })
    }
}

impl ProcessResult {
    pub fn stages(&self) -> impl Iterator<Item = &StageResult> {
        self.earlier.iter().chain([&self.last])
    }

    /// All that went in, stage after stage.
    pub fn added(&self) -> Vec<Amount> {
        self.stages().flat_map(|stage| stage.added.iter().cloned()).collect()
    }

    pub fn added_elements(&self) -> Vec<ElementAmount> {
        elements_of(&self.added())
    }

    /// The time of its runs. `None` if it has none, since an equilibrium takes no time that is known.
    pub fn seconds(&self) -> Option<f64> {
        self.stages().filter_map(|stage| stage.seconds).reduce(|sum, seconds| sum + seconds)
    }

    /// Whether some stage left out a record that would have formed.
    pub fn is_doubtful(&self) -> bool {
        self.stages().any(|stage| !stage.doubtful().is_empty())
    }
}
