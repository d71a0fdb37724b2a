//! Searches for a round of recipes and placed blocks that ends with more of something and less of nothing.
//!
//! Whatever such a round takes, it makes too. So its first gain comes from moves that all lead to each other, and each
//! such tangle is searched alone, as a linear program: the most gain from so many moves, with no loss of anything.

use std::collections::BTreeMap;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::moves::{Deed, Flow, Move, tangles};
use super::named::{Quantity, shown};
use crate::core::cancellation::IsCancelled;
use crate::core::check::progression_rules::{FREE_MATTER, FREE_MATTER_UNCHECKED};
use crate::core::index::issue::Issue;
use crate::core::progression::graph::{GameGraph, NodeIndex};
use crate::core::progression::reach::Reach;
use crate::core::progression::reasons::by_key;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::text::phrase::{listed_up_to, quoted};

/// The time of one program grows about as the square of its moves. This bounds the sum of those squares.
const MOST_WORK: usize = 5000 * 5000;

/// The moves of a round add up to this, which keeps each well above the solver's tolerance.
const MOVES_IN_A_ROUND: f64 = 1000.0;

/// A smaller gain or loss, as a share of all of that thing which the round moves, is rounding.
const LEAST_SHARE: f64 = 1e-6;

/// A gain in a substance reads better than one of a part of an item, so the program prefers it.
const WORTH_OF_A_SUBSTANCE: f64 = 100.0;

const MOST_NAMED: usize = 6;

#[derive(Debug, thiserror::Error)]
enum GaveUp {
    #[error("it has met its bound on work, with {0} recipes and blocks that lead to each other here")]
    TooMuchWork(usize),
    #[error("the amounts of the recipes and blocks that lead to each other here are too unlike in size")]
    Unsolved,
}

struct Round {
    /// Each move's index, and how often it is made. The rarest is made once.
    times: Vec<(usize, f64)>,
    gains: Vec<Flow>,
}

pub(crate) fn search(reach: &Reach, is_cancelled: IsCancelled<'_>) -> Vec<Issue> {
    search_within(reach, MOST_WORK, is_cancelled)
}

