//! What a player carries. Each operation changes it only after all that can fail has succeeded.

use super::assay::{Method, SampleId};
use super::batch::{Assayed, Batch, BatchError};
use super::instruments::Instruments;
use super::narrator::{Description, Knowledge};
use super::stacks::{ItemId, StackRules};
use crate::core::chemistry::substance::{Phase, Substance, SubstanceTable};
use crate::core::chemistry::units::Grams;
use crate::core::vessel::charge::Vessel;

/// Why the stacks were left as they were.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StackError {
    /// The rules do not know this item.
    #[error("there is no item with id {}", .0.0)]
    UnknownItem(ItemId),
    /// There is room for only this many.
    #[error("there is room for only {0}")]
    NoRoom(u64),
    /// Only this many are held.
    #[error("only {0} are held")]
    NotEnough(u64),
}

/// One bulk batch, and stacks of countable items. serde saves and restores it, with what was measured.
#[derive(Debug, Clone, PartialEq)]
pub struct Inventory {
    bulk: Batch,
    knowledge: Knowledge,
    stacks: Vec<(ItemId, u32)>,
    slots: usize,
}

impl Inventory {
    /// Empty hands, with room for this many stacks.
    pub fn new(slots: usize) -> Self {
        Self { bulk: Batch::default(), knowledge: Knowledge::Unassayed, stacks: Vec::new(), slots }
    }

    /// `None` if the stacks do not fit in the slots, or one is empty.
    pub(super) fn holding(slots: usize, stacks: Vec<(ItemId, u32)>, bulk: Batch, knowledge: Knowledge) -> Option<Self> {
        let is_valid = stacks.len() <= slots && stacks.iter().all(|&(_, count)| count > 0);
        if is_valid { Some(Self { bulk, knowledge, stacks, slots }) } else { None }
    }

    /// How many stacks it has room for.
    pub fn slots(&self) -> usize {
        self.slots
    }

    /// What the player has found out about the carried matter.
    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    /// The truth about the carried matter. The player is shown [`Self::describe`] instead.
    pub fn bulk(&self) -> &Batch {
        &self.bulk
    }

    /// What the player is told about the carried matter, if there is any.
    pub fn describe(&self) -> Option<Description> {
        if self.bulk.is_empty() {
            return None;
        }
        Some(self.knowledge.describe(self.bulk.mass()))
    }

    /// Merges `batch` into the carried matter, which makes any reading out of date.
    pub fn pick_up(&mut self, batch: &Batch) -> Result<(), BatchError> {
        self.bulk = self.bulk.merged(batch)?;
        if !batch.is_empty() && self.knowledge != Knowledge::Unassayed {
            self.knowledge = Knowledge::OutOfDate;
        }
        Ok(())
    }

    /// Takes out some or all of the carried matter, for the world to hold. A reading still holds for the rest.
    pub fn drop_mass(&mut self, mass: Grams) -> Result<Batch, BatchError> {
        if mass == self.bulk.mass() && !self.bulk.is_empty() {
            return Ok(self.take_all());
        }
        let (dropped, rest) = self.bulk.split(mass)?;
        self.bulk = rest;
        Ok(dropped)
    }

    fn take_all(&mut self) -> Batch {
        self.knowledge = Knowledge::Unassayed;
        std::mem::take(&mut self.bulk)
    }

    /// [`Self::assay_with`] the default instruments.
    pub fn assay(
        &mut self,
        target: &Substance,
        method: Method,
        mass: Grams,
        id: SampleId,
    ) -> Result<Assayed, BatchError> {
        self.assay_with(&Instruments::default(), target, method, mass, id)
    }

    /// Assays a sample of the carried matter for `target`, and remembers the reading.
    pub fn assay_with(
        &mut self,
        instruments: &Instruments,
        target: &Substance,
        method: Method,
        mass: Grams,
        id: SampleId,
    ) -> Result<Assayed, BatchError> {
        let assayed = self.bulk.assay_with(instruments, target.id(), method, mass, id)?;
        self.bulk = assayed.remaining.clone();
        self.knowledge = Knowledge::from_reading(assayed.reading, target.name());
        Ok(assayed)
    }

    /// Moves all the carried matter into `vessel`, or none of it.
    pub fn charge(&mut self, substances: &SubstanceTable, phase: Phase, vessel: &mut Vessel) -> Result<(), BatchError> {
        self.bulk.charge(substances, phase, vessel)?;
        self.take_all();
        Ok(())
    }

    /// Each stack's item and count.
    pub fn stacks(&self) -> &[(ItemId, u32)] {
        &self.stacks
    }

    /// Adds all `count` items, or none. Stacks that have room are filled first.
    pub fn add_items(&mut self, rules: &impl StackRules, item: ItemId, count: u32) -> Result<(), StackError> {
        let max_stack = rules.max_stack(item).ok_or(StackError::UnknownItem(item))?.get();
        let room = self.room_for(item, max_stack);
        if u64::from(count) > room {
            return Err(StackError::NoRoom(room));
        }
        let mut left = count;
        for held in self.counts_mut(item) {
            let added = left.min(max_stack.saturating_sub(*held));
            *held += added;
            left -= added;
        }
        while left > 0 {
            let added = left.min(max_stack);
            self.stacks.push((item, added));
            left -= added;
        }
        Ok(())
    }

    /// Removes all `count` items, or none. The last stacks go first.
    pub fn remove_items(&mut self, item: ItemId, count: u32) -> Result<(), StackError> {
        let held_in_all: u64 = self.counts(item).map(u64::from).sum();
        if u64::from(count) > held_in_all {
            return Err(StackError::NotEnough(held_in_all));
        }
        let mut left = count;
        for held in self.counts_mut(item).rev() {
            let taken = left.min(*held);
            *held -= taken;
            left -= taken;
        }
        self.stacks.retain(|(_, held)| *held > 0);
        Ok(())
    }

    fn room_for(&self, item: ItemId, max_stack: u32) -> u64 {
        // A stack that was filled under other rules may be over the limit.
        let in_stacks: u64 = self.counts(item).map(|held| u64::from(max_stack.saturating_sub(held))).sum();
        let free_slots = (self.slots - self.stacks.len()) as u64;
        let in_free_slots = free_slots.saturating_mul(max_stack.into());
        in_free_slots.saturating_add(in_stacks)
    }

    /// How many each stack of `item` holds.
    fn counts(&self, item: ItemId) -> impl Iterator<Item = u32> {
        self.stacks.iter().filter(move |(stacked, _)| *stacked == item).map(|(_, held)| *held)
    }

    fn counts_mut(&mut self, item: ItemId) -> impl DoubleEndedIterator<Item = &mut u32> {
        self.stacks.iter_mut().filter(move |(stacked, _)| *stacked == item).map(|(_, held)| held)
    }
}

#[cfg(all(test, feature = "authoring"))]
mod tests {
    use super::*;
    use crate::tests::fixture::STARTER;

    #[test]
    fn stacks_keep_to_the_catalog_s_limits() {
        let rules = STARTER.items().unwrap();
        let stone = ItemId(1);
        let mut inventory = Inventory::new(2);
        inventory.add_items(rules, stone, 70).unwrap();
        assert_eq!(inventory.add_items(rules, stone, 59), Err(StackError::NoRoom(58)));
        assert_eq!(inventory.remove_items(stone, 71), Err(StackError::NotEnough(70)));
        assert_eq!(inventory.stacks(), [(stone, 64), (stone, 6)]);
        inventory.remove_items(stone, 7).unwrap();
        assert_eq!(inventory.stacks(), [(stone, 63)]);
    }
}
