//! Finds the amount of gas at which the mole fractions add up to 1, by the secant method guarded by bisection.
//!
//! The unknown is the log of the moles of gas, and the function is the log of the sum of the fractions: the excess. It
//! falls as the unknown rises, at a slope of 1 at most. If it is below 0 even for next to no gas, there is no gas.

use super::ascent::{Precision, settle};
use super::problem::{NEGLIGIBLE, Unsolved};
use super::size_bracket::{Guess, LEAST_SLOPE, MOST_GUESSES, MOST_SLOPE, STEP_GROWTH, SizeBracket};
use super::tableau::Tableau;

/// The first guess is one molecule of gas for this many atoms in the charge.
const ATOMS_PER_MOLECULE: f64 = 8.0;
/// How far above the log of the moles of atoms a guess may go. A formula may count less than one atom.
const LOG_HEADROOM: f64 = 5.0;
/// The excess that counts as none.
const EXCESS_TOLERANCE: f64 = 1e-11;
/// What a step may exceed its allowed growth by, in the log of the moles.
const STEP_ALLOWANCE: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum GasPhase {
    Present,
    Absent,
}

/// It leaves the tableau fully settled at the amount that it finds.
pub(super) fn find_gas(tableau: &mut Tableau<'_>) -> Result<GasPhase, Unsolved> {
    let problem = tableau.problem;
    let least = (problem.rarest_element * NEGLIGIBLE).ln();
    let most = problem.all_elements.ln() + LOG_HEADROOM;
    let mut bracket = SizeBracket::UNBOUNDED;
    let mut previous = None;
    tableau.set_log_gas((problem.all_elements / ATOMS_PER_MOLECULE).ln());
    for _ in 0..MOST_GUESSES {
        settle(tableau, Precision::Rough)?;
        let guess = Guess { log_size: tableau.log_gas, excess: tableau.excess() };
        if guess.excess.abs() <= EXCESS_TOLERANCE || bracket.is_closed() {
            settle(tableau, Precision::Full)?;
            return Ok(GasPhase::Present);
        }
        if guess.excess < 0.0 && (guess.log_size <= least || problem.gas_count == 0) {
            settle(tableau, Precision::Full)?;
            return Ok(GasPhase::Absent);
        }
        let by_secant = (guess.log_size + secant_step(guess, previous)).clamp(least, most);
        tableau.set_log_gas(bracket.next_after(guess, by_secant));
        previous = Some(guess);
    }
    Err(Unsolved::NoConvergence)
}

fn secant_step(guess: Guess, previous: Option<Guess>) -> f64 {
    let Some(previous) = previous else { return guess.excess / MOST_SLOPE };
    let last_step = guess.log_size - previous.log_size;
    let fall = previous.excess - guess.excess;
    let slope = (fall / last_step).clamp(LEAST_SLOPE, MOST_SLOPE);
    let reach = STEP_GROWTH * last_step.abs() + STEP_ALLOWANCE;
    (guess.excess / slope).clamp(-reach, reach)
}
