//! Asks the lab off the UI thread, and keeps its latest answers.

use std::ops::Deref;
use std::sync::Arc;

use eframe::egui::Context;

use super::inputs::ProcessInputs;
use crate::app::kit::Job;
use crate::app::revision::Revision;
use crate::core::lab::process::ProcessError;
use crate::core::lab::process::stage::StageResult;
use crate::core::lab::process::study::{Equilibria, EquilibriaRequest, Study, StudyRequest};
use crate::core::lab::vessel::side_by_side::SideBySide;
use crate::core::snapshot::Snapshot;

/// A shared value that equals only itself, which is quick to tell.
pub(super) struct Same<T>(pub Arc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct InRevision<R> {
    pub revision: u64,
    pub request: R,
}

pub(super) struct Solved {
    /// What was asked for. The inputs may have moved on since.
    pub request: StudyRequest,
    pub snapshot: Arc<Snapshot>,
    pub outcome: Result<Study, ProcessError>,
}

impl Solved {
    /// `None` from the stage on that has no result.
    pub fn stage(&self, index: usize) -> Option<&StageResult> {
        match &self.outcome {
            Ok(study) => study.result.stages().nth(index),
            Err(error) => error.solved.get(index),
        }
    }
}

/// The equilibria are quick and follow a slider. The process is a job of its own, so that it never holds them up.
#[derive(Default)]
pub(super) struct VesselJobs {
    process: Job<InRevision<StudyRequest>, Same<Solved>>,
    equilibria: Job<InRevision<EquilibriaRequest>, Same<Equilibria>>,
    /// The stage that the equilibria are of.
    stage_serial: u64,
}

impl VesselJobs {
    /// `None` until the first result is known.
    pub fn solved(&mut self, context: &Context, good: &Revision, request: StudyRequest) -> Option<Same<Solved>> {
        let snapshot = Arc::clone(&good.snapshot);
        let wanted = InRevision { revision: good.number, request };
        let latest = self.process.get(context, wanted, move |InRevision { request, .. }, is_cancelled| {
            let outcome = request.answer(&snapshot, is_cancelled);
            Same(Arc::new(Solved { request, snapshot, outcome }))
        });
        latest.cloned()
    }

    /// `None` while it is not known what the stage starts with.
    pub fn of_selected_stage(
        &mut self,
        context: &Context,
        good: &Revision,
        solved: &Same<Solved>,
        inputs: &ProcessInputs,
    ) -> Option<StageAnswers> {
        let index = inputs.selected_index();
        let is_another_stage = self.stage_serial != inputs.selected_serial();
        let is_out_of_reach = index > 0 && solved.stage(index).is_none();
        if is_another_stage || is_out_of_reach {
            self.stage_serial = inputs.selected_serial();
            self.equilibria = Job::default();
        }
        let kept = if index == 0 { Vec::new() } else { solved.stage(index)?.kept.clone() };
        let request = EquilibriaRequest { stage: inputs.selected_stage()?, kept };

        let snapshot = Arc::clone(&good.snapshot);
        let wanted = InRevision { revision: good.number, request };
        let equilibria = self.equilibria.get(context, wanted, move |wanted, is_cancelled| {
            Same(Arc::new(wanted.request.answer(&snapshot, is_cancelled)))
        });
        Some(StageAnswers { solved: solved.clone(), index, equilibria: equilibria.cloned() })
    }

    pub fn has_failed(&self) -> bool {
        self.process.latest().is_some_and(|solved| solved.outcome.is_err())
    }

    pub fn is_solving(&self) -> bool {
        self.process.is_running()
    }

    pub fn are_running(&self) -> bool {
        self.process.is_running() || self.equilibria.is_running()
    }

    /// For a page that shows no single stage, and so would never take the result.
    pub fn drop_unfinished_equilibria(&mut self) {
        if self.equilibria.is_running() {
            self.equilibria = Job::default();
        }
    }
}

/// What is known of one stage.
#[derive(Clone, PartialEq)]
pub(super) struct StageAnswers {
    pub solved: Same<Solved>,
    pub index: usize,
    /// `None` until the first are known.
    pub equilibria: Option<Same<Equilibria>>,
}

impl StageAnswers {
    pub fn result(&self) -> Option<&StageResult> {
        self.solved.stage(self.index)
    }

    pub fn side_by_side(&self) -> SideBySide<'_> {
        let equilibria = self.equilibria.as_deref();
        let Some(result) = self.result() else {
            let sweep = equilibria.and_then(|equilibria| equilibria.sweep.as_ref());
            return SideBySide { charge: sweep.map_or(&[], |sweep| &sweep.charge), run: None, equilibrium: None };
        };
        let held = equilibria.and_then(|equilibria| equilibria.held.as_ref().ok());
        let equilibrium = match result.run() {
            Some(_) => held.map(|found| found.amounts.as_slice()),
            None => Some(result.amounts()),
        };
        SideBySide { charge: result.charge(), run: result.run(), equilibrium }
    }
}
