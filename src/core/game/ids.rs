//! The ids that an export defines. A definition may name one that stands later in the file.

use rustc_hash::{FxHashMap, FxHashSet};

use super::error::Damage;
use super::format::GameCatalogs;
use crate::core::chemistry::substance::{Phase, Substance, SubstanceId, SubstanceTable};
use crate::core::matter::stacks::ItemId;
use crate::core::schema::kind::Kind;
use crate::core::vessel::charge::ChargeError;

/// What the export writes where a field names no definition.
pub(super) const NO_ID: u32 = 0;

/// Those of each kind, in the order of [`Kind::ALL`].
#[derive(Default)]
pub(super) struct KnownIds([FxHashSet<u32>; Kind::ALL.len()]);

impl KnownIds {
    pub fn of(export: &GameCatalogs<'_>) -> Self {
        let mut ids = Self::default();
        ids.0[Kind::Block as usize].extend(export.blocks.iter().map(|block| u32::from(block.id)));
        ids.0[Kind::Item as usize].extend(export.items.iter().map(|item| item.id));
        ids.0[Kind::Substance as usize].extend(export.substances.iter().map(|record| record.id));
        ids.0[Kind::Reaction as usize].extend(export.reactions.iter().map(|reaction| reaction.id));
        ids.0[Kind::Recipe as usize].extend(export.recipes.iter().map(|recipe| recipe.id));
        ids
    }

    pub fn require(&self, kind: Kind, id: u32) -> Result<u32, Damage> {
        if self.0[kind as usize].contains(&id) { Ok(id) } else { Err(Damage::UnknownId { kind, id }) }
    }

    pub fn item(&self, id: u32) -> Result<ItemId, Damage> {
        self.require(Kind::Item, id).map(ItemId)
    }

    pub fn substance(&self, id: u32) -> Result<SubstanceId, Damage> {
        self.require(Kind::Substance, id).map(SubstanceId)
    }
}

/// Every component and term names a record, and the table's own search follows a pointer at each step.
pub(super) struct RecordsBySlot<'a>(FxHashMap<(SubstanceId, Phase), &'a Substance>);

impl<'a> RecordsBySlot<'a> {
    pub fn of(table: &'a SubstanceTable) -> Self {
        Self(table.records().iter().map(|record| (record.slot(), record)).collect())
    }

    pub fn require(&self, id: u32, phase: Phase) -> Result<Substance, Damage> {
        match self.0.get(&(SubstanceId(id), phase)) {
            Some(&record) => Ok(record.clone()),
            None => Err(Damage::UnknownRecord(ChargeError::UnknownRecord(SubstanceId(id), phase))),
        }
    }
}
