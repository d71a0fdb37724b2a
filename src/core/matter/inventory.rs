//! What a player carries. Each operation changes it only after all that can fail has succeeded.

use super::assay::{Method, SampleId};
use super::batch::{Assayed, Batch, BatchError};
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

/// One bulk batch, and stacks of countable items.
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

    /// The truth about the carried matter. The player is shown [`Self::describe`] instead.
    pub fn bulk(&self) -> &Batch {
        &self.bulk
    }

    /// What the player is told about the carried matter, if there is any.
    pub fn describe(&self) -> Option<Description> {
        (!self.bulk.is_empty()).then(|| self.knowledge.describe(self.bulk.mass()))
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
        let dropped;
        (dropped, self.bulk) = self.bulk.split(mass)?;
        Ok(dropped)
    }

    fn take_all(&mut self) -> Batch {
        self.knowledge = Knowledge::Unassayed;
        std::mem::take(&mut self.bulk)
    }

    /// Assays a sample of the carried matter for `target`, and remembers the reading.
    pub fn assay(
        &mut self,
        target: &Substance,
        method: Method,
        mass: Grams,
        id: SampleId,
    ) -> Result<Assayed, BatchError> {
        let assayed = self.bulk.assay(target.id(), method, mass, id)?;
        (self.bulk, self.knowledge) =
            (assayed.remaining.clone(), Knowledge::from_reading(assayed.reading, target.name()));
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
    pub fn add_items(&mut self, rules: &impl StackRules, item: ItemId, mut count: u32) -> Result<(), StackError> {
        let max = rules.max_stack(item).ok_or(StackError::UnknownItem(item))?.get();
        let in_stacks: u64 = self
            .stacks
            .iter()
            .filter(|(own, _)| *own == item)
            .map(|(_, held)| u64::from(max.saturating_sub(*held)))
            .sum();
        let room = ((self.slots - self.stacks.len()) as u64).saturating_mul(max.into()).saturating_add(in_stacks);
        if u64::from(count) > room {
            return Err(StackError::NoRoom(room));
        }
        for (_, held) in self.stacks.iter_mut().filter(|(own, _)| *own == item) {
            let added = count.min(max.saturating_sub(*held));
            (*held, count) = (*held + added, count - added);
        }
        while count > 0 {
            self.stacks.push((item, count.min(max)));
            count -= count.min(max);
        }
        Ok(())
    }

    /// Removes all `count` items, or none. The last stacks go first.
    pub fn remove_items(&mut self, item: ItemId, mut count: u32) -> Result<(), StackError> {
        let held: u64 = self.stacks.iter().filter(|(own, _)| *own == item).map(|(_, held)| u64::from(*held)).sum();
        if u64::from(count) > held {
            return Err(StackError::NotEnough(held));
        }
        for (_, held) in self.stacks.iter_mut().rev().filter(|(own, _)| *own == item) {
            let taken = count.min(*held);
            (*held, count) = (*held - taken, count - taken);
        }
        self.stacks.retain(|(_, held)| *held > 0);
        Ok(())
    }
}
