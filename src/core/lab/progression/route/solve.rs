//! The cheapest plan that can be played.
//!
//! A balance knows no order, so two things are mended until it can be played. A loop with a whole move in it may
//! never get started, so it is cut. A loop of reactions runs round by round, and gets a little of what it needs to start.

use std::collections::BTreeMap;

use super::balance::{Balance, Balanced};
use super::candidates::Candidates;
use super::error::RouteError;
use super::ranks::Ranks;
use super::work::Work;
use crate::core::lab::progression::moves::{Deed, Flow, Move, Tangle, tangles};
use crate::core::progression::graph::NodeIndex;

/// A loop is started with this share of what goes round in it.
const PRIMING_SHARE: f64 = 0.01;

const MOST_MENDINGS: usize = 64;

#[derive(Debug, Clone)]
pub(super) struct Plan {
    /// How often each candidate is made.
    pub times: Vec<f64>,
    /// In the order of play.
    pub stages: Vec<PlannedStage>,
    /// Whether no other counts of its whole moves could cost less.
    pub is_cheapest: bool,
}

/// One move, or the moves of a loop.
#[derive(Debug, Clone)]
pub(super) struct PlannedStage {
    pub moves: Vec<usize>,
    pub is_loop: bool,
}

impl Plan {
    pub fn moves(&self) -> impl Iterator<Item = usize> {
        self.stages.iter().flat_map(|stage| stage.moves.iter().copied())
    }

    pub fn has_the_moves_of(&self, other: &Self) -> bool {
        self.times.iter().zip(&other.times).all(|(own, theirs)| (*own > 0.0) == (*theirs > 0.0))
    }

    pub fn mining(&self, candidates: &Candidates) -> impl Iterator<Item = usize> {
        self.moves().filter(|&index| candidates.moves[index].deed == Deed::Mine)
    }

    /// A starting item of which it uses up more than the one that a player has, and how many.
    pub fn lack_at_the_start(&self, candidates: &Candidates) -> Option<Flow> {
        let is_lacked = |&index: &usize| candidates.is_starting_item(index) && self.times[index].round() > 1.0;
        let index = self.moves().find(is_lacked)?;
        Some(Flow { thing: candidates.moves[index].node, units: self.times[index].round() })
    }

    /// In blocks.
    pub fn rock(&self, candidates: &Candidates) -> f64 {
        self.mining(candidates).fold(0.0, |rock, index| rock + self.times[index] * candidates.costs[index])
    }
}

pub(super) fn cheapest(
    candidates: &Candidates,
    wanted: Flow,
    work: &Work<'_>,
    is_allowed: impl Fn(NodeIndex) -> bool,
) -> Result<Plan, RouteError> {
    let count = candidates.moves.len();
    let allowed: Vec<_> = (0..count).filter(|&index| is_allowed(candidates.moves[index].node)).collect();
    let ranks = Ranks::of(&candidates.moves, &allowed);
    if !ranks.can_have(wanted.thing) {
        return Err(RouteError::NoYield);
    }
    let moves = candidates.moves.clone();
    let mut program = Program { moves, costs: &candidates.costs, least_times: vec![0.0; count], ranks, wanted };
    for _ in 0..MOST_MENDINGS {
        let Balanced { times, is_cheapest } = program.solve(work)?;
        let made: Vec<_> = program.ranks.in_order.iter().copied().filter(|&index| times[index] > 0.0).collect();
        if !program.cut_loops_of_whole_moves(&made) && !program.prime_a_loop(&made, &times) {
            return Ok(Plan { stages: program.stages_of(&made), times, is_cheapest });
        }
    }
    Err(RouteError::Unsolved)
}

struct Program<'a> {
    /// The candidates, less what cut loops no longer count on.
    moves: Vec<Move>,
    costs: &'a [f64],
    least_times: Vec<f64>,
    ranks: Ranks,
    wanted: Flow,
}

