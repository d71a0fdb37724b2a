//! All that the Vessel Lab says of a process that has a result, and of each of its stages.

use super::flows::ElementFlow;
use super::fuel_bill::FuelBill;
use super::purpose::Returns;
use super::stage::StageResult;
use super::yields::Goal;
use super::{ProcessError, ProcessResult};
use crate::core::cancellation::IsCancelled;
use crate::core::chemistry::substance::Substance;
use crate::core::kinds::scenario::stage::{Solver, Stage};
use crate::core::kinds::scenario::typed::Process;
use crate::core::lab::vessel::equilibrium::{EquilibriumRequest, EquilibriumResult};
use crate::core::lab::vessel::error::VesselError;
use crate::core::lab::vessel::sweep::{SweepRequest, SweepResult};
use crate::core::snapshot::Snapshot;
use crate::core::vessel::heat::{Inflow, Kilojoules};
use crate::core::vessel::heating::Heating;
use crate::core::vessel::notable::{Notability, main_product};
use crate::core::vessel::shortfall::{Shortfall, shortfalls};

/// With this recovery, what its runs lack against equilibrium is no concern.
const AMPLE_PERCENT: f64 = 95.0;
/// A product is offered as a goal if it holds this share of one of the elements.
const LEAST_OFFERED_SHARE: f64 = 0.01;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct StudyRequest {
    pub process: Process,
    /// The key of what its scenario is for.
    pub wanted: Option<String>,
    /// A key. With none, it is the catalog's charcoal.
    pub fuel: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Study {
    pub result: ProcessResult,
    pub returns: Returns,
    /// All that it could be taken to be for, the likeliest first.
    pub goals: Vec<Goal>,
    pub fuel: Result<Option<FuelBill>, VesselError>,
    pub flows: Vec<ElementFlow>,
    /// For each stage, what its run has less of than its equilibrium.
    pub shortfalls: Vec<Vec<Shortfall>>,
}

impl StudyRequest {
    pub fn answer(&self, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Result<Study, ProcessError> {
        let result = self.process.answer(snapshot, is_cancelled)?;
        let returns = result.returns(self.wanted.as_deref(), snapshot);
        let stages = self.process.stages().zip(result.stages());
        Ok(Study {
            goals: goals_of(&result, &returns),
            fuel: FuelBill::of(&result, self.fuel.as_deref(), snapshot),
            flows: result.flows(&returns.yields),
            shortfalls: stages.map(|(stage, solved)| shortfalls_of(stage, solved, snapshot)).collect(),
            returns,
            result,
        })
    }
}

impl Study {
    /// Whether it misses what it is for, or else makes nothing new.
    pub fn gives_nothing(&self) -> bool {
        self.returns.purpose.is_none() || self.returns.unmet().is_some()
    }

    /// What a new scenario should ask for.
    pub fn main_product(&self) -> Option<Substance> {
        let mut products = self.result.last.amounts().to_vec();
        if let Some(main) = self.returns.yields.first() {
            products.retain(|amount| main.goal.is_met_by(&amount.substance));
        }
        main_product(&products).cloned()
    }

    /// The shortfalls of a stage that keep the process from giving more of what it is for.
    pub fn decisive_shortfalls(&self, stage: usize) -> Vec<&Shortfall> {
        let Some(purpose) = &self.returns.purpose else { return Vec::new() };
        if purpose.percent >= AMPLE_PERCENT {
            return Vec::new();
        }
        self.shortfalls[stage].iter().filter(|shortfall| purpose.goal.is_met_by(&shortfall.product)).collect()
    }
}

fn goals_of(result: &ProcessResult, returns: &Returns) -> Vec<Goal> {
    let mut candidates: Vec<_> = returns.with_the_unmet().map(|found| found.goal.clone()).collect();
    if result.last.solver == Solver::Vat {
        for metal in result.wanted_metals() {
            candidates.extend([Goal::Dissolved(metal), Goal::Metal(metal)]);
        }
    }
    let notability = Notability::new(&result.added(), LEAST_OFFERED_SHARE);
    let products = result.last.amounts().iter().filter(|amount| notability.is_notable(amount));
    candidates.extend(products.map(|amount| Goal::Substance(amount.substance.clone())));

    let mut goals: Vec<Goal> = Vec::new();
    for candidate in candidates {
        if !goals.iter().any(|goal| goal.name().eq_ignore_ascii_case(&candidate.name())) {
            goals.push(candidate);
        }
    }
    goals
}

fn shortfalls_of(stage: &Stage, solved: &StageResult, snapshot: &Snapshot) -> Vec<Shortfall> {
    let Some(run) = solved.run() else { return Vec::new() };
    match stage.equilibrium_request(&solved.kept).answer(snapshot) {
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
    pub adiabatic: Result<EquilibriumResult, VesselError>,
    /// Over the temperatures of a furnace. A vat has none.
    pub sweep: Option<SweepResult>,
}

impl EquilibriaRequest {
    pub fn answer(&self, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Equilibria {
        let held = self.stage.equilibrium_request(&self.kept);
        let heating = Heating::Adiabatic { heat_in: Kilojoules::ZERO };
        let adiabatic = EquilibriumRequest { heating, ..held.clone() };
        let sweep = match self.stage.solver {
            Solver::Vat => None,
            Solver::Run | Solver::Equilibrium => {
                SweepRequest::around(&self.stage.run_request(&self.kept)).answer(snapshot, is_cancelled).ok()
            }
        };
        Equilibria { held: held.answer(snapshot), adiabatic: adiabatic.answer(snapshot), sweep }
    }
}
