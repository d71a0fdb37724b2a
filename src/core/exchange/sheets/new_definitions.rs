//! Adds a definition for each row that matches none.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::bound_sheet::BoundSheet;
use super::cross_sheet::CrossSheet;
use super::error::{RowError, SheetError};
use super::field_edits::field_edits;
use super::grid::SheetRow;
use super::statements::Topic;
use super::subject::Subject;
use super::table::ColumnRole;
use crate::core::edit::EditError;
use crate::core::edit::append::{append, default_file};
use crate::core::edit::change::Change;
use crate::core::schema::common::{ID, KEY};
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::NextIdError;

/// The definition that a row gives. `relative_id` is that of the same substance in another phase.
pub(super) fn read(
    bound: &BoundSheet<'_>,
    row: &SheetRow,
    relative_id: Option<u32>,
    snapshot: &Snapshot,
    cross_sheet: &mut CrossSheet,
) -> Result<Value, SheetError> {
    let kind = bound.table.kind;
    let mut value = with_empty_lists(snapshot.schema(kind));
    if let Some(id) = relative_id {
        value.put(ID, Value::Whole(id.into()));
    }
    for edit in field_edits(bound, row, &value, &cross_sheet.renames)? {
        value.put_at(&edit.path, edit.value);
    }
    if value.get(KEY).as_text().is_none() {
        return Err(bound.error_at(row, &ColumnRole::field(KEY), RowError::NeedsKey(kind)));
    }
    let subject = Subject::of_value(kind, &value);
    cross_sheet.origins.record(&subject, &FieldPath::root(), &bound.sheet.place_of_row(row.number));
    // A field that the row leaves out may be the fault too.
    for column in &bound.table.columns {
        if let ColumnRole::Field(path) = &column.role {
            cross_sheet.origins.record(&subject, path, &bound.place(row, &column.role));
        }
    }
    cross_sheet.statements.add(bound, row, Topic { subject, list_row: None }, &[])?;
    Ok(value)
}

/// The change that adds `values`, with ids for those that have none.
pub(super) fn add(mut values: Vec<Value>, kind: Kind, snapshot: &Snapshot) -> Result<Change, EditError> {
    give_ids(&mut values, kind, snapshot)?;
    let mut addition = Change::default();
    append(snapshot, kind, &default_file(snapshot, kind), &values, &mut addition)?;
    Ok(addition)
}

/// A definition with nothing but the lists that it must have. Their rows come from other sheets.
fn with_empty_lists(schema: &Arc<Schema>) -> Value {
    let mut value = Value::record(schema, []);
    for leaf in schema.leaves() {
        if matches!(leaf.field.ty, Type::List(_)) && is_always_there(schema, &leaf.path) {
            value.put_at(&leaf.path, Value::List(Vec::new()));
        }
    }
    value
}

/// Whether the field is required, and so is each record around it.
fn is_always_there(schema: &Schema, path: &FieldPath) -> bool {
    if path.is_root() {
        return true;
    }
    schema.field_at(path).is_some_and(Field::is_required) && is_always_there(schema, &path.parent())
}

/// A new definition with no id takes that of another with its key, or else the next free one.
fn give_ids(values: &mut [Value], kind: Kind, snapshot: &Snapshot) -> Result<(), EditError> {
    let mut ids_by_key: HashMap<String, i64> = HashMap::new();
    for value in values.iter() {
        if let Some(id) = value.get(ID).as_whole() {
            ids_by_key.insert(value.get(KEY).to_plain(), id);
        }
    }
    let taken: HashSet<_> = ids_by_key.values().copied().collect();
    let mut free_ids = snapshot.free_ids(kind)?.map(i64::from).filter(|id| !taken.contains(id));
    for value in values {
        if !value.get(ID).is_absent() {
            continue;
        }
        let key = value.get(KEY).to_plain();
        let id = match ids_by_key.get(&key) {
            Some(&id) => id,
            None => free_ids.next().ok_or(NextIdError::Exhausted(kind))?,
        };
        ids_by_key.insert(key, id);
        value.put(ID, Value::Whole(id));
    }
    Ok(())
}
