//! The `tool` record, which blocks and items both have.

use std::sync::Arc;

use crate::core::matter::tool::{NamedTool, ToolKind};
use crate::core::schema::field::Field;
#[cfg(feature = "authoring")]
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;

pub(crate) const TOOL: &str = "tool";
const KIND: &str = "kind";

/// Where the kind of tool is written.
#[cfg(feature = "authoring")]
pub(crate) fn kind_path() -> FieldPath {
    FieldPath::of(TOOL).join(KIND)
}

/// Where the tier of the tool is written.
#[cfg(feature = "authoring")]
pub(crate) fn tier_path() -> FieldPath {
    FieldPath::of(TOOL).join("tier")
}

pub(crate) fn built_in_kinds() -> Vec<Arc<str>> {
    ToolKind::BUILT_IN.map(|kind| kind.name().into()).to_vec()
}

pub(super) fn field(help: &str) -> Field {
    field_with(help, Type::Variant(built_in_kinds()))
}

pub(super) fn field_with(help: &str, kinds: Type) -> Field {
    let kind = Field::required(KIND, kinds, "The family of tools, which a block needs or an item belongs to.")
        .labelled("tool")
        .absent_meaning("no tool");
    let tier = Field::optional(
        "tier",
        Type::whole(0, u8::MAX.into()),
        "How good the tool is, from 0. A tool harvests blocks up to its own tier.",
    )
    .labelled("tool tier")
    .defaulting_to(Value::Whole(0));
    Field::optional(TOOL, Type::Record(Schema::new("Tool", vec![kind, tier])), help).absent_meaning("no tool")
}

pub(super) fn read(definition: &Value) -> Option<NamedTool> {
    let tool = definition.get(TOOL);
    Some(NamedTool { kind: tool.get(KIND).as_variant_name()?.clone(), tier: tool.get("tier").as_whole()? })
}