pub(super) fn search_within(reach: &Reach, most_work: usize, is_cancelled: IsCancelled<'_>) -> Vec<Issue> {
    let moves = moves_of(reach);
    let mut searcher = Searcher { graph: &reach.graph, moves: &moves, work_left: most_work, issues: Vec::new() };
    for (index, only) in moves.iter().enumerate().filter(|(_, only)| only.takes.is_empty() && !only.gives.is_empty()) {
        searcher.report(&Round { times: vec![(index, 1.0)], gains: only.gives.clone() });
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
                let blamed = searcher.report(&round);
                tangle.retain(|&index| index != blamed);
                pending.extend(searcher.loops_among(&tangle));
            }
            Err(reason) => searcher.report_giving_up(&tangle, &reason),
        }
    }
    searcher.issues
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
    issues: Vec<Issue>,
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
            for &(position, net) in row {
                gain_of_each[position] += worth * net;
            }
        }
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let times: Vec<_> = gain_of_each.into_iter().map(|gain| problem.add_var(gain, (0.0, f64::INFINITY))).collect();
        for row in rows.values() {
            problem.add_constraint(row.iter().map(|&(position, net)| (times[position], net)), ComparisonOp::Ge, 0.0);
        }
        problem.add_constraint(times.iter().map(|&time| (time, 1.0)), ComparisonOp::Le, MOVES_IN_A_ROUND);
        let outcome = problem.solve().map_err(|_| GaveUp::Unsolved)?;
        let solution = outcome.into_solution().map_err(|_| GaveUp::Unsolved)?;
        let made = tangle.iter().zip(times).map(|(&index, time)| (index, solution.var_value(time)));
        self.as_round(made.filter(|&(_, times)| times > LEAST_SHARE).collect())
    }

    /// For each thing, the net amount that each move gives, by its position in `tangle`. A row's largest is 1.
    fn rows_of(&self, tangle: &[usize]) -> BTreeMap<NodeIndex, Vec<(usize, f64)>> {
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for (position, &index) in tangle.iter().enumerate() {
            for flow in self.moves[index].net_flows().into_iter().filter(|flow| flow.units != 0.0) {
                rows.entry(flow.thing).or_default().push((position, flow.units));
            }
        }
        for row in rows.values_mut() {
            let largest = row.iter().map(|(_, net)| net.abs()).fold(0.0, f64::max);
            row.iter_mut().for_each(|(_, net)| *net /= largest);
        }
        rows
    }

    /// Adds the round up again, so that nothing rests on the solver's tolerance.
    fn as_round(&self, mut times: Vec<(usize, f64)>) -> Result<Option<Round>, GaveUp> {
        #[derive(Default)]
        struct Tally {
            net: f64,
            moved: f64,
        }
        let rarest = times.iter().map(|&(_, times)| times).fold(f64::INFINITY, f64::min);
        let mut tallies = BTreeMap::<_, Tally>::new();
        for (index, times) in &mut times {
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
        if gains.is_empty() { Ok(None) } else { Ok(Some(Round { times, gains })) }
    }

    /// The recipe that turns matter into an item is the likeliest to be at fault, and of several the last.
    fn most_suspect(&self, indices: impl Iterator<Item = usize>) -> usize {
        let is_substance = |flow: &Flow| self.graph.kind(flow.thing) == Some(Kind::Substance);
        let suspicion = |&index: &usize| {
            let suspect = &self.moves[index];
            (suspect.deed == Deed::Craft, suspect.takes.iter().any(is_substance), index)
        };
        indices.max_by_key(suspicion).unwrap_or_default()
    }

    /// Gives the move that gets the issue.
    fn report(&mut self, round: &Round) -> usize {
        let blamed = self.most_suspect(round.times.iter().map(|&(index, _)| index));
        let gain_in_words = |gain: &Flow| match self.graph.definition(gain.thing) {
            Some(thing) => Quantity::of(thing, gain.units).in_words_as(&by_key(thing)),
            None => String::new(),
        };
        let gains = listed_up_to(MOST_NAMED, round.gains.iter().map(gain_in_words));
        let mut times = round.times.clone();
        times.sort_by_key(|&(index, _)| index != blamed);
        let moves = listed_up_to(MOST_NAMED, times.iter().map(|&(index, times)| self.move_in_words(index, times)));
        let help = match times[..] {
            [_] => "make it take more, or allow this warning",
            _ => "make a recipe of this round take more, or a block of it hold less",
        };
        let mut diagnostics = Diagnostics::default();
        let message = format!("a player gets {gains} for nothing, by {moves}");
        diagnostics.add(&FREE_MATTER, FieldPath::root(), message).help(help);
        self.add_issues(blamed, diagnostics);
        blamed
    }

    fn move_in_words(&self, index: usize, times: f64) -> String {
        let made = &self.moves[index];
        let name = self.graph.definition(made.node).map(by_key).unwrap_or_default();
        let verb = if made.deed == Deed::Craft { "following" } else { "placing and mining" };
        match shown(times).as_str() {
            "1" => format!("{verb} {name}"),
            times => format!("{verb} {name} {times} times"),
        }
    }

    fn report_giving_up(&mut self, tangle: &[usize], reason: &GaveUp) {
        let blamed = self.most_suspect(tangle.iter().copied());
        let key = self.graph.definition(self.moves[blamed].node).map(|blamed| quoted(blamed.key())).unwrap_or_default();
        let mut diagnostics = Diagnostics::default();
        let message = format!("the search for free matter gave up at {key}: {reason}");
        diagnostics.add(&FREE_MATTER_UNCHECKED, FieldPath::root(), message);
        self.add_issues(blamed, diagnostics);
    }

    fn add_issues(&mut self, index: usize, diagnostics: Diagnostics) {
        if let Some(definition) = self.graph.definition(self.moves[index].node) {
            self.issues.extend(Issue::all_in(diagnostics, definition));
        }
    }
}
