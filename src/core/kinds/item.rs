//! Items.

use std::num::NonZeroU32;
use std::sync::{Arc, LazyLock};

use super::baking::{BakeError, Header, IdOf, id_of_named, required};
use super::{heat, tool};
use crate::core::chemistry::units::Kelvin;
use crate::core::matter::item::Item;
use crate::core::matter::stacks::{BlockId, ItemId};
use crate::core::matter::tool::NamedTool;
use crate::core::schema::common;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::image_path;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::WholeRange;
use crate::core::schema::rule::{RuleInfo, error, warning};
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;

pub(super) static SCHEMA: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let stack_size = WholeRange { min: 1, max: u32::MAX.into(), rule_below: &EMPTY_STACK };
    let fields = vec![
        common::id(u32::MAX),
        common::key(),
        common::name(),
        Field::required("max_stack", Type::Whole(stack_size), "How many fit in one slot of the inventory.")
            .labelled("stack size")
            .starting_as(Value::Whole(1)),
        Field::optional("places", Type::reference(Kind::Block), "The block that it becomes when it is put down.")
            .labelled("places block")
            .absent_meaning("no block")
            .exclusive(),
        tool::field("The tool that it is."),
        heat::field("The hottest that this apparatus makes a vessel.").labelled("heats to"),
        Field::optional("icon", Type::Text(TextKind::Image), "Its image in the inventory.")
            .absent_meaning("no image")
            .kept_in("icons"),
        common::custom("Item", Vec::new()),
        common::deprecated(),
        common::notes(),
        common::allow(),
    ];
    Schema::new("Item", fields)
});

#[cfg(feature = "gui")]
pub(crate) fn stack_size_path() -> FieldPath {
    FieldPath::of("max_stack")
}

/// Where the placed block is written.
pub(crate) fn places_path() -> FieldPath {
    FieldPath::of("places")
}

#[derive(Debug, Clone)]
pub(crate) struct ItemDef {
    pub max_stack: Option<NonZeroU32>,
    pub places: Option<Arc<str>>,
    pub tool: Option<NamedTool>,
    pub heat: Option<Kelvin>,
    pub icon: Option<Arc<str>>,
}

pub(super) fn read(value: &Value, diagnostics: &mut Diagnostics) -> ItemDef {
    let item = ItemDef {
        max_stack: value.get("max_stack").as_whole().and_then(NonZeroU32::new),
        places: value.get("places").as_text().cloned(),
        tool: tool::read(value),
        heat: heat::read(value),
        icon: value.get("icon").as_text().cloned(),
    };
    check_stacking_tool(&item, diagnostics);
    item
}

impl ItemDef {
    /// The size of a stack, if that is more than one.
    pub fn stacks_to(&self) -> Option<u32> {
        self.max_stack.map(u32::from).filter(|&size| size > 1)
    }

    pub fn bake(&self, header: Header, id_of: IdOf<'_>) -> Result<Item, BakeError> {
        let places = match &self.places {
            Some(key) => {
                let id = id_of_named(id_of, Kind::Block, key)?;
                Some(BlockId(required(id.try_into().ok(), "places")?))
            }
            None => None,
        };
        Ok(Item {
            id: ItemId(header.id),
            key: header.key,
            name: header.name,
            is_deprecated: header.is_deprecated,
            max_stack: required(self.max_stack, "max_stack")?,
            places,
            tool: self.tool.clone(),
            heat: self.heat,
            custom: header.custom,
            icon: self.icon.as_deref().and_then(image_path),
        })
    }
}

pub(super) static RULES: &[&RuleInfo] = &[&EMPTY_STACK, &STACKING_TOOL];

static EMPTY_STACK: RuleInfo =
    error("empty-stack", "The stack size is below 1, so the player could never hold this item. Set it to 1 or more.")
        .shown_by(Kind::Item, r#"Item(id: 900, key: "nail", name: "Nail", max_stack: «0¦64»),"#);

static STACKING_TOOL: RuleInfo = warning(
    "stacking-tool",
    "This tool can be stacked, but each tool wears out by itself, and a stack cannot record that. Set its stack size \
     to 1.",
)
.shown_by(Kind::Item, r#"Item(id: 900, key: "mallet", name: "Mallet", max_stack: «16¦1», tool: (kind: Hammer)),"#);

fn check_stacking_tool(item: &ItemDef, diagnostics: &mut Diagnostics) {
    if item.tool.is_some()
        && let Some(size) = item.stacks_to()
    {
        let message = format!("this tool stacks to {size}, and tools should not stack");
        diagnostics.add(&STACKING_TOOL, FieldPath::of("max_stack"), message).offer(Value::Whole(1));
    }
}
