//! The routes that stand beside the first.

use std::collections::{BTreeSet, VecDeque};

use super::candidates::Candidates;
use super::solve::{Plan, cheapest};
use super::work::Work;
use crate::core::lab::progression::moves::{Deed, Flow};
use crate::core::progression::graph::NodeIndex;

const MOST_OTHER_ROUTES: usize = 5;
const MOST_SEARCHES_FOR_OTHERS: usize = 40;

/// A smaller share of the rock is not worth a further block to mine.
const LEAST_SAVING: f64 = 0.01;

/// Each is the cheapest without some steps of those before it. Routes from other blocks are looked for first.
pub(super) fn other_plans(candidates: &Candidates, wanted: Flow, first: &Plan, work: &Work<'_>) -> Vec<Plan> {
    let mut found: Vec<Plan> = Vec::new();
    let mut bans = VecDeque::new();
    add_bans(&mut bans, &[], first, candidates);
    // With no step banned, the search gives the cheapest of any age.
    bans.push_front(Vec::new());
    for _ in 0..MOST_SEARCHES_FOR_OTHERS {
        let Some(banned) = bans.pop_front() else { break };
        if let Ok(plan) = cheapest(candidates, wanted, work, |step| !banned.contains(&step))
            && plan.lack_at_the_start(candidates).is_none()
            && !found.iter().chain([first]).any(|known| known.has_the_moves_of(&plan))
        {
            add_bans(&mut bans, &banned, &plan, candidates);
            found.push(plan);
        }
    }
    let mut others = worth_telling(first, found, candidates);
    others.truncate(MOST_OTHER_ROUTES);
    others.sort_by(|one, other| one.rock(candidates).total_cmp(&other.rock(candidates)));
    others
}

/// Those that have a step of their own, and are no detour.
fn worth_telling(first: &Plan, found: Vec<Plan>, candidates: &Candidates) -> Vec<Plan> {
    let mut told: Vec<Plan> = Vec::new();
    for plan in found {
        let is_own = |index: usize| told.iter().chain([first]).all(|earlier| earlier.times[index] == 0.0);
        let has_own_step = plan.moves().any(|index| is_own(index) && candidates.moves[index].deed != Deed::Take);
        // Only the first route is told in its variants.
        let is_variant = blocks_of(&plan, candidates) == blocks_of(first, candidates);
        let is_detour = told.iter().chain([first]).any(|known| is_detour_from(known, &plan, candidates));
        if has_own_step && (is_variant || !is_detour) {
            told.push(plan);
        }
    }
    told
}

fn blocks_of(plan: &Plan, candidates: &Candidates) -> BTreeSet<usize> {
    plan.mining(candidates).collect()
}

/// Whether `plan` mines all that `known` mines, and saves nothing.
fn is_detour_from(known: &Plan, plan: &Plan, candidates: &Candidates) -> bool {
    let saves_rock = plan.rock(candidates) < known.rock(candidates) * (1.0 - LEAST_SAVING);
    blocks_of(plan, candidates).is_superset(&blocks_of(known, candidates)) && !saves_rock
}

/// One more ban for each step of `plan`. Those of a block go to the front of the queue.
fn add_bans(bans: &mut VecDeque<Vec<NodeIndex>>, so_far: &[NodeIndex], plan: &Plan, candidates: &Candidates) {
    for index in plan.moves() {
        let made = &candidates.moves[index];
        let banned = [so_far, &[made.node]].concat();
        match made.deed {
            Deed::Mine => bans.push_front(banned),
            Deed::Unpack | Deed::React | Deed::Craft => bans.push_back(banned),
            Deed::Take => {}
        }
    }
}
