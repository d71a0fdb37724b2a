//! The export has no nulls, so it writes a number in place of what a game leaves out. This takes those out again.

use serde_json::{Map, Value as Json};

use crate::core::kinds::grade_field::GRADE_FIELD;
use crate::core::kinds::heat::HEAT;
use crate::core::kinds::occurs::{OCCURS, SHARE};
use crate::core::kinds::progression::{PATIENCE, PROGRESSION};
use crate::core::schema::kind::Kind;

type Object = Map<String, Json>;

pub(super) fn remove_from(root: &mut Object) {
    if is_zero(root.get(PROGRESSION).and_then(|progression| progression.get(PATIENCE))) {
        root.shift_remove(PROGRESSION);
    }
    let field_of_game = root.get(GRADE_FIELD).cloned().unwrap_or_default();
    for block in entries(root, Kind::Block) {
        remove_from_block(block, &field_of_game);
    }
    for kind in [Kind::Item, Kind::Recipe] {
        for entry in entries(root, kind).filter(|entry| is_zero(entry.get(HEAT))) {
            entry.shift_remove(HEAT);
        }
    }
}

/// A part of its grade field that is the game's is taken to be left out.
fn remove_from_block(block: &mut Object, field_of_game: &Json) {
    let Some(occurs) = block.get_mut(OCCURS) else { return };
    if is_zero(occurs.get(SHARE)) {
        block.shift_remove(OCCURS);
    } else if let Some(Json::Object(own_field)) = occurs.get_mut(GRADE_FIELD) {
        own_field.retain(|part, value| field_of_game.get(part) != Some(value));
    }
}

fn entries(root: &mut Object, kind: Kind) -> impl Iterator<Item = &mut Object> {
    let list = root.get_mut(kind.plural()).and_then(Json::as_array_mut);
    list.into_iter().flatten().filter_map(Json::as_object_mut)
}

fn is_zero(number: Option<&Json>) -> bool {
    number.and_then(Json::as_f64) == Some(0.0)
}
