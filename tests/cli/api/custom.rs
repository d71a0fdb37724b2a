//! A studio's own fields and kinds of tool.

use std::sync::Arc;

use voxel_workshop::{Block, CustomFields, CustomValue, Item, Reaction, Substance, ToolKind};

use super::bounds::{is_default, is_value};

const _: ToolKind = ToolKind::Custom;
const _: fn(&Block) -> Option<&str> = Block::tool_name;
const _: fn(&Item) -> Option<&str> = Item::tool_name;

const _: fn(&Block) -> &CustomFields = Block::custom;
const _: fn(&Item) -> &CustomFields = Item::custom;
const _: fn(&Substance) -> &CustomFields = Substance::custom;
const _: fn(&Reaction) -> &CustomFields = Reaction::custom;

const _: () = is_value::<CustomFields>();
const _: () = is_default::<CustomFields>();
const _: for<'a> fn(&'a CustomFields, &str) -> Option<&'a CustomValue> = CustomFields::get;
const _: fn(&CustomFields) -> Vec<(&str, &CustomValue)> = |fields| fields.iter().collect();

const _: () = is_value::<CustomValue>();
const _: fn(i64) -> CustomValue = CustomValue::Whole;
const _: fn(f64) -> CustomValue = CustomValue::Real;
const _: fn(bool) -> CustomValue = CustomValue::Bool;
const _: fn(Arc<str>) -> CustomValue = CustomValue::Text;
const _: fn(u32) -> CustomValue = CustomValue::Id;
const _: fn(Box<[CustomValue]>) -> CustomValue = CustomValue::List;
const _: fn(CustomFields) -> CustomValue = CustomValue::Row;
const _: fn(&CustomValue) -> Option<i64> = CustomValue::as_whole;
const _: fn(&CustomValue) -> Option<f64> = CustomValue::as_real;
const _: fn(&CustomValue) -> Option<bool> = CustomValue::as_bool;
const _: fn(&CustomValue) -> Option<&str> = CustomValue::as_text;
const _: fn(&CustomValue) -> Option<u32> = CustomValue::as_id;
const _: fn(&CustomValue) -> Option<&[CustomValue]> = CustomValue::as_list;
const _: fn(&CustomValue) -> Option<&CustomFields> = CustomValue::as_row;