impl Program<'_> {
    fn solve(&self, work: &Work<'_>) -> Result<Balanced, RouteError> {
        let chosen = &self.ranks.in_order;
        let balance = Balance { moves: &self.moves, costs: self.costs, chosen, wanted: self.wanted, work };
        match balance.cheapest(&self.least_times) {
            Some(balanced) => Ok(balanced),
            None if work.is_used_up() => Err(RouteError::TooMuchWork),
            None => Err(RouteError::Unsolved),
        }
    }

    /// In such a loop, a move no longer counts on giving what could be had before it. It says whether there was one.
    fn cut_loops_of_whole_moves(&mut self, made: &[usize]) -> bool {
        let has_whole_move = |tangle: &Tangle| tangle.moves.iter().any(|&index| self.moves[index].is_whole());
        let mut loops = tangles(&self.moves, made);
        loops.retain(|tangle| tangle.is_loop() && has_whole_move(tangle));
        for tangle in &loops {
            for &index in &tangle.moves {
                let position = self.ranks.in_order.iter().position(|&ranked| ranked == index);
                let first_givers = &self.ranks.first_givers;
                let was_had_before = |thing: NodeIndex| first_givers.get(&thing).copied() < position;
                self.moves[index].gives.retain(|flow| !(tangle.holds(flow.thing) && was_had_before(flow.thing)));
            }
        }
        !loops.is_empty()
    }

    /// Asks for a little of the earliest thing that only goes round, and never comes in. It says whether there was one.
    fn prime_a_loop(&mut self, made: &[usize], times: &[f64]) -> bool {
        let playable = Ranks::of(&self.moves, made);
        let mut lacks = Vec::new();
        for &index in made {
            for flow in self.moves[index].takes.iter().filter(|flow| !playable.can_have(flow.thing)) {
                lacks.push(Flow { units: flow.units * times[index], ..*flow });
            }
        }
        let Some(lack) = lacks.into_iter().min_by_key(|lack| self.ranks.first_givers[&lack.thing]) else {
            return false;
        };
        let giver = self.reaction_at_hand_for(lack.thing, &playable).unwrap_or(self.first_giver_of(lack.thing));
        let given = self.moves[giver].gives.iter().find(|flow| flow.thing == lack.thing);
        let needed = PRIMING_SHARE * lack.units / given.map_or(1.0, |flow| flow.units);
        self.least_times[giver] = if self.moves[giver].is_whole() { needed.ceil() } else { needed };
        true
    }

    fn first_giver_of(&self, thing: NodeIndex) -> usize {
        self.ranks.in_order[self.ranks.first_givers[&thing]]
    }

    /// One that needs nothing more to be mined, as burning some of the charcoal gives carbon dioxide.
    fn reaction_at_hand_for(&self, thing: NodeIndex, playable: &Ranks) -> Option<usize> {
        let is_at_hand = |flow: &Flow| {
            playable.can_have(flow.thing) || self.moves[self.first_giver_of(flow.thing)].deed == Deed::Take
        };
        self.ranks.in_order.iter().copied().find(|&index| {
            let made = &self.moves[index];
            made.deed == Deed::React
                && made.gives.iter().any(|flow| flow.thing == thing)
                && made.takes.iter().all(is_at_hand)
        })
    }

    /// Each stage comes as early as what it takes allows, so all the mining is at the start.
    fn stages_of(&self, made: &[usize]) -> Vec<PlannedStage> {
        let playable = Ranks::of(&self.moves, made);
        let mut depth_of_things = BTreeMap::<NodeIndex, usize>::new();
        let mut stages = Vec::new();
        for tangle in tangles(&self.moves, &playable.in_order) {
            let taken = tangle.moves.iter().flat_map(|&index| &self.moves[index].takes);
            let depth =
                taken.filter_map(|flow| depth_of_things.get(&flow.thing)).max().map_or(0, |deepest| deepest + 1);
            for flow in tangle.moves.iter().flat_map(|&index| &self.moves[index].gives) {
                let known = depth_of_things.entry(flow.thing).or_insert(depth);
                *known = depth.max(*known);
            }
            stages.push((depth, PlannedStage { is_loop: tangle.is_loop(), moves: tangle.moves }));
        }
        stages.sort_by_key(|(depth, stage)| (*depth, stage.moves[0]));
        stages.into_iter().map(|(_, stage)| stage).collect()
    }
}
