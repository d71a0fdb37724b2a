//! The ids that an export defines. A definition may name one that stands later in the file.

use rustc_hash::FxHashSet;

use super::error::Damage;
use super::format::GameCatalogs;
use crate::core::chemistry::substance::SubstanceId;
use crate::core::matter::stacks::ItemId;
use crate::core::schema::kind::Kind;

/// What the export writes where a field names no definition.
pub(super) const NO_ID: u32 = 0;

pub(super) struct KnownIds(FxHashSet<(Kind, u32)>);

impl KnownIds {
    pub fn of(export: &GameCatalogs<'_>) -> Self {
        let mut ids = FxHashSet::default();
        ids.extend(export.blocks.iter().map(|block| (Kind::Block, u32::from(block.id))));
        ids.extend(export.items.iter().map(|item| (Kind::Item, item.id)));
        ids.extend(export.substances.iter().map(|record| (Kind::Substance, record.id)));
        ids.extend(export.reactions.iter().map(|reaction| (Kind::Reaction, reaction.id)));
        ids.extend(export.recipes.iter().map(|recipe| (Kind::Recipe, recipe.id)));
        Self(ids)
    }

    pub fn require(&self, kind: Kind, id: u32) -> Result<u32, Damage> {
        if self.0.contains(&(kind, id)) { Ok(id) } else { Err(Damage::UnknownId { kind, id }) }
    }

    pub fn item(&self, id: u32) -> Result<ItemId, Damage> {
        self.require(Kind::Item, id).map(ItemId)
    }

    pub fn substance(&self, id: u32) -> Result<SubstanceId, Damage> {
        self.require(Kind::Substance, id).map(SubstanceId)
    }
}
