//! What a vessel holds at one moment of a run, and which reactions have had to wait for data.

use std::collections::BTreeMap;

use super::kinetics::Kinetics;
use super::network::{Network, NetworkReaction, NetworkTerm};
use super::partition::Partition;
use crate::core::chemistry::phases::span_of;
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::units::{Kelvin, Moles};
use crate::core::vessel::charge::Amount;
use crate::core::vessel::twins::stand_in;

/// An amount below this share of the most that there could be of its substance is a trace. A run may be wrong by so
/// much, and has nothing to say about it.
pub(super) const TRACE: f64 = 1e-7;

/// A reaction that had its reactants, while one of its terms had no data.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Pause {
    /// Its key.
    pub reaction: String,
    /// The term that had no data.
    pub record: Substance,
    /// The first temperature at which it was paused.
    pub at: Kelvin,
    pub is_too_hot: bool,
    pub lasts_to_end: bool,
}

pub(super) struct VesselContents<'a> {
    network: &'a Network<'a>,
    /// The moles of each substance.
    pub totals: Vec<f64>,
    /// For each substance, the moles of each of its records.
    by_record: Vec<Vec<f64>>,
    /// By the index of the reaction.
    pauses: BTreeMap<usize, Pause>,
}

impl<'a> VesselContents<'a> {
    pub fn new(network: &'a Network<'a>, charge: &[Amount]) -> Self {
        let mut by_record: Vec<_> = network.substances.iter().map(|records| vec![0.0; records.len()]).collect();
        for amount in charge.iter().filter(|amount| amount.is_present()) {
            let substance = network.index_of(&amount.substance);
            let slot = stand_in(&amount.substance, &network.stocks.counted.twins).slot();
            for (record, moles) in network.substances[substance].iter().zip(&mut by_record[substance]) {
                if record.slot() == slot {
                    *moles += amount.moles.get();
                }
            }
        }
        let totals = by_record.iter().map(|moles| moles.iter().sum()).collect();
        Self { network, totals, by_record, pauses: BTreeMap::new() }
    }

    /// The moles of gas of each substance.
    pub fn gases(&self) -> impl Iterator<Item = f64> {
        self.network.substances.iter().zip(&self.by_record).map(|(records, moles)| {
            let gas = records.iter().position(|record| record.phase() == Phase::Gas);
            gas.map_or(0.0, |position| moles[position])
        })
    }

    /// Brings the phases and the pauses up to date with the totals.
    pub fn settle(&mut self, kinetics: &Kinetics<'_>) {
        self.divide_among_phases(&kinetics.partition);
        self.note_pauses(kinetics);
    }

    fn divide_among_phases(&mut self, partition: &Partition) {
        let all_gas = partition.all_gas(&self.totals);
        for (substance, volatility) in partition.volatilities.iter().enumerate() {
            if volatility.is_frozen() {
                continue;
            }
            let total = self.totals[substance];
            let gas = volatility.gas_part(total, all_gas);
            let condensed = volatility.condensed.map(|condensed| condensed.slot);
            for (record, moles) in self.network.substances[substance].iter().zip(&mut self.by_record[substance]) {
                *moles = if record.phase() == Phase::Gas {
                    gas
                } else if Some(record.slot()) == condensed {
                    total - gas
                } else {
                    0.0
                };
            }
        }
    }

    fn note_pauses(&mut self, kinetics: &Kinetics<'_>) {
        for (index, reaction) in self.network.reactions.iter().enumerate() {
            let lacking = self.term_that_pauses(reaction, kinetics);
            if let Some(pause) = self.pauses.get_mut(&index) {
                pause.lasts_to_end = lacking.is_some();
            } else if let Some(position) = lacking {
                let pause = self.new_pause(reaction, position, kinetics.temperature);
                self.pauses.insert(index, pause);
            }
        }
    }

    /// The position of the first term that has no data, in a reaction that has its reactants.
    fn term_that_pauses(&self, reaction: &NetworkReaction<'_>, kinetics: &Kinetics<'_>) -> Option<usize> {
        let lacks_data =
            |term: &NetworkTerm| kinetics.partition.volatilities[term.substance].energy(term.form).is_none();
        let position = reaction.terms.iter().position(lacks_data)?;
        let is_ready = |term: &NetworkTerm| {
            term.is_product() || self.is_more_than_trace(term.substance, self.totals[term.substance])
        };
        if reaction.terms.iter().all(is_ready) { Some(position) } else { None }
    }

    fn new_pause(&self, reaction: &NetworkReaction<'_>, position: usize, at: Kelvin) -> Pause {
        let term = &reaction.terms[position];
        let data = span_of(&self.network.substances[term.substance], term.form.phase_filter());
        Pause {
            reaction: reaction.authored.key().to_owned(),
            record: term.named.clone(),
            at,
            is_too_hot: data.is_some_and(|data| at > data.low()),
            lasts_to_end: true,
        }
    }

    fn is_more_than_trace(&self, substance: usize, moles: f64) -> bool {
        moles > TRACE * self.network.scales[substance]
    }

    /// Sorted by id and phase.
    pub fn amounts(&self) -> Vec<Amount> {
        let mut amounts = Vec::new();
        for (records, by_record) in self.network.substances.iter().zip(&self.by_record) {
            for (record, &moles) in records.iter().zip(by_record) {
                if moles > 0.0 {
                    amounts.push(Amount::new(record, Moles(moles)));
                }
            }
        }
        amounts.sort_by_key(|amount| amount.substance.slot());
        amounts
    }

    /// The records that are present, but whose substances have no data.
    pub fn frozen(&self, partition: &Partition) -> Vec<Substance> {
        let mut frozen = Vec::new();
        for amount in self.amounts() {
            let substance = self.network.index_of(&amount.substance);
            if partition.volatilities[substance].is_frozen() && self.is_more_than_trace(substance, amount.moles.get()) {
                frozen.push(amount.substance);
            }
        }
        frozen
    }

    pub fn into_pauses(self) -> Vec<Pause> {
        self.pauses.into_values().collect()
    }
}
