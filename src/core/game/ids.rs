//! The ids that an export defines. A definition may name one that stands later in the file.

use super::error::Damage;
use super::format::GameCatalogs;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceId, SubstanceTable};
use crate::core::matter::stacks::ItemId;
use crate::core::schema::kind::Kind;
use crate::core::vessel::charge::ChargeError;

/// What the export writes where a field names no definition.
pub(super) const NO_ID: u32 = 0;

/// Each id once, in rising order.
#[derive(Default)]
struct SortedIds(Vec<u32>);

impl SortedIds {
    fn of(ids: impl Iterator<Item = u32>) -> Self {
        let mut ids: Vec<_> = ids.collect();
        ids.sort_unstable();
        ids.dedup();
        Self(ids)
    }

    /// Ids are given out one after another, so most lie just where a list without gaps would have them.
    fn place_of(&self, id: u32) -> Option<usize> {
        let place_without_gaps = id.checked_sub(*self.0.first()?)? as usize;
        if self.0.get(place_without_gaps) == Some(&id) {
            return Some(place_without_gaps);
        }
        self.0.binary_search(&id).ok()
    }
}

/// Those of each kind, in the order of [`Kind::ALL`].
#[derive(Default)]
pub(super) struct KnownIds([SortedIds; Kind::ALL.len()]);

impl KnownIds {
    pub fn of(export: &GameCatalogs) -> Self {
        let mut ids = Self::default();
        ids.0[Kind::Block as usize] = SortedIds::of(export.blocks.iter().map(|block| u32::from(block.id)));
        ids.0[Kind::Item as usize] = SortedIds::of(export.items.iter().map(|item| item.id));
        ids.0[Kind::Substance as usize] = SortedIds::of(export.substances.iter().map(|record| record.id));
        ids.0[Kind::Reaction as usize] = SortedIds::of(export.reactions.iter().map(|reaction| reaction.id));
        ids.0[Kind::Recipe as usize] = SortedIds::of(export.recipes.iter().map(|recipe| recipe.id));
        ids
    }

    pub fn require(&self, kind: Kind, id: u32) -> Result<u32, Damage> {
        if self.0[kind as usize].place_of(id).is_some() { Ok(id) } else { Err(Damage::UnknownId { kind, id }) }
    }

    pub fn item(&self, id: u32) -> Result<ItemId, Damage> {
        self.require(Kind::Item, id).map(ItemId)
    }

    pub fn substance(&self, id: u32) -> Result<SubstanceId, Damage> {
        self.require(Kind::Substance, id).map(SubstanceId)
    }
}

/// Every component and term names a record, and the table's own search follows a pointer at each step.
pub(super) struct RecordsBySlot<'a> {
    ids: SortedIds,
    /// The records of each of `ids`.
    phases: Vec<&'a [Substance]>,
}

impl<'a> RecordsBySlot<'a> {
    pub fn of(table: &'a SubstanceTable) -> Self {
        let phases: Vec<_> = table.substances().collect();
        Self { ids: SortedIds::of(phases.iter().map(|records| records[0].id().0)), phases }
    }

    pub fn require(&self, id: u32, phase: Phase) -> Result<Substance, Damage> {
        let records = self.ids.place_of(id).map_or(&[][..], |place| self.phases[place]);
        match records.iter().find(|record| record.phase() == phase) {
            Some(record) => Ok(record.clone()),
            None => Err(Damage::UnknownRecord(ChargeError::UnknownRecord(SubstanceId(id), phase))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_found_before_and_after_a_gap() {
        let ids = SortedIds::of([9, 3, 4, 4, u32::MAX, 6].into_iter());
        assert_eq!([3, 4, 6, 9, u32::MAX].map(|id| ids.place_of(id)), [0, 1, 2, 3, 4].map(Some));
        assert_eq!([0, 5, 7, 10].map(|id| ids.place_of(id)), [None; 4]);
        assert_eq!(SortedIds::default().place_of(1), None);
    }
}
