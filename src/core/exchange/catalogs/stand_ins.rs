//! The export has no nulls, so it writes a number in place of what a game leaves out. This takes those out again.
//!
//! Unity writes every field of the generated classes, and so has zeros where the Workshop's own export has none.

use serde_json::{Map, Value as Json, json};

use crate::core::check::twins::DUPLICATE_SUBSTANCE;
use crate::core::kinds::assays::{ASSAYS, DENSITY};
use crate::core::kinds::grade_field::{GRADE_FIELD, SCALE};
use crate::core::kinds::occurs::{OCCURS, SHARE};
use crate::core::kinds::progression::{PATIENCE, PROGRESSION};
use crate::core::schema::common::ALLOW;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::types::Type;

/// The export's flag for a substance that allows the warning about twins.
const ISOMER: &str = "isomer";

type Object = Map<String, Json>;

pub(super) fn remove_from(root: &mut Object) {
    remove_if_zero(root, PROGRESSION, PATIENCE);
    remove_if_zero(root, GRADE_FIELD, SCALE);
    remove_if_zero(root, ASSAYS, DENSITY);
    let field_of_game = root.get(GRADE_FIELD).cloned().unwrap_or_default();
    for block in entries(root, Kind::Block) {
        remove_from_block(block, &field_of_game);
    }
    for record in entries(root, Kind::Substance) {
        if record.shift_remove(ISOMER) == Some(Json::Bool(true)) {
            record.insert(ALLOW.to_owned(), json!([DUPLICATE_SUBSTANCE.name]));
        }
    }
}

/// Whether this is a 0 in a field that cannot be 0, but may be left out, as `heat` may.
pub(super) fn is_zero_for_none(json: &Json, field: &Field) -> bool {
    let refuses_zero = match &field.ty {
        Type::Whole(range) => !range.contains(0),
        Type::Real(range) => !range.takes(0.0),
        _ => false,
    };
    is_zero(json) && refuses_zero && field.may_have_no_value()
}

/// A part of its grade field that is the game's is taken to be left out.
fn remove_from_block(block: &mut Object, field_of_game: &Json) {
    remove_if_zero(block, OCCURS, SHARE);
    let Some(Json::Object(occurs)) = block.get_mut(OCCURS) else { return };
    remove_if_zero(occurs, GRADE_FIELD, SCALE);
    if let Some(Json::Object(own_field)) = occurs.get_mut(GRADE_FIELD) {
        own_field.retain(|part, value| field_of_game.get(part) != Some(value));
    }
}

/// Removes a record if a part of it that can never be 0 is 0.
fn remove_if_zero(holder: &mut Object, record: &str, part: &str) {
    if holder.get(record).is_some_and(|record| is_zero(&record[part])) {
        holder.shift_remove(record);
    }
}

fn entries(root: &mut Object, kind: Kind) -> impl Iterator<Item = &mut Object> {
    let list = root.get_mut(kind.plural()).and_then(Json::as_array_mut);
    list.into_iter().flatten().filter_map(Json::as_object_mut)
}

fn is_zero(number: &Json) -> bool {
    number.as_f64() == Some(0.0)
}
