//! Rules about stacks and placing.

use rustc_hash::FxHashMap;

use super::{Context, RuleInfo, error, warning};
use crate::core::catalog::definitions::{Body, ItemDef};
use crate::core::catalog::finding::Report;
use crate::core::catalog::kind::Kind::{Block, Item};
use crate::core::catalog::path::FieldPath;
use crate::core::catalog::shelf::{Definition, Shelf};
use crate::core::catalog::value::Value;
use crate::core::matter::composition::Role;
use crate::core::text::phrase::quoted;

pub(super) static RULES: &[&RuleInfo] = &[&EMPTY_STACK, &BLOCK_PLACED_TWICE, &STACKING_ORE, &STACKING_TOOL];

pub(crate) static EMPTY_STACK: RuleInfo =
    error("empty-stack", "`max_stack` is at least 1, or the item could never be held.")
        .shown_by(Item, r#"Item(id: 900, key: "nail", name: "Nail", max_stack: «0¦64»),"#);

static BLOCK_PLACED_TWICE: RuleInfo = error(
    "block-placed-twice",
    "Breaking a block gives back the item that places it, so only one live item may place each block.",
)
.shown_by(
    Item,
    r#"Item(id: 900, key: "old_stone", name: "Old Stone", max_stack: 64, places: "stone"«¦, deprecated: true»),"#,
);

static STACKING_ORE: RuleInfo = warning(
    "stacking-ore",
    "Ore is bulk matter, carried as a mass with a composition. A stack only counts, so it would lose each block's grade.",
)
.shown_by(Item, r#"Item(id: 900, key: "specimen", name: "Specimen", max_stack: «64¦1», places: "malachite_ore"),"#);

static STACKING_TOOL: RuleInfo = warning("stacking-tool", "Each tool wears by itself, which a stack cannot record.")
    .shown_by(Item, r#"Item(id: 900, key: "mallet", name: "Mallet", max_stack: «16¦1», tool: (kind: Hammer)),"#);

const PLACES: FieldPath = FieldPath::of("places");

fn stacks(item: &ItemDef) -> Option<u32> {
    item.max_stack.map(u32::from).filter(|&size| size > 1)
}

pub(super) fn check(item: &ItemDef, report: &mut Report) {
    if let Some(size) = stacks(item).filter(|_| item.tool.is_some()) {
        report
            .add(
                &STACKING_TOOL,
                FieldPath::of("max_stack"),
                format!("this tool stacks to {size}, and tools should not stack"),
            )
            .offer(Value::Whole(1), false);
    }
}

/// The first live item to place each block, by the block's key.
pub(super) type Placers<'a> = FxHashMap<&'a str, u32>;

pub(super) fn first_placers(shelf: &Shelf) -> Placers<'_> {
    let live = shelf.iter().rev().filter(|item| !item.is_deprecated);
    let placed = live.filter_map(|item| match &item.entry.body {
        Body::Item(ItemDef { places: Some(block), .. }) => Some((&**block, item.at.index)),
        _ => None,
    });
    if shelf.kind == Item { placed.collect() } else { Placers::default() }
}

pub(super) fn check_placement(own: Definition<'_>, item: &ItemDef, context: &Context<'_>, report: &mut Report) {
    let Some(block) = item.places.as_deref().and_then(|key| context.library.shelf(Block).find(key, None)) else {
        return;
    };
    if let Some(&first) = context.placers.get(block.key()).filter(|&&first| first < own.at.index && !own.is_deprecated)
    {
        let first = context.library.shelf(Item).get(first);
        let message = format!(
            "{} places the block {}, which the item {} already does",
            quoted(own.key()),
            quoted(block.key()),
            quoted(first.key())
        );
        report.add(&BLOCK_PLACED_TWICE, PLACES, message).related(first.at, PLACES, "it is first placed here");
    }
    if let Some(size) = stacks(item).filter(|_| block.as_block().is_some_and(|block| block.has_role(Role::PrimaryOre)))
    {
        report
            .add(
                &STACKING_ORE,
                PLACES,
                format!(
                    "this item stacks to {size} and places the ore {}, so a stack loses its grade",
                    quoted(block.key())
                ),
            )
            .help("ore is bulk matter: carry it as mass, or set `max_stack` to 1");
    }
}
