//! What a process that gives nothing is missing. Each likely change is tried, and only those that work are told.

use super::ProcessResult;
use super::stage::StageResult;
use super::study::Study;
use super::yields::{Goal, Yield};
use crate::core::cancellation::IsCancelled;
use crate::core::chemistry::element::Element;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::units::{Kelvin, Moles, TemperatureRange};
use crate::core::kinds::scenario::charge_spec::Addition;
use crate::core::kinds::scenario::stage::{Solver, Stage};
use crate::core::kinds::scenario::typed::Process;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::significant;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::notable::Notability;
use crate::core::vessel::schedule::Seconds;

/// A change works if it brings the recovery up to this.
const HELPFUL_PERCENT: f64 = 25.0;
/// In K.
const HEAT_STEP: f64 = 100.0;
/// Where a stage may lack both a reactant and heat, it is tried at this temperature, in K.
const SMELTING_HEAT: f64 = 1400.0;
const LONGER_TIMES: [f64; 2] = [10.0, 100.0];
/// A substance is in a vessel if it holds this share of one of the elements.
const PRESENT_SHARE: f64 = 0.01;
/// A reactant is tried in this many moles for each mole of the metal.
const MOLES_PER_METAL: f64 = 2.0;
/// The most reactants that are tried in one stage. A vat is far quicker to solve than a run.
const MOST_DRY_REACTANTS: usize = 12;
const MOST_WET_REACTANTS: usize = 150;
const MOST_TOLD_REACTANTS: usize = 2;

/// A change of one stage, and what the process gives with it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Remedy {
    /// An index.
    pub stage: usize,
    pub lack: Lack,
    pub gives: Yield,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Lack {
    /// It may take more heat as well.
    Reactant {
        amount: Amount,
        heat: Option<Kelvin>,
    },
    Heat(Kelvin),
    Time(Seconds),
    /// The stage works at equilibrium, but not by the game's reactions.
    Reaction,
    /// The same, but a reaction that names this record was held up by the end of its data.
    Data(Substance),
}

impl Lack {
    pub fn make_up_for(&self, stage: &mut Stage) {
        match self {
            Self::Reactant { amount, heat } => {
                let record = &amount.substance;
                stage.charge.substances.push(Addition::new(record.key(), Some(record.phase()), amount.moles));
                stage.schedule.at = heat.unwrap_or(stage.schedule.at);
            }
            Self::Heat(at) => stage.schedule.at = *at,
            Self::Time(seconds) => stage.schedule.seconds = *seconds,
            Self::Reaction | Self::Data(_) => stage.solver = Solver::Equilibrium,
        }
    }
}

impl Process {
    /// For a `study` of it that gives nothing. There are none if nothing that was tried works.
    pub fn remedies(&self, study: &Study, snapshot: &Snapshot, is_cancelled: IsCancelled<'_>) -> Vec<Remedy> {
        let result = &study.result;
        let goal = study.returns.purpose.as_ref().map(|unmet| unmet.goal.clone());
        let search = Search { process: self, result, goal, snapshot, is_cancelled };
        let mut remedies = Vec::new();
        for (index, (stage, solved)) in self.stages().zip(result.stages()).enumerate() {
            remedies.extend(search.in_stage(Suspect { index, stage, solved }));
        }
        remedies
    }
}

struct Search<'a> {
    process: &'a Process,
    result: &'a ProcessResult,
    /// With none, anything new will do.
    goal: Option<Goal>,
    snapshot: &'a Snapshot,
    is_cancelled: IsCancelled<'a>,
}

#[derive(Clone, Copy)]
struct Suspect<'a> {
    index: usize,
    stage: &'a Stage,
    solved: &'a StageResult,
}

