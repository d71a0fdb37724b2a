//! Rules about the block that an item places.

use rustc_hash::FxHashMap;

use crate::core::index::catalog_index::CatalogIndex;
use crate::core::index::definition::Definition;
use crate::core::index::kind_index::KindIndex;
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

/// The index of the first live item to place each block, by the block's key.
pub(super) type FirstPlacers<'a> = FxHashMap<&'a str, u32>;

pub(super) fn first_placers(items: &KindIndex) -> FirstPlacers<'_> {
    let mut placers = FirstPlacers::default();
    for item in items.iter().filter(|item| !item.is_deprecated) {
        if let Some(ItemDef { places: Some(block), .. }) = item.entry.as_item() {
            placers.entry(block).or_insert(item.at.index);
        }
    }
    placers
}

pub(super) fn check(
    own: Definition<'_>,
    item: &ItemDef,
    index: &CatalogIndex,
    first_placers: &FirstPlacers<'_>,
    diagnostics: &mut Diagnostics,
) {
    let Some(key) = &item.places else { return };
    let Some(block) = index.definitions(Block).find(key, None) else { return };
    if !own.is_deprecated
        && let Some(&first) = first_placers.get(&**key)
        && first < own.at.index
    {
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
