//! What one stage of a process gives, and what it hands on to the next.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::core::cancellation::IsCancelled;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::units::Kelvin;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::kinds::scenario::stage::{Solver, Stage};
use crate::core::lab::vessel::charge::Feed;
use crate::core::lab::vessel::equilibrium::{EquilibriumRequest, EquilibriumResult};
use crate::core::lab::vessel::error::VesselError;
use crate::core::lab::vessel::json;
use crate::core::lab::vessel::run::{RunRequest, RunResult};
use crate::core::matter::composition::Role;
use crate::core::snapshot::Snapshot;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::heat::{HeatError, Inflow, Kilojoules};
use crate::core::vessel::heating::{Heating, Medium};
use crate::core::vessel::twins::CountedTwin;
use crate::core::vessel::vat::is_part_of_liquor;
use crate::core::vessel::vat::solution::Solution;

/// A run leaves ever less of what it uses up, and never nothing. Below this share of all the moles, such a rest is lost
/// in their rounding and is not handed on.
const LEAST_KEPT_SHARE: f64 = 1e-15;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct StageResult {
    #[serde(flatten)]
    pub products: Products,
    #[serde(skip)]
    pub solver: Solver,
    /// What it took over from the stage before.
    #[serde(skip)]
    pub kept: Vec<Inflow>,
    /// What its own blocks and substances brought in.
    #[serde(serialize_with = "json::amounts")]
    pub added: Vec<Amount>,
    /// The part of that which came as blocks.
    #[serde(skip)]
    pub mined: Vec<Amount>,
    /// What one of each of those blocks holds of its primary ore, at a grade of 1.
    #[serde(skip)]
    pub primary_ore: Vec<Amount>,
    /// The gases that the next stage does not keep.
    #[serde(serialize_with = "json::amounts")]
    pub vented: Vec<Amount>,
    /// The rest of what the next stage does not keep.
    #[serde(serialize_with = "json::amounts")]
    pub left_behind: Vec<Amount>,
    /// `None` for an equilibrium.
    pub seconds: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Products {
    Run(RunResult),
    /// Dry, or in a vat.
    Equilibrium(EquilibriumResult),
}

impl Stage {
    /// `kept` is what it takes over from the stage before.
    pub(super) fn run_request(&self, kept: &[Inflow]) -> RunRequest {
        RunRequest { charge: self.charge.clone(), kept: kept.to_vec(), schedule: self.schedule }
    }

    /// For a run, this is the equilibrium at the temperature that it is held at.
    pub(super) fn equilibrium_request(&self, kept: &[Inflow]) -> EquilibriumRequest {
        EquilibriumRequest {
            charge: self.charge.clone(),
            kept: kept.to_vec(),
            heating: Heating::HeldAt(self.schedule.at),
            pressure: self.schedule.pressure,
            medium: if self.solver == Solver::Vat { Medium::Vat } else { Medium::Dry },
            fuel: None,
        }
    }
}

fn primary_ore_of(charge: &ChargeSpec, snapshot: &Snapshot) -> Result<Vec<Amount>, VesselError> {
    let mut ore = Vec::new();
    for mined in &charge.blocks {
        let block = snapshot.block(&mined.key)?;
        let components = block.composition().components();
        let primary = components.iter().filter(|component| component.role == Role::PrimaryOre);
        ore.extend(primary.map(|component| Amount::new(&component.substance, component.moles)));
    }
    Ok(ore)
}

impl StageResult {
    pub(super) fn solve(
        stage: &Stage,
        kept: Vec<Inflow>,
        snapshot: &Snapshot,
        is_cancelled: IsCancelled<'_>,
    ) -> Result<Self, VesselError> {
        let products = match stage.solver {
            Solver::Run => Products::Run(stage.run_request(&kept).answer(snapshot, is_cancelled)?),
            Solver::Equilibrium | Solver::Vat => {
                Products::Equilibrium(stage.equilibrium_request(&kept).answer(snapshot)?)
            }
        };
        let own_charge = Feed::new(&stage.charge, &[], snapshot)?;
        Ok(Self {
            products,
            solver: stage.solver,
            kept,
            added: own_charge.amounts,
            mined: own_charge.mined,
            primary_ore: primary_ore_of(&stage.charge, snapshot)?,
            vented: Vec::new(),
            left_behind: Vec::new(),
            seconds: if stage.solver == Solver::Run { Some(stage.schedule.seconds.get()) } else { None },
        })
    }

    /// Gives its products of these phases, as hot as they are, and notes the others as vented or left behind.
    pub(super) fn hand_on(&mut self, phases: &BTreeSet<Phase>) -> Vec<Inflow> {
        self.vented.clear();
        self.left_behind.clear();
        let products = self.amounts().to_vec();
        let all_moles: f64 = products.iter().map(|amount| amount.moles.get()).sum();
        // Water and its solutes cannot be poured apart, and without any one solute the rest would not be neutral.
        let keeps_liquor = phases.contains(&Phase::Liquid) || phases.contains(&Phase::Aqueous);
        let mut kept = Vec::new();
        for amount in products {
            let phase = amount.substance.phase();
            let is_in_liquor = self.solution().is_some() && is_part_of_liquor(&amount.substance);
            let is_rest = !is_in_liquor && amount.moles.get() < LEAST_KEPT_SHARE * all_moles;
            if phases.contains(&phase) || (is_in_liquor && keeps_liquor) {
                if !is_rest {
                    kept.push(amount);
                }
            } else if phase == Phase::Gas {
                self.vented.push(amount);
            } else {
                self.left_behind.push(amount);
            }
        }
        Inflow::all_at(&kept, self.temperature())
    }

    /// What it kept and what it added, sorted by id and phase.
    #[cfg(feature = "gui")]
    pub fn charge(&self) -> &[Amount] {
        match &self.products {
            Products::Run(done) => &done.charge,
            Products::Equilibrium(found) => &found.charge,
        }
    }

    #[cfg(feature = "gui")]
    pub fn run(&self) -> Option<&crate::core::vessel::run::Run> {
        match &self.products {
            Products::Run(done) => Some(&done.run),
            Products::Equilibrium(_) => None,
        }
    }

    /// At its end, sorted by id and phase.
    pub fn amounts(&self) -> &[Amount] {
        match &self.products {
            Products::Run(done) => &done.run.amounts,
            Products::Equilibrium(found) => &found.amounts,
        }
    }

    /// At its end.
    pub fn temperature(&self) -> Kelvin {
        match &self.products {
            Products::Run(done) => done.temperature,
            Products::Equilibrium(found) => found.temperature,
        }
    }

    pub fn duty(&self) -> &Result<Kilojoules, HeatError> {
        match &self.products {
            Products::Run(done) => &done.duty,
            Products::Equilibrium(found) => &found.duty,
        }
    }

    /// `None` unless it is a vat.
    pub fn solution(&self) -> Option<Solution> {
        match &self.products {
            Products::Run(_) => None,
            Products::Equilibrium(found) => found.solution,
        }
    }

    pub fn twins(&self) -> &[CountedTwin] {
        match &self.products {
            Products::Run(done) => &done.twins,
            Products::Equilibrium(found) => &found.twins,
        }
    }

    /// A run has none, since what lacks data in it stays as it is.
    pub fn doubtful(&self) -> &[Substance] {
        match &self.products {
            Products::Run(_) => &[],
            Products::Equilibrium(found) => &found.doubtful,
        }
    }

    /// A sentence for each lack of data that bears on its products.
    pub fn warnings(&self) -> Vec<String> {
        match &self.products {
            Products::Run(done) => done.notes.clone(),
            Products::Equilibrium(found) => found.doubts(),
        }
    }
}
