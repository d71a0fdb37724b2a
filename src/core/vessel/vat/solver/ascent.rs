//! Balances every row, for fixed sizes of the gas and the liquor.
//!
//! Amounts are exponentials, so Newton's method is poor far from a balance. A row that is far off therefore moves alone,
//! by the log of the ratio of its sides, which takes it across any number of decades at once. So does a row whose pure
//! phase would have a negative amount, and that phase is then gone.

use super::newton::Newton;
use super::point::Point;
use crate::core::vessel::potentials::balance::{RowBalance, Stride};
use crate::core::vessel::potentials::problem::Unsolved;

/// How closely the two sides of a balance must agree, as a share of their sum.
const BALANCED: f64 = 1e-13;
/// A pure phase that falls short by less than this share stays, with no amount. A liquor that was poured off a solid is
/// just saturated, and that solid would otherwise come and go for ever.
pub(super) const SATURATED: f64 = 2e-11;
/// The row of a trace is rounded more coarsely. So after this many rounds, a phase also stays if it falls short by less
/// than the first share of its row, or the second of all the atoms.
const STRICT_ROUNDS: usize = 200;
const LOOSELY_SATURATED: f64 = 1e-6;
const ROUNDING: f64 = 1e-15;
/// Beyond this share a row moves alone.
const FAR_OFF: f64 = 0.3;
/// A step shorter than this is lost in the rounding of the log activities.
const SHORTEST_STEP: f64 = 2e-13;
/// Bold steps can overshoot in a cycle. After this many rounds, the steps are cautious.
const BOLD_ROUNDS: usize = 40;
/// Even those can cycle, since the γ of an ion with three charges falls fast as it grows. Later ones are halved.
const CAUTIOUS_ROUNDS: usize = 100;
/// The rounds after which the solver gives up.
const MOST_ROUNDS: usize = 4000;

/// What is left to do, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RowState {
    Balanced,
    Near,
    /// It is near, but the basis or the potentials have changed under the other rows.
    Stirred,
    FarOff,
}

/// It holds the room that the steps work in.
#[derive(Default)]
pub(super) struct Ascent {
    rises: Vec<f64>,
    newton: Newton,
}

impl Ascent {
    pub fn settle(&mut self, point: &mut Point<'_>) -> Result<(), Unsolved> {
        point.refresh();
        for round in 0..MOST_ROUNDS {
            let mut worst = RowState::Balanced;
            for row in 0..point.basis.rows.len() {
                worst = worst.max(self.visit(point, row, round)?);
            }
            if worst == RowState::Balanced {
                return Ok(());
            }
            if worst != RowState::FarOff {
                let length = self.newton.step(point);
                if worst == RowState::Near && length < SHORTEST_STEP {
                    return Ok(());
                }
            }
        }
        Err(Unsolved::NoConvergence)
    }

    fn visit(&mut self, point: &mut Point<'_>, row: usize, round: usize) -> Result<RowState, Unsolved> {
        let is_held = point.is_held_by_phase(row);
        let is_rebased = !is_held && point.rebase(row);
        let balance = point.balance(row);
        if point.is_negligible(&balance) {
            return Ok(RowState::Balanced);
        }
        let imbalance = balance.imbalance();
        if is_held && can_phase_stay(point, &balance, round) {
            return Ok(RowState::Balanced);
        }
        if is_held || imbalance > FAR_OFF {
            return self.move_alone(point, row, &balance, round);
        }
        if is_rebased {
            return Ok(RowState::Stirred);
        }
        if imbalance <= BALANCED { Ok(RowState::Balanced) } else { Ok(RowState::Near) }
    }

    fn move_alone(
        &mut self,
        point: &mut Point<'_>,
        row: usize,
        balance: &RowBalance,
        round: usize,
    ) -> Result<RowState, Unsolved> {
        let direction = balance.surplus().signum();
        let shares = &point.basis.rows[row][point.vat.problem.species()];
        self.rises.clear();
        self.rises.extend(shares.iter().map(|share| share * direction));

        // Solutes draw water into the liquor, and with it more of every solute.
        let dissolved: f64 = point.vat.solutes().map(|solute| shares[solute] * point.moles[solute]).sum();
        let swelling = dissolved.abs() / point.moles[point.vat.water()];
        let wanted = lone_step_length(balance, round) / (1.0 + swelling);
        let allowed = point.allowed_step(&self.rises, wanted);
        if allowed.length.is_infinite() {
            return Err(point.basis.infeasible(row));
        }
        point.advance(&self.rises, allowed.length);
        if let Some(phase) = allowed.blocked_by {
            point.admit(row, phase);
            return Ok(RowState::FarOff);
        }
        if balance.imbalance() > FAR_OFF { Ok(RowState::FarOff) } else { Ok(RowState::Stirred) }
    }
}

fn can_phase_stay(point: &Point<'_>, balance: &RowBalance, round: usize) -> bool {
    if balance.surplus() > 0.0 || balance.imbalance() <= SATURATED {
        return true;
    }
    let is_rounding = -balance.surplus() <= ROUNDING * point.vat.problem.all_elements;
    round > STRICT_ROUNDS && (balance.imbalance() <= LOOSELY_SATURATED || is_rounding)
}

fn lone_step_length(balance: &RowBalance, round: usize) -> f64 {
    if round <= BOLD_ROUNDS {
        balance.step_length(Stride::Newton)
    } else if round <= CAUTIOUS_ROUNDS {
        balance.step_length(Stride::Cautious)
    } else {
        balance.step_length(Stride::Cautious) / 2.0
    }
}
