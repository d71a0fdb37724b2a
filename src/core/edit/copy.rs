//! New definitions that start as the text of another, comments and all: a duplicate, or another phase.

use super::change::Change;
use super::entry_editor::EntryEditor;
use super::error::EditError;
use super::keys::{check_new_key, free_key};
use super::layout::Style;
use super::phases::all_records;
use crate::core::chemistry::substance::Phase;
use crate::core::index::definition::Definition;
use crate::core::schema::common::{ID, KEY, NAME, PHASE};
use crate::core::schema::field::Start;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

/// The copies of a substance's phases stand together, after the last of the originals.
pub(super) fn duplicate(snapshot: &Snapshot, original: Definition<'_>, change: &mut Change) -> Result<(), EditError> {
    let kind = original.at.kind;
    let is_taken = |key: &str| check_new_key(snapshot, kind, key).is_err();
    let key = free_key(&format!("{}_copy", original.key()), is_taken);
    let mut last = original;
    let mut copies = Vec::new();
    for record in all_records(snapshot, original) {
        copies.push(copy_with_key(snapshot, record, &key)?);
        if record.at > last.at {
            last = record;
        }
    }
    put_after(last, &copies, change);
    Ok(())
}

fn copy_with_key(snapshot: &Snapshot, original: Definition<'_>, key: &str) -> Result<String, EditError> {
    let mut copy = EntryEditor::new(original);
    if original.schema().field(ID).is_some() {
        let id = snapshot.next_id(original.at.kind)?;
        copy.set(&FieldPath::of(ID), &Value::Whole(id.into()))?;
    }
    copy.set(&FieldPath::of(KEY), &Value::text(key))?;
    let name = format!("{} (copy)", original.title());
    copy.set(&FieldPath::of(NAME), &Value::text(&name))?;
    for field in &original.schema().fields {
        if field.is_exclusive {
            copy.set(&FieldPath::of(&field.name), &Value::Absent)?;
        }
    }
    Ok(copy.text().to_owned())
}

/// The figures of one phase say nothing about another, so the fields that phases do not share start afresh.
pub(super) fn add_phase(original: Definition<'_>, phase: Phase, change: &mut Change) -> Result<(), EditError> {
    let mut copy = EntryEditor::new(original);
    copy.set(&FieldPath::of(PHASE), &Value::variant(phase.name()))?;
    for field in &original.schema().fields {
        if field.is_shared_by_phases || *field.name == *PHASE {
            continue;
        }
        if let Start::With(value) = &field.start {
            copy.set(&FieldPath::of(&field.name), value)?;
        }
    }
    put_after(original, &[copy.text().to_owned()], change);
    Ok(())
}

fn put_after(original: Definition<'_>, copies: &[String], change: &mut Change) {
    let file = original.file;
    let splices = Style::of(file).insert_after(file.document.text(), original.span, copies);
    change.splice(&file.path, splices);
}
