//! A route's reactions as a process for the Vessel Lab, which shows how far they really go.

use std::num::NonZeroU32;

use rustc_hash::FxHashSet;

use super::result::{Route, RouteStep, whole_blocks};
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::transitions::Followed;
use crate::core::chemistry::units::{GRAMS_PER_KILOGRAM, Kelvin, Moles};
use crate::core::kinds::scenario::charge_spec::{Addition, ChargeSpec, MinedBlocks};
use crate::core::kinds::scenario::stage::{Solver, Stage};
use crate::core::kinds::scenario::typed::Process;
use crate::core::lab::progression::moves::Deed;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::significant;
use crate::core::vessel::schedule::{Bar, Schedule, Seconds};

/// At its working temperature a reaction only just goes, so a stage is this much hotter if it can be. In K.
const MARGIN_OF_HEAT: f64 = 300.0;

/// A stage lasts this many times the player's patience.
const PATIENCES: f64 = 4.0;

const DIGITS: usize = 3;

/// A stage for each reaction or loop. `None` for a route with no reaction. `snapshot` is the one that it is of.
pub(crate) fn as_process(route: &Route, snapshot: &Snapshot) -> Option<Process> {
    let reactions: Vec<_> = route.steps.iter().filter(|step| step.deed == Deed::React).collect();
    let groups: Vec<_> =
        reactions.chunk_by(|one, next| one.loop_number.is_some() && one.loop_number == next.loop_number).collect();
    let mut trial = Trial { route, snapshot, scale: scale_of(route, &reactions), charged: FxHashSet::default() };
    let mut stages = Vec::new();
    for (position, group) in groups.iter().enumerate() {
        let mut stage = Stage::new(trial.charge(group)?, trial.schedule(group)?, Solver::Run);
        let mut still_to_come = groups[position..].iter().copied().flatten();
        if still_to_come.any(|later| trial.takes_a_gas_from(later, &groups[..position].concat())) {
            stage.keep.insert(Phase::Gas);
        }
        stage.keep.insert(Phase::Aqueous);
        stages.push(stage);
    }
    let mut stages = stages.into_iter();
    Some(Process { first: stages.next()?, later: stages.collect() })
}

fn feeds(giver: &RouteStep, taker: &RouteStep) -> bool {
    giver.gives.iter().any(|given| taker.takes.iter().any(|taken| taken.thing == given.thing))
}

/// A vessel takes whole blocks, so the route is scaled up until its largest part of a mined block is whole.
fn scale_of(route: &Route, reactions: &[&RouteStep]) -> f64 {
    let mined = route.steps.iter().filter(|step| step.deed == Deed::Mine);
    let charged = mined.filter(|block| reactions.iter().any(|reaction| feeds(block, reaction)));
    let most = charged.map(|block| block.times).reduce(f64::max);
    most.map_or(1.0, |most| whole_blocks(most) / most)
}

struct Trial<'a> {
    route: &'a Route,
    snapshot: &'a Snapshot,
    scale: f64,
    /// The keys of the blocks that an earlier stage has taken.
    charged: FxHashSet<&'a str>,
}

impl Trial<'_> {
    fn charge(&mut self, group: &[&RouteStep]) -> Option<ChargeSpec> {
        let mut charge = ChargeSpec::default();
        for block in self.route.steps.iter().filter(|step| matches!(step.deed, Deed::Mine | Deed::Unpack)) {
            if group.iter().any(|reaction| feeds(block, reaction)) && self.charged.insert(&block.step.key) {
                charge.blocks.push(self.blocks_for(block)?);
            }
        }
        for taken in group.iter().flat_map(|reaction| &reaction.takes) {
            if self.route.given.iter().any(|given| given.thing == taken.thing) {
                self.add_ambient(&mut charge, &taken.thing.key, taken.amount)?;
            }
        }
        Some(charge)
    }

    fn blocks_for(&self, step: &RouteStep) -> Option<MinedBlocks> {
        let block = self.snapshot.block(&step.step.key).ok()?;
        let count = whole_blocks(self.share_used(step) * step.times * self.scale).max(1.0);
        let grade = block.grade_field(self.snapshot.grade_field().ok()?).typical_grade();
        Some(MinedBlocks { key: step.step.key.clone(), grade, count: NonZeroU32::new(count as u32)? })
    }

    /// A placed block is whole already, and the reactions may need only a little of it.
    fn share_used(&self, block: &RouteStep) -> f64 {
        let reactions = || self.route.steps.iter().filter(|step| step.deed == Deed::React);
        let shares = block.gives.iter().map(|given| {
            let taken = reactions().flat_map(|reaction| &reaction.takes).filter(|taken| taken.thing == given.thing);
            taken.map(|taken| taken.amount).sum::<f64>() / given.amount
        });
        shares.fold(0.0, f64::max).min(1.0)
    }

    fn add_ambient(&self, charge: &mut ChargeSpec, key: &str, kilograms: f64) -> Option<()> {
        let record = self.snapshot.phases(key).ok()?.first()?;
        let mut moles = kilograms * self.scale * GRAMS_PER_KILOGRAM / record.molar_mass();
        if let Some(position) = charge.substances.iter().position(|earlier| earlier.key == key) {
            moles += charge.substances.remove(position).moles.get();
        }
        charge.substances.push(Addition::new(key, Some(record.phase()), Moles::new(significant(moles, DIGITS)).ok()?));
        Some(())
    }

    /// It is no hotter than the player's apparatus, or than the data of its reactions.
    fn schedule(&self, group: &[&RouteStep]) -> Option<Schedule> {
        let substances = self.snapshot.substances().ok()?;
        let working = group.iter().filter_map(|reaction| reaction.heat_k).reduce(f64::max)?;
        let apparatus = self.snapshot.reach().ok()?.ages.get(self.route.age as usize - 1)?.heat;
        let mut kelvin = (working + MARGIN_OF_HEAT).min(apparatus.get());
        for step in group {
            let reaction = self.snapshot.reaction(&step.step.key).ok()?;
            kelvin = kelvin.min(Followed { reaction, substances }.span()?.high.floor());
        }
        let patience = self.snapshot.progression().ok()??.patience_seconds();
        let seconds = Seconds::new(PATIENCES * patience).ok()?;
        Some(Schedule { at: Kelvin::new(kelvin.max(working)).ok()?, ramp: None, seconds, pressure: Bar::STANDARD })
    }

    fn takes_a_gas_from(&self, taker: &RouteStep, earlier: &[&RouteStep]) -> bool {
        let Ok(reaction) = self.snapshot.reaction(&taker.step.key) else { return false };
        let mut gases =
            reaction.terms().iter().filter(|term| term.is_reactant() && term.substance.phase() == Phase::Gas);
        gases.any(|gas| earlier.iter().flat_map(|step| &step.gives).any(|given| given.thing.key == gas.substance.key()))
    }
}
