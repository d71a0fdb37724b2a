//! How each substance's total, in mol, divides between the gas and a condensed phase at one temperature.
//!
//! The division takes no time: a substance evaporates until it reaches its vapour pressure or runs out.

use super::network::{Network, TermForm};
use crate::core::chemistry::phases::least_gibbs;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceId};
use crate::core::chemistry::units::Kelvin;
use crate::core::vessel::energy::reduced_energy;
use crate::core::vessel::schedule::Bar;

/// The saturation of a substance that cannot condense. It is finite, so that it gives 0 when there is no gas.
const NEVER_SATURATED: f64 = 1e300;
/// The bound on the log of a saturation, which keeps that within an `f64`'s range.
const MOST_LOG_SATURATION: f64 = 600.0;

#[derive(Clone, Copy)]
pub(super) struct CondensedPhase {
    /// The record's id and phase. Where twins are joined, a substance may have two solids.
    pub slot: (SubstanceId, Phase),
    /// G/RT.
    energy: f64,
}

/// The phases that one substance can take at one temperature.
#[derive(Clone, Copy)]
pub(super) struct Volatility {
    /// Of the solid and the liquid that have data, the one of least G.
    pub condensed: Option<CondensedPhase>,
    /// G/RT of the gas at the vessel's pressure, if that has data.
    gas_energy: Option<f64>,
    /// The largest mole fraction that it can have in the gas.
    pub saturation: f64,
    /// For a substance with no data: the moles of it that were gas, and stay so.
    frozen_gas: f64,
}

impl Volatility {
    fn new(phases: &[Substance], temperature: Kelvin, pressure: Bar, gas_so_far: f64) -> Self {
        let condensed = least_gibbs(phases, temperature, Phase::is_condensed).map(|(record, state)| CondensedPhase {
            slot: record.slot(),
            energy: reduced_energy(&state, record.phase(), temperature, pressure),
        });
        let gas = least_gibbs(phases, temperature, |phase| phase == Phase::Gas);
        let gas_energy = gas.map(|(_, state)| reduced_energy(&state, Phase::Gas, temperature, pressure));
        let saturation = match (condensed, gas_energy) {
            (Some(condensed), Some(gas_energy)) => (condensed.energy - gas_energy).min(MOST_LOG_SATURATION).exp(),
            _ => NEVER_SATURATED,
        };
        let frozen_gas = if condensed.is_none() { gas_so_far } else { 0.0 };
        Self { condensed, gas_energy, saturation, frozen_gas }
    }

    /// G/RT, if there is data for this form.
    pub fn energy(&self, form: TermForm) -> Option<f64> {
        match form {
            TermForm::Gas => self.gas_energy,
            TermForm::Condensed => self.condensed.map(|condensed| condensed.energy),
        }
    }

    /// Whether no phase has data, so that the substance stays as it is.
    pub fn is_frozen(&self) -> bool {
        self.gas_energy.is_none() && self.condensed.is_none()
    }

    /// How much of `total` is gas, when the gas phase holds `all_gas` moles.
    pub fn gas_part(&self, total: f64, all_gas: f64) -> f64 {
        match (self.gas_energy, self.condensed) {
            (None, _) => self.frozen_gas,
            (Some(_), None) => total,
            (Some(_), Some(_)) => total.min(self.saturation * all_gas),
        }
    }

    /// G/RT of `total` moles, as far as there is data for them.
    fn energy_of(&self, total: f64, all_gas: f64) -> f64 {
        let gas_part = self.gas_part(total, all_gas);
        let mut energy = 0.0;
        if let Some(gas_energy) = self.gas_energy
            && gas_part > 0.0
        {
            let mole_fraction = gas_part / all_gas;
            energy += gas_part * (gas_energy + mole_fraction.ln());
        }
        if let Some(condensed) = self.condensed {
            energy += (total - gas_part) * condensed.energy;
        }
        energy
    }
}

pub(super) struct Partition {
    /// One for each substance.
    pub volatilities: Vec<Volatility>,
}

impl Partition {
    /// `gas_so_far` is each substance's moles of gas, which one that has no data keeps.
    pub fn new(
        network: &Network<'_>,
        temperature: Kelvin,
        pressure: Bar,
        gas_so_far: impl Iterator<Item = f64>,
    ) -> Self {
        let mut volatilities = Vec::with_capacity(network.substances.len());
        for (phases, gas) in network.substances.iter().zip(gas_so_far) {
            volatilities.push(Volatility::new(phases, temperature, pressure, gas));
        }
        Self { volatilities }
    }

    /// The moles of gas. It starts from all that could evaporate, and condenses what is above saturation until
    /// nothing more does.
    pub fn all_gas(&self, totals: &[f64]) -> f64 {
        let mut all_gas = f64::INFINITY;
        loop {
            let mut unsaturated_moles = 0.0;
            let mut saturated_fraction = 0.0;
            for (volatility, &total) in self.volatilities.iter().zip(totals) {
                if volatility.gas_energy.is_none() {
                    unsaturated_moles += volatility.frozen_gas;
                } else if volatility.saturation < 1.0 && total > volatility.saturation * all_gas {
                    saturated_fraction += volatility.saturation;
                } else {
                    unsaturated_moles += total;
                }
            }
            let next = if unsaturated_moles > 0.0 { unsaturated_moles / (1.0 - saturated_fraction) } else { 0.0 };
            let has_shrunk = (0.0..all_gas).contains(&next);
            if !has_shrunk {
                return all_gas;
            }
            all_gas = next;
        }
    }

    /// The total G/RT of all that has data.
    pub fn energy(&self, totals: &[f64]) -> f64 {
        let all_gas = self.all_gas(totals);
        self.volatilities.iter().zip(totals).map(|(volatility, &total)| volatility.energy_of(total, all_gas)).sum()
    }
}
