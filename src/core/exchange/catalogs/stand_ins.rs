//! The export has no nulls, so it writes a number in place of what a game leaves out. This takes those out again.
//!
//! Unity writes every field of the generated classes, and so has zeros where the Workshop's own export has none.

use serde_json::{Map, Value as Json, json};

use crate::core::check::twins::DUPLICATE_SUBSTANCE;
use crate::core::kinds::assays::{ASSAYS, DENSITY, FIRE_ASSAY};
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
    remove_unset_parts(root, PROGRESSION, &[PATIENCE]);
    remove_unset_parts(root, GRADE_FIELD, &[SCALE]);
    remove_unset_parts(root, ASSAYS, &[DENSITY, FIRE_ASSAY]);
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
    if block.get(OCCURS).is_some_and(|occurs| is_zero(&occurs[SHARE])) {
        block.shift_remove(OCCURS);
    }
    let Some(Json::Object(occurs)) = block.get_mut(OCCURS) else { return };
    remove_unset_parts(occurs, GRADE_FIELD, &[SCALE]);
    if let Some(Json::Object(own_field)) = occurs.get_mut(GRADE_FIELD) {
        own_field.retain(|part, value| field_of_game.get(part) != Some(value));
    }
}

/// A 0 in a part that is `never_zero` shows that the record was not filled in whole. Its zeros and its empty lists are
/// then what was not set, and the record goes too if that is all of it.
fn remove_unset_parts(holder: &mut Object, name: &str, never_zero: &[&str]) {
    let Some(Json::Object(record)) = holder.get_mut(name) else { return };
    if !never_zero.iter().any(|&part| record.get(part).is_some_and(is_zero)) {
        return;
    }
    record.retain(|_, part| !is_zero(part) && *part != json!([]));
    if record.is_empty() {
        holder.shift_remove(name);
    }
}

fn entries(root: &mut Object, kind: Kind) -> impl Iterator<Item = &mut Object> {
    let list = root.get_mut(kind.plural()).and_then(Json::as_array_mut);
    list.into_iter().flatten().filter_map(Json::as_object_mut)
}

fn is_zero(number: &Json) -> bool {
    number.as_f64() == Some(0.0)
}
