//! The least Gibbs energy, by the method of element potentials.
//!
//! At equilibrium, each species' chemical potential is the sum of the potentials of its atoms. So the solver looks for
//! those few potentials, and not for the many amounts. For a fixed amount of gas that dual problem is concave, with one
//! bound for each solid or liquid: its activity is at most 1.
//!
//! 1. `basis` picks a basis of as many species as there are independent elements, and writes every species and the
//!    charge in terms of it. The potentials are held as the log activities of the basis.
//! 2. `ascent` climbs the dual for a fixed amount of gas, one basis species at a time (coordinate ascent). A solid or
//!    liquid that blocks a step enters the basis, as in the simplex method.
//! 3. `gas_search` repeats that until it has the amount of gas at which the mole fractions add up to 1.
//! 4. The result is checked against the conditions of a minimum, and the amounts are read off.
//!
//! The basis is kept on the most abundant species, so each step balances amounts of one size, and a trace is as exact
//! as a bulk phase.
//!
//! Source for the conditions that the potentials must meet, though not for this way of finding them: the page on
//! potentials and activities in the help of MALT's gem,
//! <https://www.kagaku.com/malt/help/gem_en/html/PotentialActivities.html>.

mod ascent;
pub(super) mod balance;
pub(super) mod basis;
mod gas_search;
pub(super) mod problem;
pub(super) mod size_bracket;
mod tableau;

use self::gas_search::{GasPhase, find_gas};
use self::problem::{Problem, Unsolved};
use self::tableau::Tableau;

/// How far a log activity may be above 0, and the sum of the mole fractions off 1, in a result that counts as a
/// minimum. It is far looser than the search, so it refuses a wrong basis and never mere rounding.
const OPTIMALITY: f64 = 1e-7;

/// The moles of each species.
pub(super) fn minimise(problem: &Problem<'_>) -> Result<Vec<f64>, Unsolved> {
    let mut tableau = Tableau::new(problem)?;
    let gas_phase = find_gas(&mut tableau)?;
    if !is_optimal(&tableau, gas_phase) {
        return Err(Unsolved::NoConvergence);
    }
    if gas_phase == GasPhase::Absent {
        tableau.gas_moles.fill(0.0);
    }
    let mut moles = tableau.gas_moles.clone();
    moles.resize(problem.species_count(), 0.0);
    for (row, &species) in tableau.basis.species.iter().enumerate() {
        if tableau.is_present_phase(species) {
            moles[species] = tableau.balance(row).left_over();
        }
    }
    Ok(moles)
}

/// Whether no absent phase could lower G, going by potentials worked out afresh from the basis alone.
fn is_optimal(tableau: &Tableau<'_>, gas_phase: GasPhase) -> bool {
    let problem = tableau.problem;
    let fresh_log_activity = |species| tableau.basis.fresh_log_activity(species, &tableau.log_activities);
    let are_phases_within_bounds = problem.condensed().all(|phase| fresh_log_activity(phase) < OPTIMALITY);
    let fractions: f64 = problem.gases().map(|gas| fresh_log_activity(gas).exp()).sum();
    let do_fractions_fit = match gas_phase {
        GasPhase::Present => fractions < 1.0 + OPTIMALITY && fractions > 1.0 - OPTIMALITY,
        GasPhase::Absent => fractions < 1.0 + OPTIMALITY,
    };
    are_phases_within_bounds && do_fractions_fit
}
