//! Brings a definition from one value to another by the least edits, so that its comments and its layout stay.

use super::entry_editor::EntryEditor;
use super::error::EditError;
use super::identity::rows::{is_step, pair_rows};
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;

/// `old` has the rows that are written at `path`, in their order. Where `new` equals it, no byte changes.
pub(super) fn revise(
    editor: &mut EntryEditor<'_>,
    path: &FieldPath,
    old: &Value,
    new: &Value,
) -> Result<(), EditError> {
    if old == new {
        return Ok(());
    }
    match (old, new) {
        (Value::Record(..), Value::Record(schema, _)) => {
            for name in schema.names() {
                revise(editor, &path.join(name), old.get(name), new.get(name))?;
            }
            Ok(())
        }
        (Value::List(old_rows), Value::List(new_rows)) if new_rows.iter().all(|row| row.schema().is_some()) => {
            revise_rows(editor, path, old_rows, new_rows)
        }
        _ => editor.set(path, new),
    }
}

fn revise_rows(editor: &mut EntryEditor<'_>, list: &FieldPath, old: &[Value], new: &[Value]) -> Result<(), EditError> {
    let mut pairing = pair_rows(old, new);
    // A row about another substance is another row, but a stage may be changed in every way.
    if new.iter().any(is_step) {
        pairing.join_those_left_in_place();
    }
    for (index, old_row) in old.iter().enumerate().rev() {
        match pairing.successor(index) {
            Some(successor) => revise(editor, &list.at_row(index), old_row, &new[successor])?,
            None => editor.set(&list.at_row(index), &Value::Absent)?,
        }
    }

    // For each row as it is written now, the place that it is to have.
    let mut places: Vec<_> = (0..old.len()).filter_map(|index| pairing.successor(index)).collect();
    for (place, new_row) in new.iter().enumerate() {
        if pairing.predecessor(place).is_none() {
            editor.add_row(list, new_row)?;
            places.push(place);
        }
    }
    for row in 0..places.len() {
        while places[row] != row {
            let other = places[row];
            editor.swap_rows(list, row, other)?;
            places.swap(row, other);
        }
    }
    Ok(())
}
