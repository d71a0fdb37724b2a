//! Searches for a round of recipes and placed blocks that ends with more of something and less of nothing.
//!
//! Whatever such a round takes, it makes too. So its first gain comes from moves that all lead to each other, and each
//! such tangle is searched alone, as a linear program: the most gain from so many moves, with no loss of anything.

mod warnings;

use std::collections::BTreeMap;

use microlp::{ComparisonOp, OptimizationDirection, Problem};
use rustc_hash::FxHashSet;

use self::warnings::{GaveUp, Repeated, Round, Warnings};
use super::moves::{Flow, Move, tangles};
use crate::core::cancellation::IsCancelled;
use crate::core::check::progression_rules::FREE_MATTER;
use crate::core::index::issue::Issue;
use crate::core::progression::graph::{GameGraph, NodeIndex};
use crate::core::progression::reach::Reach;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

/// The time of one program grows about as the square of its moves. This bounds the sum of those squares.
const MOST_WORK: usize = 5000 * 5000;

/// The moves of a round add up to this, which keeps each well above the solver's tolerance.
const MOVES_IN_A_ROUND: f64 = 1000.0;

/// A smaller gain or loss, as a share of all of that thing which the round moves, is rounding.
const LEAST_SHARE: f64 = 1e-6;

/// A gain in a substance reads better than one of a part of an item, so the program prefers it.
const WORTH_OF_A_SUBSTANCE: f64 = 100.0;

/// What one move of a tangle gives of a thing, less what it takes.
struct Term {
    position: usize,
    net: f64,
}

pub(crate) fn search(reach: &Reach, is_cancelled: IsCancelled<'_>) -> Vec<Issue> {
    search_within(reach, MOST_WORK, is_cancelled)
}

/// The warnings of `after` for the definitions that have none in `before`.
pub(crate) fn newly_found(before: &Snapshot, after: &Snapshot, is_cancelled: IsCancelled<'_>) -> Vec<Issue> {
    let found_in = |snapshot: &Snapshot| snapshot.reach().map(|reach| search(reach, is_cancelled)).unwrap_or_default();
    let mut found = found_in(after);
    if !found.is_empty() {
        let earlier = found_in(before);
        let known: FxHashSet<_> = earlier.iter().map(Issue::definition).collect();
        found.retain(|issue| !known.contains(&issue.definition()));
    }
    found
}

pub(super) fn search_within(reach: &Reach, most_work: usize, is_cancelled: IsCancelled<'_>) -> Vec<Issue> {
    let moves = moves_of(reach);
    let mut searcher = Searcher { graph: &reach.graph, moves: &moves, work_left: most_work };
    let mut warnings = Warnings { graph: &reach.graph, moves: &moves, issues: Vec::new() };
    for (index, only) in moves.iter().enumerate().filter(|(_, only)| only.takes.is_empty() && !only.gives.is_empty()) {
        warnings.report(&Round { moves: vec![Repeated { index, times: 1.0 }], gains: only.gives.clone() });
    }
    let mut pending = searcher.loops_among(&Vec::from_iter(0..moves.len()));
    // The smallest are searched first, so that one huge tangle does not use up the work of all.
    pending.sort_by_key(|tangle| std::cmp::Reverse(tangle.len()));
    while !is_cancelled()
        && let Some(mut tangle) = pending.pop()
    {
        match searcher.round_in(&tangle) {
            Ok(None) => {}
            Ok(Some(round)) => {
                let blamed = warnings.report(&round);
                tangle.retain(|&index| index != blamed);
                pending.extend(searcher.loops_among(&tangle));
            }
            Err(reason) => warnings.report_giving_up(&tangle, &reason),
        }
    }
    warnings.issues
}

/// A placed ore counts with all of its ore and all of its gangue. What allows the warning is in no round.
fn moves_of(reach: &Reach) -> Vec<Move> {
    let graph = &reach.graph;
    let mut moves = Vec::new();
    for (node, definition) in graph.definitions() {
        match definition.at.kind {
            _ if !reach.has_reached(node) || definition.silences(&FREE_MATTER) => {}
            Kind::Block => moves.extend(Move::unpacking(graph, node, |_| 1.0)),
            Kind::Recipe => moves.extend(Move::making(graph, node)),
            _ => {}
        }
    }
    moves
}

