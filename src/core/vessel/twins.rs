//! The substances as the solvers count them. Twin gases would mix with each other, and so shift every equilibrium.
//!
//! Substances whose gases are twins are one substance here, led by the one of lowest id. A live gas leads a deprecated
//! one. The order of the files has no say, so moving a definition changes no result.

use std::collections::BTreeMap;

use super::charge::Amount;
use super::elements::{ElementAmount, is_made_of};
use crate::core::chemistry::substance::{Phase, Substance, SubstanceId, SubstanceTable};
use crate::core::chemistry::twins::TwinIndex;

/// A record that takes no part under its own name.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct CountedTwin {
    pub record: Substance,
    pub counted_as: Substance,
}

impl std::fmt::Display for CountedTwin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "`{}` ({}) is counted as its twin `{}`",
            self.record.key(),
            self.record.phase(),
            self.counted_as.key()
        )
    }
}

/// The record that stands for `record` in a result.
pub(crate) fn stand_in<'a>(record: &'a Substance, twins: &'a [CountedTwin]) -> &'a Substance {
    match twins.binary_search_by_key(&record.slot(), |twin| twin.record.slot()) {
        Ok(position) => &twins[position].counted_as,
        Err(_) => record,
    }
}

/// `amounts` as a result would list them.
pub(crate) fn as_counted(amounts: &[Amount], twins: &[CountedTwin]) -> Vec<Amount> {
    amounts.iter().map(|amount| Amount::new(stand_in(&amount.substance, twins), amount.moles)).collect()
}

pub(super) struct CountedSubstances<'a> {
    table: &'a SubstanceTable,
    /// The leader of each substance that follows another.
    leaders: BTreeMap<SubstanceId, SubstanceId>,
    /// The records of each leader that has followers, and after them those which only a follower has.
    joined: BTreeMap<SubstanceId, Vec<Substance>>,
    /// Sorted by id and phase.
    pub twins: Vec<CountedTwin>,
}

impl<'a> CountedSubstances<'a> {
    /// Looks for twins only among the records that are made of `elements`.
    pub fn new(table: &'a SubstanceTable, elements: &[ElementAmount]) -> Self {
        let mut counted = Self { table, leaders: BTreeMap::new(), joined: BTreeMap::new(), twins: Vec::new() };
        let mut gases = Vec::new();
        for record in table.records() {
            if record.phase() == Phase::Gas && !record.is_declared_isomer() && is_made_of(record, elements) {
                gases.push(record);
            }
        }
        gases.sort_by_key(|gas| gas.is_deprecated());
        let mut index = TwinIndex::default();
        for gas in gases {
            if let Some(twin) = index.add(gas.as_twin_record(), gas.id()) {
                counted.join(gas.id(), counted.leader_of(twin));
            }
        }
        counted.twins.sort_by_key(|twin| twin.record.slot());
        counted
    }

    fn join(&mut self, follower: SubstanceId, leader: SubstanceId) {
        self.leaders.insert(follower, leader);
        let joined = self.joined.entry(leader).or_insert_with(|| self.table.phases(leader).to_vec());
        for record in self.table.phases(follower).iter().filter(|record| record.phase() != Phase::Aqueous) {
            let Some(first) = joined.iter_mut().find(|first| stands_for(first, record)) else {
                joined.push(record.clone());
                continue;
            };
            self.twins.push(CountedTwin { record: record.clone(), counted_as: first.clone() });
            // Counting a twin once must not lose the temperatures at which it alone has data.
            if !record.is_deprecated() {
                *first = first.continued_by(record);
            }
        }
    }

    /// The substance that `id` is counted with, which is mostly itself.
    pub fn leader_of(&self, id: SubstanceId) -> SubstanceId {
        self.leaders.get(&id).copied().unwrap_or(id)
    }

    /// The records that count for a leader. The first is its own.
    pub fn phases(&self, leader: SubstanceId) -> &[Substance] {
        match self.joined.get(&leader) {
            Some(joined) => joined,
            None => self.table.phases(leader),
        }
    }

    /// The records that count for each leader, in order of id.
    pub fn substances(&self) -> impl Iterator<Item = &[Substance]> {
        let leaders = self.table.substances().filter(|own| !self.leaders.contains_key(&own[0].id()));
        leaders.map(|own| self.joined.get(&own[0].id()).map_or(own, Vec::as_slice))
    }
}

/// Joined substances have one gas. Their solids and liquids may still differ, as two crystal forms do.
fn stands_for(first: &Substance, later: &Substance) -> bool {
    if later.phase() == Phase::Gas {
        return first.phase() == Phase::Gas;
    }
    let is_isomer = first.is_declared_isomer() || later.is_declared_isomer();
    !is_isomer && first.as_twin_record().is_twin_of(later.as_twin_record())
}
