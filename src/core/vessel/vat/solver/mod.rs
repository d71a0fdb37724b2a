//! The least Gibbs energy of a vat, by the potentials of its elements and of electric charge.
//!
//! As in a dry vessel, the potentials are held as the log activities of a basis of the most abundant species, and each
//! pure phase bounds them. There are two mixtures here, the gas and the liquor. For a fixed size of each, every amount
//! in them follows from the potentials, and the dual problem is concave.
//!
//! 1. `start` gives the potentials of pure water, with a trace of all else.
//! 2. `ascent` climbs the dual for fixed sizes: row by row while a row is far from its balance, and then by `newton`.
//! 3. `sizes` repeats that until each mixture has the size that was assumed, or has vanished.
//! 4. The result is checked against the conditions of a minimum, and the amounts are read off. `traces` mends
//!    their rounding.
//!
//! The ionic strength is no unknown of its own: `davies` finds it anew for each set of potentials.
//!
//! A liquor that is short of water gets ever stronger, and Davies's equation then grows without bound. So the last pure
//! phase is a loan: negative water, which appears when the activity of water falls to a floor. A vat that needs the
//! loan is dry.

mod ascent;
mod davies;
mod newton;
mod point;
pub(super) mod problem;
mod sizes;
mod start;
mod traces;

use std::f64::consts::LN_10;

use self::ascent::SATURATED;
use self::davies::WATER_KILOGRAMS_PER_MOLE;
use self::point::Point;
use self::problem::VatProblem;
use self::sizes::{Found, find_sizes};
use self::traces::restore_traces;
use super::solution::Solution;
use crate::core::vessel::potentials::problem::Unsolved;

/// The activity of water below which it is no longer taken for a solvent.
const LEAST_WATER_ACTIVITY: f64 = 0.01;
/// How far a log activity may be from what the basis alone gives it, in a result that counts as a minimum.
const OPTIMALITY: f64 = 1e-7;

/// Each has the moles of each species.
pub(super) enum Ending {
    Wet { moles: Vec<f64>, solution: Solution },
    Dry { moles: Vec<f64> },
}

/// G/RT of the loan, from that of liquid water.
pub(super) fn energy_of_loan(of_water: f64) -> f64 {
    -(of_water + LEAST_WATER_ACTIVITY.ln())
}

pub(super) fn minimise(vat: &VatProblem<'_>) -> Result<Ending, Unsolved> {
    let mut point = Point::new(vat)?;
    let sizes = find_sizes(&mut point)?;
    let mut moles = point.moles.clone();
    moles.resize(vat.problem.species_count(), 0.0);
    for (row, &species) in point.basis.species.iter().enumerate() {
        let balance = point.balance(row);
        if point.is_present_phase(species) && balance.imbalance() > SATURATED {
            moles[species] = balance.left_over();
        }
    }
    if sizes.gas == Found::Nothing {
        moles[vat.problem.gases()].fill(0.0);
    }
    if sizes.liquor != Found::Size || sizes.gas == Found::NoBound || moles[vat.loan()] > 0.0 {
        return Ok(Ending::Dry { moles });
    }
    if !is_optimal(&point) {
        return Err(Unsolved::NoConvergence);
    }
    restore_traces(vat.problem, &mut moles);
    let solution = Solution {
        ph: -point.log_activities[vat.hydrogen_ion()] / LN_10,
        ionic_strength: point.liquor.ionic_strength,
        water_activity: point.log_activities[vat.water()].exp(),
        water_kilograms: moles[vat.water()] * WATER_KILOGRAMS_PER_MOLE,
    };
    Ok(Ending::Wet { moles, solution })
}

/// Whether all activities follow from one set of potentials, and no absent phase could lower G.
fn is_optimal(point: &Point<'_>) -> bool {
    let logs = &point.log_activities;
    let is_consistent =
        |species: usize| (point.basis.fresh_log_activity(species, logs) - logs[species]).abs() < OPTIMALITY;
    point.vat.problem.species().all(is_consistent) && point.vat.pure_phases().all(|phase| logs[phase] < OPTIMALITY)
}
