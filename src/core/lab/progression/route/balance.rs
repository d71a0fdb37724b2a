//! The cheapest amounts of some moves, as a linear program: at least the target, and less than none of nothing.

use std::collections::BTreeMap;

use microlp::{ComparisonOp, OptimizationDirection, Problem, SolveOptions};

use crate::core::lab::progression::moves::{Flow, Move};

/// A move that is made less often than this is the solver's rounding.
const LEAST_TIMES: f64 = 1e-10;
/// A count that is this near to a whole number is one.
const WHOLE_WITHIN: f64 = 1e-9;

const MOST_BRANCHES: u64 = 20_000;
const MOST_ROUNDINGS: usize = 1000;

pub(super) struct Balance<'a> {
    pub moves: &'a [Move],
    pub costs: &'a [f64],
    /// The indices of the moves that may be made, in the order in which they can first be made.
    pub chosen: &'a [usize],
    pub wanted: Flow,
}

#[derive(Clone, Copy, PartialEq)]
enum Counts {
    Whole,
    Fractional,
}

impl Balance<'_> {
    /// How often each move is made. `None` if the solver finds no answer.
    pub fn cheapest_times(&self, least_times: &[f64]) -> Option<Vec<f64>> {
        // The search among whole counts meets branches with no answer, such as a smelt with no fuel. Where reactions
        // form loops, round-off can keep the solver from proving that. Rounding up meets no such branch.
        let mut times = self.solve(least_times, Counts::Whole).or_else(|| self.solve_by_rounding_up(least_times))?;
        for (times, made) in times.iter_mut().zip(self.moves) {
            if made.is_whole() {
                *times = times.round();
            }
        }
        Some(times)
    }

    /// The last move is rounded first, since it decides how much the earlier ones must give.
    fn solve_by_rounding_up(&self, least_times: &[f64]) -> Option<Vec<f64>> {
        let mut least_times = least_times.to_vec();
        for _ in 0..MOST_ROUNDINGS {
            let times = self.solve(&least_times, Counts::Fractional)?;
            let is_broken = |index: usize| (times[index] - times[index].round()).abs() > WHOLE_WITHIN;
            match self.chosen.iter().rfind(|&&index| self.moves[index].is_whole() && is_broken(index)) {
                Some(&index) => least_times[index] = times[index].ceil(),
                None => return Some(times),
            }
        }
        None
    }

    fn solve(&self, least_times: &[f64], counts: Counts) -> Option<Vec<f64>> {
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
        options.node_limit = Some(MOST_BRANCHES);
        let solution = problem.solve_with(options).ok()?.into_solution().ok()?;
        let mut times = vec![0.0; self.moves.len()];
        for (index, variable) in variables {
            if solution.var_value(variable) >= LEAST_TIMES {
                times[index] = solution.var_value(variable);
            }
        }
        Some(times)
    }
}
