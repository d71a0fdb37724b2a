//! Rules about the block that an item places.

use rustc_hash::FxHashMap;

use crate::core::index::catalog_index::CatalogIndex;
use crate::core::index::definition::Definition;
use crate::core::kinds::item::{ItemDef, places_path};
use crate::core::matter::composition::Role;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind::{Block, Item};
use crate::core::schema::rule::{RuleInfo, error, warning};
use crate::core::text::phrase::quoted;

pub(super) static RULES: &[&RuleInfo] = &[&BLOCK_PLACED_TWICE, &STACKING_ORE];

static BLOCK_PLACED_TWICE: RuleInfo = error(
    "block-placed-twice",
    "Two items place the same block. Breaking a block gives back the item that places it, so the game could not tell \
     which to give. Make one of them place something else, or deprecate it.",
)
.shown_by(
    Item,
    r#"Item(id: 900, key: "old_stone", name: "Old Stone", max_stack: 64, places: "stone"«¦, deprecated: true»),"#,
);

static STACKING_ORE: RuleInfo = warning(
    "stacking-ore",
    "This item places an ore, and can be stacked. A stack only counts its items, so each block's grade would be lost. \
     Ore is meant to be carried by weight, as bulk matter. Remove the item, or set its stack size to 1.",
)
.shown_by(Item, r#"Item(id: 900, key: "specimen", name: "Specimen", max_stack: «64¦1», places: "malachite_ore"),"#);

/// For each live item that places the block of an earlier one, the index of the first, by its own index.
pub(super) type EarlierPlacers = FxHashMap<u32, u32>;

pub(super) fn earlier_placers<'a>(items: impl Iterator<Item = Definition<'a>>) -> EarlierPlacers {
    let mut first_by_block = FxHashMap::<&str, u32>::default();
    let mut earlier = EarlierPlacers::default();
    for item in items.filter(|item| !item.is_deprecated) {
        let Some(ItemDef { places: Some(block), .. }) = item.entry.as_item() else { continue };
        let first = *first_by_block.entry(block).or_insert(item.at.index);
        if first != item.at.index {
            earlier.insert(item.at.index, first);
        }
    }
    earlier
}

pub(super) fn check(
    own: Definition<'_>,
    item: &ItemDef,
    index: &CatalogIndex,
    earlier_placers: &EarlierPlacers,
    diagnostics: &mut Diagnostics,
) {
    let Some(key) = &item.places else { return };
    let Some(block) = index.definitions(Block).find(key, None) else { return };
    if let Some(&first) = earlier_placers.get(&own.at.index) {
        let first = index.definitions(Item).get(first);
        let message = format!(
            "{} places the block {}, which the item {} already does",
            quoted(own.key()),
            quoted(key),
            quoted(first.key())
        );
        let diagnostic = diagnostics.add(&BLOCK_PLACED_TWICE, places_path(), message);
        diagnostic.related(first.at, places_path(), "it is first placed here");
    }
    let is_ore = block.as_block().is_some_and(|block| block.has_role(Role::PrimaryOre));
    if is_ore && let Some(size) = item.stacks_to() {
        let message =
            format!("this item stacks to {size} and places the ore {}, so a stack loses its grade", quoted(key));
        diagnostics
            .add(&STACKING_ORE, places_path(), message)
            .help("ore is bulk matter: carry it as mass, or set `max_stack` to 1");
    }
}
