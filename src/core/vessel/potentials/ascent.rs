//! Coordinate ascent: for a fixed amount of gas, it balances each basis species in turn until all balance at once.
//!
//! One step, for one row:
//!
//! 1. Give the row to the most abundant gas that could stand in it, unless a present solid or liquid has it.
//! 2. Set what the gases take of the basis species against what there is of it.
//! 3. Move its log activity by Newton's method on the log of that ratio.
//! 4. Stop short where a solid or a liquid reaches activity 1, and give that phase the row.
//!
//! The length of a step is the change in a log activity, and has no unit.

use super::balance::Stride;
use super::basis::most_active;
use super::problem::{NEGLIGIBLE, Unsolved};
use super::tableau::Tableau;

/// How closely the two sides of a balance must agree, as a share of their sum.
const BALANCED: f64 = 1e-13;
/// A balance is passed over when its sides are below this share of both the rarest element and the gas.
const NEGLIGIBLE_BALANCE: f64 = NEGLIGIBLE * 1e-2;
/// How far a gas's log activity must be above that of the basis gas to take its row, so that two do not swap for ever.
const REBASE_MARGIN: f64 = 0.5;
/// A step shorter than this is lost in the rounding of a log activity, so its row is as balanced as it can be.
const SHORTEST_STEP: f64 = 1e-13;
/// The imbalance that a change of basis counts as. It is the largest there is, so another sweep follows.
const AFTER_PIVOT: f64 = 1.0;
/// A rough settling ends when the worst imbalance is this share of the error in the amount of gas.
const ROUGH_SHARE: f64 = 1e-2;
/// Newton steps can overshoot in a cycle. After this many sweeps over the rows, the steps are cautious.
const NEWTON_SWEEPS: usize = 200;
/// The sweeps after which the solver gives up.
const MOST_SWEEPS: usize = 4000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Precision {
    /// Only as exact as the present guess at the amount of gas deserves.
    Rough,
    Full,
}

/// Balances every row for the present amount of gas.
pub(super) fn settle(tableau: &mut Tableau<'_>, precision: Precision) -> Result<(), Unsolved> {
    for sweep in 0..MOST_SWEEPS {
        let stride = if sweep > NEWTON_SWEEPS { Stride::Cautious } else { Stride::Newton };
        let mut worst = 0.0;
        for row in 0..tableau.basis.rows.len() {
            let imbalance = step(tableau, row, stride)?;
            worst = imbalance.max(worst);
        }
        if worst == 0.0 {
            return Ok(());
        }
        if precision == Precision::Rough && worst < ROUGH_SHARE * tableau.excess().abs().min(1.0) {
            return Ok(());
        }
    }
    Err(Unsolved::NoConvergence)
}

/// Moves one basis species towards its balance. It gives how far from that it was, from 0 to 1.
fn step(tableau: &mut Tableau<'_>, row: usize, stride: Stride) -> Result<f64, Unsolved> {
    if !tableau.is_present_phase(tableau.basis.species[row]) {
        rebase(tableau, row);
    }
    let balance = tableau.balance(row);
    let imbalance = balance.imbalance();

    let smallest_that_matters = tableau.problem.rarest_element.min(tableau.log_gas.exp());
    let is_negligible = balance.turnover() <= NEGLIGIBLE_BALANCE * smallest_that_matters;
    let does_phase_hold_the_rest = balance.surplus() > 0.0 && tableau.is_present_phase(tableau.basis.species[row]);
    if is_negligible || imbalance <= BALANCED || does_phase_hold_the_rest {
        return Ok(0.0);
    }

    let direction = balance.surplus().signum();
    let wanted = balance.step_length(stride);
    let allowed = ratio_test(tableau, row, direction, wanted);
    if allowed.length.is_infinite() {
        return Err(tableau.basis.infeasible(row));
    }
    tableau.shift(row, direction * allowed.length);
    match allowed.blocked_by {
        Some(phase) => {
            tableau.log_activities[phase] = 0.0;
            tableau.basis.pivot(row, phase);
            Ok(AFTER_PIVOT)
        }
        None if allowed.length < SHORTEST_STEP => Ok(0.0),
        None => Ok(imbalance),
    }
}

/// Gives a row to the most abundant gas that could stand in it.
fn rebase(tableau: &mut Tableau<'_>, row: usize) {
    let holder = tableau.basis.species[row];
    let to_beat =
        if tableau.problem.is_gas(holder) { tableau.log_activities[holder] + REBASE_MARGIN } else { f64::NEG_INFINITY };
    let is_rival = |&gas: &usize| tableau.basis.rows[row][gas] != 0.0 && tableau.log_activities[gas] > to_beat;
    if let Some(gas) = most_active(tableau.problem.gases().filter(is_rival), &tableau.log_activities) {
        tableau.basis.pivot(row, gas);
    }
}

struct AllowedStep {
    length: f64,
    /// The solid or liquid that has activity 1 at the step's end.
    blocked_by: Option<usize>,
}

/// Cuts a step short at the first solid or liquid that it would take above activity 1.
fn ratio_test(tableau: &Tableau<'_>, row: usize, direction: f64, wanted: f64) -> AllowedStep {
    let mut allowed = AllowedStep { length: wanted, blocked_by: None };
    for phase in tableau.problem.condensed() {
        let rise = tableau.basis.rows[row][phase] * direction;
        let headroom = -tableau.log_activities[phase];
        if rise > 0.0 && headroom < allowed.length * rise {
            allowed = AllowedStep { length: (headroom / rise).max(0.0), blocked_by: Some(phase) };
        }
    }
    allowed
}
