//! New definitions that start as the text of another, comments and all: a duplicate, or another phase.

use rustc_hash::FxHashSet;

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
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::NextIdError;

/// Each of `originals` is copied once, however many of its phases are among them.
pub(crate) fn duplicate(
    snapshot: &Snapshot,
    originals: &[DefinitionRef],
    change: &mut Change,
) -> Result<(), EditError> {
    let Some(&DefinitionRef { kind, .. }) = originals.first() else { return Ok(()) };
    let has_ids = snapshot.schema(kind).field(ID).is_some();
    let mut free_ids = if has_ids { Some(snapshot.free_ids(kind)?) } else { None };
    let mut new_keys = FxHashSet::default();
    let mut copied = FxHashSet::default();
    for &at in originals {
        if copied.contains(&at) {
            continue;
        }
        let original = snapshot.definition(at);
        let is_taken = |key: &str| new_keys.contains(key) || check_new_key(snapshot, kind, key).is_err();
        let key = free_key(&format!("{}_copy", original.key()), is_taken);
        let id = match &mut free_ids {
            Some(free_ids) => Some(free_ids.next().ok_or(NextIdError::Exhausted(kind))?),
            None => None,
        };
        copy_with_phases(snapshot, original, id, &key, change)?;
        copied.extend(all_records(snapshot, original).iter().map(|record| record.at));
        new_keys.insert(key);
    }
    Ok(())
}

/// The copies of a substance's phases stand together, after the last of the originals.
fn copy_with_phases(
    snapshot: &Snapshot,
    original: Definition<'_>,
    id: Option<u32>,
    key: &str,
    change: &mut Change,
) -> Result<(), EditError> {
    let mut last = original;
    let mut copies = Vec::new();
    for record in all_records(snapshot, original) {
        copies.push(copy_known_as(record, id, key)?);
        if record.at > last.at {
            last = record;
        }
    }
    put_after(last, &copies, change);
    Ok(())
}

fn copy_known_as(original: Definition<'_>, id: Option<u32>, key: &str) -> Result<String, EditError> {
    let mut copy = EntryEditor::new(original);
    if let Some(id) = id {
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
