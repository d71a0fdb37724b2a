//! All that the Vessel Lab says of a process that has a result, and of each of its stages.

use super::flows::ElementFlow;
use super::fuel_bill::FuelBill;
use super::stage::StageResult;
use super::yields::{Goal, LEAST_METAL_PERCENT, Yield};
use super::{ProcessError, ProcessResult};
use crate::core::cancellation::IsCancelled;
use crate::core::chemistry::units::Kelvin;
use crate::core::kinds::scenario::stage::{Solver, Stage};
use crate::core::kinds::scenario::typed::Process;
use crate::core::lab::vessel::equilibrium::{EquilibriumRequest, EquilibriumResult, Heating, Medium};
use crate::core::lab::vessel::error::VesselError;
use crate::core::lab::vessel::run::RunRequest;
use crate::core::lab::vessel::sweep::{SweepRequest, SweepResult};
use crate::core::snapshot::Snapshot;
use crate::core::vessel::heat::{Inflow, Kilojoules};
use crate::core::vessel::shortfall::{Shortfall, shortfalls};

/// With this recovery, what its runs lack against equilibrium is no concern.
const AMPLE_PERCENT: f64 = 95.0;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct StudyRequest {
    pub process: Process,
    /// A key. With none, it is the catalog's charcoal.
    pub fuel: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Study {
    pub result: ProcessResult,
    /// What it gives, the main thing first.
    pub yields: Vec<Yield>,
    /// What it is taken to be for, of which it may give nothing.
    pub purpose: Option<Yield>,
    /// What else it could be for, after that.
    pub goals: Vec<Goal>,
    pub fuel: Result<Option<FuelBill>, VesselError>,
    pub flows: Vec<ElementFlow>,
    /// For each stage, what its run has less of than its equilibrium.
    pub shortfalls: Vec<Vec<Shortfall>>,
}

impl StudyRequest {
    pub fn answer(&self, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Result<Study, ProcessError> {
        let result = self.process.answer(snapshot, is_cancelled)?;
        let yields = result.main_yields();
        let stages = self.process.stages().zip(result.stages());
        Ok(Study {
            purpose: self.process.purpose(&result, snapshot),
            goals: self.process.goals(&result, snapshot),
            fuel: FuelBill::of(&result, self.fuel.as_deref(), snapshot),
            flows: result.flows(&yields),
            shortfalls: stages.map(|(stage, solved)| shortfalls_of(stage, solved, snapshot)).collect(),
            yields,
            result,
        })
    }
}

impl Study {
    /// Whether it misses the metal that it is for, or else makes nothing new.
    pub fn gives_nothing(&self) -> bool {
        match &self.purpose {
            Some(Yield { goal: Goal::Substance(_), .. }) => false,
            Some(metal) => metal.percent < LEAST_METAL_PERCENT,
            None => true,
        }
    }

    /// The shortfalls of a stage that keep the process from giving more of what it is for.
    pub fn decisive_shortfalls(&self, stage: usize) -> Vec<&Shortfall> {
        let Some(purpose) = &self.purpose else { return Vec::new() };
        if purpose.percent >= AMPLE_PERCENT {
            return Vec::new();
        }
        self.shortfalls[stage].iter().filter(|shortfall| purpose.goal.is_met_by(&shortfall.product)).collect()
    }
}

fn shortfalls_of(stage: &Stage, solved: &StageResult, snapshot: &Snapshot) -> Vec<Shortfall> {
    let Some(run) = solved.run() else { return Vec::new() };
    let request = RunRequest { charge: stage.charge.clone(), kept: solved.kept.clone(), schedule: stage.schedule };
    match request.at_equilibrium().answer(snapshot) {
        Ok(found) if found.doubtful.is_empty() => {
            shortfalls(solved.charge(), &found.amounts, run, snapshot.reactions().unwrap_or_default())
        }
        _ => Vec::new(),
    }
}

/// One stage at equilibrium. It is quick, and does not wait for the stage's run.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct EquilibriaRequest {
    pub stage: Stage,
    pub kept: Vec<Inflow>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Equilibria {
    /// At the stage's own temperature.
    pub held: Result<EquilibriumResult, VesselError>,
    /// With no heat put in or taken out.
    pub adiabatic: Result<Kelvin, VesselError>,
    /// Over the temperatures of a furnace. A vat has none.
    pub sweep: Option<SweepResult>,
}

impl EquilibriaRequest {
    pub fn answer(&self, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Equilibria {
        let stage = &self.stage;
        let run = RunRequest { charge: stage.charge.clone(), kept: self.kept.clone(), schedule: stage.schedule };
        let mut held = run.at_equilibrium();
        let mut sweep = None;
        if stage.solver == Solver::Vat {
            held.medium = Medium::Vat;
        } else {
            sweep = SweepRequest::around(&run).answer(snapshot, is_cancelled).ok();
        }
        let adiabatic =
            EquilibriumRequest { heating: Heating::Adiabatic { heat_in: Kilojoules::ZERO }, ..held.clone() };
        Equilibria {
            held: held.answer(snapshot),
            adiabatic: adiabatic.answer(snapshot).map(|found| found.temperature),
            sweep,
        }
    }
}
