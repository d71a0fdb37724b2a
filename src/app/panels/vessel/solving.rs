//! Asks the lab off the UI thread, and keeps its latest answers.

use std::sync::Arc;

use eframe::egui::Context;

use crate::app::kit::Job;
use crate::app::revision::Revision;
use crate::core::cancellation::IsCancelled;
use crate::core::lab::vessel::equilibrium::EquilibriumResult;
use crate::core::lab::vessel::error::VesselError;
use crate::core::lab::vessel::run::{RunRequest, RunResult};
use crate::core::lab::vessel::side_by_side::SideBySide;
use crate::core::lab::vessel::sweep::{SweepRequest, SweepResult};
use crate::core::snapshot::Snapshot;
use crate::core::vessel::schedule::Schedule;

#[derive(Clone, PartialEq)]
struct RequestInRevision {
    revision: u64,
    request: RunRequest,
}

/// The equilibria are quick and follow a slider. The run is a job of its own, so that it never holds them up.
#[derive(Default)]
pub(super) struct VesselJobs {
    equilibria: Job<RequestInRevision, Result<Arc<Equilibria>, VesselError>>,
    run: Job<RequestInRevision, Result<Arc<RunResult>, VesselError>>,
}

impl VesselJobs {
    /// `None` until the first equilibria are known. An error is a fault of the charge, which no solver can start on.
    pub fn latest(
        &mut self,
        context: &Context,
        good: &Revision,
        request: &RunRequest,
    ) -> Option<Result<VesselAnswers, VesselError>> {
        let wanted = RequestInRevision { revision: good.number, request: request.clone() };

        let snapshot = Arc::clone(&good.snapshot);
        let equilibria = self.equilibria.get(context, wanted.clone(), move |wanted, is_cancelled| {
            Equilibria::solve(&wanted.request, &snapshot, is_cancelled).map(Arc::new)
        });

        let snapshot = Arc::clone(&good.snapshot);
        let run = self.run.get(context, wanted, move |wanted, is_cancelled| {
            wanted.request.answer(&snapshot, is_cancelled).map(Arc::new)
        });

        match equilibria? {
            Ok(equilibria) => Some(Ok(VesselAnswers { equilibria: Arc::clone(equilibria), run: run.cloned() })),
            Err(fault) => Some(Err(fault.clone())),
        }
    }

    pub fn are_running(&self) -> bool {
        self.equilibria.is_running() || self.run.is_running()
    }
}

pub(super) struct Equilibria {
    /// What was asked for. The inputs may have moved on since.
    pub schedule: Schedule,
    /// At the temperature that the run is held at.
    pub held: Result<EquilibriumResult, VesselError>,
    pub sweep: SweepResult,
}

impl Equilibria {
    fn solve(request: &RunRequest, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Result<Self, VesselError> {
        let equilibrium = request.at_equilibrium();
        let sweep = SweepRequest::around(request).answer(snapshot, is_cancelled)?;
        Ok(Self { schedule: request.schedule, held: equilibrium.answer(snapshot), sweep })
    }
}

#[derive(Clone)]
pub(super) struct VesselAnswers {
    pub equilibria: Arc<Equilibria>,
    /// `None` until the first run has ended.
    pub run: Option<Result<Arc<RunResult>, VesselError>>,
}

/// Answers are equal if they are the very same results, which is quick to tell.
impl PartialEq for VesselAnswers {
    fn eq(&self, other: &Self) -> bool {
        let run_of = |answers: &Self| answers.finished_run().map(std::ptr::from_ref);
        Arc::ptr_eq(&self.equilibria, &other.equilibria) && run_of(self) == run_of(other)
    }
}

impl VesselAnswers {
    pub fn finished_run(&self) -> Option<&RunResult> {
        self.run.as_ref()?.as_deref().ok()
    }

    pub fn side_by_side(&self) -> SideBySide<'_> {
        let equilibrium = self.equilibria.held.as_ref().ok();
        SideBySide {
            charge: &self.equilibria.sweep.charge,
            run: self.finished_run().map(|done| &done.run),
            equilibrium: equilibrium.map(|found| found.amounts.as_slice()),
        }
    }
}
