//! The cheapest amounts of some moves, as a linear program: at least the target, and less than none of nothing.

use std::collections::BTreeMap;

use microlp::{ComparisonOp, OptimizationDirection, Problem, SolutionStatus, SolveOptions};

use super::work::Work;

use crate::core::lab::progression::moves::{Flow, Move};

/// A move that is made less often than this is the solver's rounding.
const LEAST_TIMES: f64 = 1e-10;
/// A count that is this near to a whole number is one.
const WHOLE_WITHIN: f64 = 1e-9;

const MOST_ROUNDINGS: usize = 1000;

pub(super) struct Balance<'a> {
    pub moves: &'a [Move],
    pub costs: &'a [f64],
    /// The indices of the moves that may be made, in the order in which they can first be made.
    pub chosen: &'a [usize],
    pub wanted: Flow,
    pub work: &'a Work<'a>,
}

pub(super) struct Balanced {
    /// How often each move is made.
    pub times: Vec<f64>,
    /// Whether the solver has shown that nothing costs less.
    pub is_cheapest: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Counts {
    Whole,
    Fractional,
}

impl Balance<'_> {
    /// `None` if the solver finds no answer, or the work is used up.
    pub fn cheapest(&self, least_times: &[f64]) -> Option<Balanced> {
        // The search among whole counts meets branches with no answer, such as a smelt with no fuel. Where reactions
        // form loops, round-off can keep the solver from proving that. Rounding up meets no such branch.
        let mut balanced = self.solve(least_times, Counts::Whole).or_else(|| self.solve_by_rounding_up(least_times))?;
        for (times, made) in balanced.times.iter_mut().zip(self.moves) {
            if made.is_whole() {
                *times = times.round();
            }
        }
        Some(balanced)
    }

    /// A move that is rounded up asks more of those before it, so this takes a round for each link of the chain.
    fn solve_by_rounding_up(&self, least_times: &[f64]) -> Option<Balanced> {
        let mut least_times = least_times.to_vec();
        for _ in 0..MOST_ROUNDINGS {
            let times = self.solve(&least_times, Counts::Fractional)?.times;
            let is_broken = |&index: &usize| {
                self.moves[index].is_whole() && (times[index] - times[index].round()).abs() > WHOLE_WITHIN
            };
            let broken: Vec<_> = self.chosen.iter().copied().filter(is_broken).collect();
            if broken.is_empty() {
                return Some(Balanced { times, is_cheapest: false });
            }
            for index in broken {
                least_times[index] = times[index].ceil();
            }
        }
        None
    }

    fn solve(&self, least_times: &[f64], counts: Counts) -> Option<Balanced> {
        if self.work.is_used_up() {
            return None;
        }
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let mut variables = Vec::new();
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for &index in self.chosen {
            let made = &self.moves[index];
            let bounds = (least_times[index], f64::INFINITY);
            let variable = if made.is_whole() && counts == Counts::Whole {
                problem.add_integer_var(self.costs[index], bounds)
            } else {
                problem.add_var(self.costs[index], bounds)
            };
            for flow in made.net_flows() {
                rows.entry(flow.thing).or_default().push((variable, flow.units));
            }
            variables.push((index, variable));
        }
        for (thing, row) in rows {
            let least = if thing == self.wanted.thing { self.wanted.units } else { 0.0 };
            problem.add_constraint(row, ComparisonOp::Ge, least);
        }
        let mut options = SolveOptions::default();
        options.node_limit = Some(Work::most_branches(self.chosen.len()));
        let outcome = problem.solve_with(options).ok();
        self.work.count_program(self.chosen.len(), outcome.as_ref().map_or(0, |outcome| outcome.stats().nodes_solved));
        let solution = outcome?.into_solution().ok()?;
        let mut times = vec![0.0; self.moves.len()];
        for (index, variable) in variables {
            if solution.var_value(variable) >= LEAST_TIMES {
                times[index] = solution.var_value(variable);
            }
        }
        Some(Balanced { times, is_cheapest: solution.status() == SolutionStatus::Optimal })
    }
}