impl Search<'_> {
    fn in_stage(&self, suspect: Suspect<'_>) -> Vec<Remedy> {
        let mut remedies = Vec::new();
        remedies.extend(hotter(suspect.stage).into_iter().find_map(|lack| self.tried(suspect, lack)));
        if let Some(run) = suspect.solved.run() {
            let times = LONGER_TIMES.map(|factor| Seconds::new(factor * suspect.stage.schedule.seconds.get()));
            let more_time = times.into_iter().flatten().find_map(|seconds| self.tried(suspect, Lack::Time(seconds)));
            if more_time.is_some() {
                remedies.extend(more_time);
            } else if let Some(pause) = run.pauses.iter().find(|pause| pause.lasts_to_end) {
                remedies.extend(self.tried(suspect, Lack::Data(pause.record.clone())));
            } else if remedies.is_empty() {
                remedies.extend(self.tried(suspect, Lack::Reaction));
            }
        }

        remedies.extend(self.reactants(suspect, None));
        let may_be_hotter = suspect.stage.solver != Solver::Vat && suspect.stage.schedule.at.get() < SMELTING_HEAT;
        if remedies.is_empty() && may_be_hotter {
            remedies.extend(self.reactants(suspect, Some(Kelvin(SMELTING_HEAT))));
        }
        remedies
    }

    fn tried(&self, suspect: Suspect<'_>, lack: Lack) -> Option<Remedy> {
        if (self.is_cancelled)() {
            return None;
        }
        let process = self.process.with_changed_stage(suspect.index, |stage| lack.make_up_for(stage));
        let known = &self.result.earlier[..suspect.index];
        let result = process.answer_after(known, self.snapshot, self.is_cancelled).ok()?;
        let gives = match &self.goal {
            Some(goal) => result.yield_of(goal.clone()),
            None => result.main_yields().into_iter().next()?,
        };
        let works = gives.percent >= HELPFUL_PERCENT && !result.is_doubtful();
        if works { Some(Remedy { stage: suspect.index, lack, gives }) } else { None }
    }

    /// The best of those that work. Among equals, what can be shovelled or poured comes before a gas.
    fn reactants(&self, suspect: Suspect<'_>, heat: Option<Kelvin>) -> Vec<Remedy> {
        let Ok(moles) = Moles::new(significant(self.moles_to_try(suspect), 2)) else { return Vec::new() };
        let mut candidates = self.candidates(suspect);
        candidates.sort_by_key(|record| (record.phase() == Phase::Gas, record.formula().atoms().len()));
        let lacks = candidates.iter().map(|record| Lack::Reactant { amount: Amount::new(record, moles), heat });
        let mut remedies: Vec<_> = lacks.filter_map(|lack| self.tried(suspect, lack)).collect();
        remedies.sort_by(|one, other| other.gives.percent.round().total_cmp(&one.gives.percent.round()));
        remedies.truncate(MOST_TOLD_REACTANTS);
        remedies
    }

    fn moles_to_try(&self, suspect: Suspect<'_>) -> f64 {
        let charge = suspect.solved.charge().iter();
        match self.metal() {
            Some(metal) => {
                let atoms = charge.map(|amount| amount.moles.get() * amount.substance.formula().count(metal));
                MOLES_PER_METAL * atoms.sum::<f64>()
            }
            None => charge.map(|amount| amount.moles.get()).sum(),
        }
    }

    fn metal(&self) -> Option<Element> {
        match self.goal {
            Some(Goal::Metal(metal) | Goal::Dissolved(metal)) => Some(metal),
            _ => None,
        }
    }

    /// A vat takes any substance. A furnace takes what the game's reactions use together with something in it.
    fn candidates(&self, suspect: Suspect<'_>) -> Vec<Substance> {
        let is_vat = suspect.stage.solver == Solver::Vat;
        let mut records = if is_vat { self.all_records() } else { self.partners(suspect.solved) };
        records.retain(|record| {
            let brings_the_metal = self.metal().is_some_and(|metal| record.formula().count(metal) > 0.0);
            let can_be_had = record.phase().is_pure() && record.valid_range().contains(Kelvin::STANDARD);
            can_be_had && !brings_the_metal && !record.is_deprecated()
        });
        records.sort_by_key(Substance::slot);
        records.dedup_by_key(|record| record.id());
        records.truncate(if is_vat { MOST_WET_REACTANTS } else { MOST_DRY_REACTANTS });
        records
    }

    fn all_records(&self) -> Vec<Substance> {
        self.snapshot.substances().map(|table| table.records().to_vec()).unwrap_or_default()
    }

    fn partners(&self, solved: &StageResult) -> Vec<Substance> {
        let notability = Notability::new(solved.charge(), PRESENT_SHARE);
        let held = solved.charge().iter().chain(solved.amounts()).filter(|amount| notability.is_notable(amount));
        let present: Vec<_> = held.map(|amount| amount.substance.id()).collect();
        let mut partners = Vec::new();
        for reaction in self.snapshot.reactions().unwrap_or_default() {
            let reactants = reaction.terms().iter().filter(|term| term.coefficient < 0.0).map(|term| &term.substance);
            if !reaction.is_deprecated() && reactants.clone().any(|record| present.contains(&record.id())) {
                partners.extend(reactants.cloned());
            }
        }
        partners
    }
}

/// Each round temperature above that of a furnace stage, from cold to hot.
fn hotter(stage: &Stage) -> Vec<Lack> {
    if stage.solver == Solver::Vat {
        return Vec::new();
    }
    let mut lacks = Vec::new();
    let mut kelvin = ((stage.schedule.at.get() / HEAT_STEP).floor() + 1.0) * HEAT_STEP;
    while kelvin <= TemperatureRange::FURNACE.high().get() {
        lacks.push(Lack::Heat(Kelvin(kelvin)));
        kelvin += HEAT_STEP;
    }
    lacks
}
