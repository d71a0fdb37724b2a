//! The `tool` record, which blocks and items both have.

use crate::core::matter::tool::{Tool, ToolKind};
use crate::core::schema::field::Field;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;

pub(super) fn field(help: &str) -> Field {
    let kind = Field::required(
        "kind",
        Type::variant_of::<ToolKind>(),
        "The family of tools, which a block needs or an item belongs to.",
    )
    .labelled("tool")
    .absent_meaning("no tool");
    let tier = Field::optional(
        "tier",
        Type::whole(0, u8::MAX.into()),
        "How good the tool is, from 0. A tool harvests blocks up to its own tier.",
    )
    .labelled("tool tier")
    .defaulting_to(Value::Whole(0));
    Field::optional("tool", Type::Record(Schema::new("Tool", vec![kind, tier])), help).absent_meaning("no tool")
}

pub(super) fn read(definition: &Value) -> Option<Tool> {
    let tool = definition.get("tool");
    Some(Tool { kind: tool.get("kind").as_variant()?, tier: tool.get("tier").as_whole()? })
}
