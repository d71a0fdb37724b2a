//! One set of potentials in a dry vessel, with the amounts of gas that follow from it.

use super::balance::RowBalance;
use super::basis::Basis;
use super::problem::{Problem, Unsolved};

/// The bounds on the log of a gas's moles. Inside them an `f64` holds the moles, with room above for their sums.
const LEAST_LOG_MOLES: f64 = -700.0;
const MOST_LOG_MOLES: f64 = 600.0;
/// How far the first potential is below that at which some species has activity 1, in RT for each atom.
const STARTING_MARGIN: f64 = 1.0;

pub(super) struct Tableau<'a> {
    pub problem: &'a Problem<'a>,
    pub basis: Basis<'a>,
    /// Of each species. A gas's activity is its mole fraction.
    pub log_activities: Vec<f64>,
    /// The log of the moles of gas that are assumed.
    pub log_gas: f64,
    pub gas_moles: Vec<f64>,
}

impl<'a> Tableau<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Result<Self, Unsolved> {
        let log_activities = starting_log_activities(problem);
        let basis = Basis::new(problem, &log_activities)?;
        Ok(Self { problem, basis, log_activities, log_gas: 0.0, gas_moles: vec![0.0; problem.gas_count] })
    }

    pub fn balance(&self, row: usize) -> RowBalance {
        RowBalance::new(self.basis.stock[row], &self.basis.rows[row], &self.gas_moles)
    }

    pub fn set_log_gas(&mut self, log_gas: f64) {
        self.log_gas = log_gas;
        for gas in self.problem.gases() {
            self.refresh_moles(gas);
        }
    }

    /// Changes the log activity of a row's basis species, and with it those of the species that contain it.
    pub fn shift(&mut self, row: usize, change: f64) {
        for species in self.problem.species() {
            let share = self.basis.rows[row][species];
            if share == 0.0 {
                continue;
            }
            self.log_activities[species] += share * change;
            if self.problem.is_gas(species) {
                self.refresh_moles(species);
            }
        }
    }

    fn refresh_moles(&mut self, gas: usize) {
        let log_moles = self.log_activities[gas] + self.log_gas;
        self.gas_moles[gas] = log_moles.clamp(LEAST_LOG_MOLES, MOST_LOG_MOLES).exp();
    }

    /// Whether this is a solid or a liquid with activity 1.
    pub fn is_present_phase(&self, species: usize) -> bool {
        !self.problem.is_gas(species) && self.log_activities[species] >= 0.0
    }

    /// The log of the sum of the mole fractions. It is above 0 when there is more gas than was assumed.
    pub fn excess(&self) -> f64 {
        let gas: f64 = self.gas_moles.iter().sum();
        gas.ln() - self.log_gas
    }
}

/// They follow from one potential for all elements, low enough that no activity is above 1.
fn starting_log_activities(problem: &Problem<'_>) -> Vec<f64> {
    let width = problem.column_count();
    let element_rows = &problem.matrix[..problem.matrix.len() - width];
    let atom_count = |species: usize| element_rows.chunks(width).map(|row| row[species]).sum::<f64>();
    let atom_counts: Vec<f64> = problem.species().map(atom_count).collect();
    let mut least_energy_per_atom = f64::INFINITY;
    for (energy, atoms) in problem.energies.iter().zip(&atom_counts) {
        least_energy_per_atom = least_energy_per_atom.min(energy / atoms);
    }
    let potential = least_energy_per_atom - STARTING_MARGIN;
    problem.energies.iter().zip(&atom_counts).map(|(energy, atoms)| atoms * potential - energy).collect()
}