struct Searcher<'a> {
    graph: &'a GameGraph,
    moves: &'a [Move],
    work_left: usize,
}

impl Searcher<'_> {
    /// The moves of each loop, without those that take something from outside it.
    fn loops_among(&self, chosen: &[usize]) -> Vec<Vec<usize>> {
        let mut loops = Vec::new();
        for tangle in tangles(self.moves, chosen).into_iter().filter(|tangle| tangle.is_loop()) {
            let is_fed_from_within =
                |index: &usize| self.moves[*index].takes.iter().all(|flow| tangle.holds(flow.thing));
            let fed_from_within: Vec<_> = tangle.moves.iter().copied().filter(is_fed_from_within).collect();
            // A hub such as copper ties in thousands of recipes, of which few are left in a loop by now.
            let smaller = tangles(self.moves, &fed_from_within).into_iter().filter(|smaller| smaller.is_loop());
            loops.extend(smaller.map(|smaller| smaller.moves));
        }
        loops
    }

    fn round_in(&mut self, tangle: &[usize]) -> Result<Option<Round>, GaveUp> {
        let work = tangle.len().saturating_mul(tangle.len());
        self.work_left = self.work_left.checked_sub(work).ok_or(GaveUp::TooMuchWork(tangle.len()))?;
        let rows = self.rows_of(tangle);
        let mut gain_of_each = vec![0.0; tangle.len()];
        for (&thing, row) in &rows {
            let worth = if self.graph.kind(thing) == Some(Kind::Substance) { WORTH_OF_A_SUBSTANCE } else { 1.0 };
            for term in row {
                gain_of_each[term.position] += worth * term.net;
            }
        }
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let times: Vec<_> = gain_of_each.into_iter().map(|gain| problem.add_var(gain, (0.0, f64::INFINITY))).collect();
        for row in rows.values() {
            problem.add_constraint(row.iter().map(|term| (times[term.position], term.net)), ComparisonOp::Ge, 0.0);
        }
        problem.add_constraint(times.iter().map(|&time| (time, 1.0)), ComparisonOp::Le, MOVES_IN_A_ROUND);
        let outcome = problem.solve().map_err(|_| GaveUp::Unsolved)?;
        let solution = outcome.into_solution().map_err(|_| GaveUp::Unsolved)?;
        let made = tangle.iter().zip(times).map(|(&index, time)| Repeated { index, times: solution.var_value(time) });
        self.as_round(made.filter(|made| made.times > LEAST_SHARE).collect())
    }

    /// A row for each thing, scaled so that its largest term is 1.
    fn rows_of(&self, tangle: &[usize]) -> BTreeMap<NodeIndex, Vec<Term>> {
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for (position, &index) in tangle.iter().enumerate() {
            for flow in self.moves[index].net_flows().into_iter().filter(|flow| flow.units != 0.0) {
                rows.entry(flow.thing).or_default().push(Term { position, net: flow.units });
            }
        }
        for row in rows.values_mut() {
            let largest = row.iter().map(|term| term.net.abs()).fold(0.0, f64::max);
            row.iter_mut().for_each(|term| term.net /= largest);
        }
        rows
    }

    /// Adds the round up again, so that nothing rests on the solver's tolerance.
    fn as_round(&self, mut moves: Vec<Repeated>) -> Result<Option<Round>, GaveUp> {
        #[derive(Default)]
        struct Tally {
            net: f64,
            moved: f64,
        }
        let rarest = moves.iter().map(|made| made.times).fold(f64::INFINITY, f64::min);
        let mut tallies = BTreeMap::<_, Tally>::new();
        for Repeated { index, times } in &mut moves {
            *times /= rarest;
            for flow in self.moves[*index].net_flows() {
                let tally = tallies.entry(flow.thing).or_default();
                tally.net += *times * flow.units;
                tally.moved += *times * flow.units.abs();
            }
        }
        tallies.retain(|_, tally| tally.net.abs() > LEAST_SHARE * tally.moved);
        if tallies.values().any(|tally| tally.net < 0.0) {
            return Err(GaveUp::Unsolved);
        }
        let gains: Vec<_> = tallies.into_iter().map(|(thing, tally)| Flow { thing, units: tally.net }).collect();
        if gains.is_empty() { Ok(None) } else { Ok(Some(Round { moves, gains })) }
    }
}
