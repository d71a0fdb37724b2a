//! The rates of a network's reactions at one temperature.
//!
//! A reaction's rate is k × Π (reactant moles ^ order) × (1 − Q/K), with each term's moles in the phase that it names.
//! By fractions those moles are divided by all the moles charged, and the rate is multiplied by them.

use std::cell::Cell;

use super::network::{Network, NetworkReaction, NetworkTerm, TermForm};
use super::partition::Partition;
use crate::core::chemistry::units::Kelvin;

/// The bound on ln(Q/K) past equilibrium, which keeps a rate finite where Q is not.
const MOST_LOG_RATIO: f64 = 1e3;

#[derive(Clone, Copy)]
struct Constants {
    rate_constant: f64,
    /// ΔG/RT between the pure terms, which is −ln K.
    energy_change: f64,
}

impl Constants {
    /// `None` while a term has no data.
    fn new(reaction: &NetworkReaction<'_>, partition: &Partition, temperature: Kelvin) -> Option<Self> {
        let mut energy_change = 0.0;
        for term in &reaction.terms {
            energy_change += term.coefficient * partition.volatilities[term.substance].energy(term.form)?;
        }
        let rate_constant = reaction.authored.arrhenius().rate_constant(temperature);
        Some(Self { rate_constant, energy_change })
    }
}

pub(super) struct Kinetics<'a> {
    pub network: &'a Network<'a>,
    pub temperature: Kelvin,
    pub partition: Partition,
    /// One for each reaction.
    constants: Vec<Option<Constants>>,
    evaluations: Cell<u64>,
}

impl<'a> Kinetics<'a> {
    /// `partition` is the one at `temperature`.
    pub fn new(network: &'a Network<'a>, temperature: Kelvin, partition: Partition) -> Self {
        let constants_of = |reaction| Constants::new(reaction, &partition, temperature);
        let constants = network.reactions.iter().map(constants_of).collect();
        Self { network, temperature, partition, constants, evaluations: Cell::new(0) }
    }

    /// How many rates have been asked for.
    pub fn evaluations(&self) -> u64 {
        self.evaluations.get()
    }

    /// In mol/s. Past equilibrium it is negative, which gives a root finder a slope where the true rate is 0.
    pub fn signed_rate(&self, reaction: usize, totals: &[f64]) -> f64 {
        self.evaluations.set(self.evaluations.get() + 1);
        let Some(constants) = self.constants[reaction] else { return 0.0 };
        let terms = &self.network.reactions[reaction].terms;
        let all_gas = self.partition.all_gas(totals);
        let basis = self.network.basis;
        let mut forward_rate = constants.rate_constant;
        let mut log_ratio = constants.energy_change;
        for term in terms {
            let volatility = &self.partition.volatilities[term.substance];
            let total = totals[term.substance];
            let gas_part = volatility.gas_part(total, all_gas);
            if !term.is_product() {
                let moles = match term.form {
                    TermForm::Gas => gas_part,
                    TermForm::Condensed => total - gas_part,
                };
                if moles <= 0.0 {
                    return 0.0;
                }
                let amount = moles / basis;
                forward_rate *= if term.order == 1.0 { amount } else { amount.powf(term.order) };
            }
            if term.form == TermForm::Gas {
                let mole_fraction = if all_gas > 0.0 {
                    gas_part / all_gas
                } else {
                    share_of_own_gas(term, terms).min(volatility.saturation)
                };
                log_ratio += term.coefficient * mole_fraction.ln();
            }
        }
        basis * forward_rate * driving_force(log_ratio)
    }
}

/// A gas's mole fraction in the gas that its reaction alone would make.
fn share_of_own_gas(term: &NetworkTerm, terms: &[NetworkTerm]) -> f64 {
    let gases = terms.iter().filter(|other| other.form == TermForm::Gas);
    let own_gas: f64 = gases.map(|gas| gas.coefficient).sum();
    term.coefficient / own_gas
}

/// 1 − Q/K, from ln(Q/K). Past equilibrium it goes on as −ln(Q/K), which joins it smoothly and grows more slowly.
fn driving_force(log_ratio: f64) -> f64 {
    if log_ratio < 0.0 { -log_ratio.exp_m1() } else { -log_ratio.min(MOST_LOG_RATIO) }
}
