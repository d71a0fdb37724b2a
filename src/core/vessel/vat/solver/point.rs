//! One set of potentials, with the amounts in the gas and the liquor that follow from it.

use super::davies::{Liquor, WATER_KILOGRAMS_PER_MOLE};
use super::problem::VatProblem;
use super::start::starting_log_activities;
use crate::core::vessel::potentials::balance::RowBalance;
use crate::core::vessel::potentials::basis::Basis;
use crate::core::vessel::potentials::problem::{NEGLIGIBLE, Unsolved};

/// The bounds on the log of an activity. Inside them an `f64` holds it, with room for its factors and for sums.
const LEAST_LOG: f64 = -700.0;
const MOST_LOG: f64 = 500.0;
/// No amount is less, so that one which underflows still has a log.
const LEAST_MOLES: f64 = 1e-300;
/// How many times a species must outweigh a basis species to take its row, so that two do not swap for ever.
const REBASE_MARGIN: f64 = 1.6;
/// The most that one step should add to a molality, in mol/kg. The water, and so all the liquor, grows as the
/// exponential of the molalities.
const MOLALITY_STEP: f64 = 20.0;
/// The most that one step may take the log activity of water beyond what the solutes give it.
const WATER_STEP: f64 = 2.0;

pub(super) struct Point<'a> {
    pub vat: &'a VatProblem<'a>,
    pub basis: Basis<'a>,
    /// Of each species. A gas's activity is its mole fraction, and a solute's is γ·m.
    pub log_activities: Vec<f64>,
    /// Of each gas, the water and each solute.
    activities: Vec<f64>,
    /// Of the same.
    pub moles: Vec<f64>,
    pub liquor: Liquor,
    /// The moles of gas that are assumed.
    pub gas_size: f64,
    /// The moles of liquid water that are assumed.
    pub water_size: f64,
    /// The log of the moles of water over those that are assumed. It is 0 when the water has the activity that the
    /// solutes give it.
    pub water_excess: f64,
}

pub(super) struct AllowedStep {
    pub length: f64,
    /// The pure phase that has activity 1 at the step's end.
    pub blocked_by: Option<usize>,
}

impl<'a> Point<'a> {
    /// Its sizes are still to be set.
    pub fn new(vat: &'a VatProblem<'a>) -> Result<Self, Unsolved> {
        let log_activities = starting_log_activities(vat);
        Ok(Self {
            vat,
            basis: Basis::new(vat.problem, &log_activities)?,
            activities: log_activities[..vat.mixed_count()].iter().map(|&log| bounded_exp(log)).collect(),
            log_activities,
            moles: vec![0.0; vat.mixed_count()],
            liquor: Liquor::new(&vat.charges()[vat.solutes()], vat.temperature),
            gas_size: 0.0,
            water_size: 0.0,
            water_excess: 0.0,
        })
    }

    /// Works out the amounts again, after a change of the potentials or the sizes.
    pub fn refresh(&mut self) {
        let water = self.vat.water();
        let solutes = self.vat.solutes();
        for gas in self.vat.problem.gases() {
            self.moles[gas] = (self.gas_size * self.activities[gas]).max(LEAST_MOLES);
        }
        self.liquor.take_activities(&self.activities[solutes.clone()]);
        self.water_excess = self.log_activities[water] - self.liquor.log_water_activity();
        self.moles[water] = (self.water_size * bounded_exp(self.water_excess)).max(LEAST_MOLES);
        let kilograms = self.water_kilograms();
        for (solute, per_activity) in solutes.zip(self.liquor.molalities_per_activity()) {
            self.moles[solute] = (kilograms * (per_activity * self.activities[solute])).max(LEAST_MOLES);
        }
    }

    pub fn water_kilograms(&self) -> f64 {
        self.moles[self.vat.water()] * WATER_KILOGRAMS_PER_MOLE
    }

    /// The log of the sum of the gas's mole fractions. It is above 0 when there is more gas than was assumed.
    pub fn gas_excess(&self) -> f64 {
        let fractions: f64 = self.activities[self.vat.problem.gases()].iter().sum();
        (fractions + self.vat.inert_gas / self.gas_size).max(LEAST_MOLES).ln()
    }

    /// Whether this is a pure phase with activity 1.
    pub fn is_present_phase(&self, species: usize) -> bool {
        species >= self.vat.mixed_count() && self.log_activities[species] >= 0.0
    }

    pub fn is_held_by_phase(&self, row: usize) -> bool {
        self.is_present_phase(self.basis.species[row])
    }

    pub fn balance(&self, row: usize) -> RowBalance {
        RowBalance::new(self.basis.stock[row], &self.basis.rows[row], &self.moles)
    }

    /// Whether a row's amounts are too small to bear on any element, on the gas or on the pH.
    pub fn is_negligible(&self, balance: &RowBalance) -> bool {
        let smallest_that_matters = self.vat.problem.rarest_element.min(self.gas_size).min(self.water_size);
        balance.turnover() <= NEGLIGIBLE * 1e-2 * smallest_that_matters
    }

    /// Gives a row to the most abundant species of the mixtures that could stand in it, and says whether it changed.
    pub fn rebase(&mut self, row: usize) -> bool {
        let holder = self.basis.species[row];
        let mut most = self.moles.get(holder).map_or(0.0, |moles| moles * REBASE_MARGIN);
        let mut successor = None;
        for (species, (&share, &moles)) in self.basis.rows[row].iter().zip(&self.moles).enumerate() {
            if share != 0.0 && moles > most {
                most = moles;
                successor = Some(species);
            }
        }
        if let Some(species) = successor {
            self.basis.pivot(row, species);
        }
        successor.is_some()
    }

    /// Cuts a step short where the liquor would grow too fast, or at the first pure phase that it would take above
    /// activity 1. `rises` has the change in each species' log activity for a step of length 1.
    pub fn allowed_step(&self, rises: &[f64], wanted: f64) -> AllowedStep {
        let mut length = wanted;
        let water_rise = rises[self.vat.water()];
        if water_rise > 0.0 {
            length = length.min((WATER_STEP - self.water_excess.min(0.0)) / water_rise);
        }
        let most_added = MOLALITY_STEP * self.water_kilograms();
        for solute in self.vat.solutes() {
            let rise = rises[solute];
            let most_growth = most_added / self.moles[solute];
            let is_clearly_within = length * rise < most_growth.min(1.0) / 2.0;
            if rise > 0.0 && !is_clearly_within {
                length = length.min(most_growth.ln_1p() / rise);
            }
        }

        let mut allowed = AllowedStep { length, blocked_by: None };
        for phase in self.vat.pure_phases() {
            let rise = rises[phase];
            let headroom = -self.log_activities[phase];
            if rise > 0.0 && headroom < allowed.length * rise {
                allowed = AllowedStep { length: (headroom / rise).max(0.0), blocked_by: Some(phase) };
            }
        }
        allowed
    }

    pub fn advance(&mut self, rises: &[f64], length: f64) {
        for (species, &rise) in rises.iter().enumerate() {
            if rise == 0.0 {
                continue;
            }
            self.log_activities[species] += rise * length;
            if let Some(activity) = self.activities.get_mut(species) {
                *activity = bounded_exp(self.log_activities[species]);
            }
        }
        self.refresh();
    }

    /// Gives a row to a pure phase that has reached activity 1.
    pub fn admit(&mut self, row: usize, phase: usize) {
        self.log_activities[phase] = 0.0;
        self.basis.pivot(row, phase);
    }
}

fn bounded_exp(log: f64) -> f64 {
    log.clamp(LEAST_LOG, MOST_LOG).exp()
}
