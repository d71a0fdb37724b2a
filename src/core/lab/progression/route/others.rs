//! The routes that stand beside the first.

use std::collections::{BTreeSet, VecDeque};

use super::candidates::Candidates;
use super::solve::{Plan, cheapest};
use crate::core::cancellation::IsCancelled;
use crate::core::lab::progression::moves::{Deed, Flow};
use crate::core::progression::graph::NodeIndex;

const MOST_OTHER_ROUTES: usize = 5;
const MOST_SEARCHES_FOR_OTHERS: usize = 40;

/// A smaller share of the rock is not worth a further block to mine.
const LEAST_SAVING: f64 = 0.01;

/// Each is the cheapest without some steps of those before it. Routes from other blocks are looked for first.
pub(super) fn other_plans(
    candidates: &Candidates,
    wanted: Flow,
    first: &Plan,
    is_cancelled: IsCancelled<'_>,
) -> Vec<Plan> {
    let mut found = vec![first.clone()];
    let mut bans = VecDeque::new();
    add_bans(&mut bans, &[], first, candidates);
    bans.push_front(Vec::new());
    for _ in 0..MOST_SEARCHES_FOR_OTHERS {
        let Some(banned) = bans.pop_front() else { break };
        if is_cancelled() {
            break;
        }
        if let Ok(plan) = cheapest(candidates, wanted, |step| !banned.contains(&step))
            && !found.iter().any(|known| known.has_the_moves_of(&plan))
        {
            add_bans(&mut bans, &banned, &plan, candidates);
            found.push(plan);
        }
    }
    let mut others = worth_telling(found, candidates).split_off(1);
    others.truncate(MOST_OTHER_ROUTES);
    others.sort_by(|one, other| one.rock(candidates).total_cmp(&other.rock(candidates)));
    others
}

/// The first plan, and each that has a step of its own and is no detour.
fn worth_telling(found: Vec<Plan>, candidates: &Candidates) -> Vec<Plan> {
    let mut told: Vec<Plan> = Vec::new();
    for plan in found {
        let is_own = |index: usize| told.iter().all(|earlier| earlier.times[index] == 0.0);
        let has_own_step = plan.moves().any(|index| is_own(index) && candidates.moves[index].deed != Deed::Take);
        if told.is_empty() || (has_own_step && !is_detour(&plan, &told, candidates)) {
            told.push(plan);
        }
    }
    told
}

/// Whether it mines all that a known route mines, and saves nothing. Only the first route is told in its variants.
fn is_detour(plan: &Plan, told: &[Plan], candidates: &Candidates) -> bool {
    let blocks = BTreeSet::from_iter(plan.mining(candidates));
    told.iter().enumerate().any(|(position, known)| {
        let known_blocks = BTreeSet::from_iter(known.mining(candidates));
        let is_variant_of_first = position == 0 && blocks == known_blocks;
        let saves_rock = plan.rock(candidates) < known.rock(candidates) * (1.0 - LEAST_SAVING);
        blocks.is_superset(&known_blocks) && !is_variant_of_first && !saves_rock
    })
}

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
