//! Sets many values as one change.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::change::Change;
use super::entry_editor::EntryEditor;
use super::error::EditError;
use super::layout::Style;
use super::phases::{is_shared_by_phases, one_record_per_phase};
use crate::core::index::definition::Definition;
use crate::core::query::read::value_at;
use crate::core::schema::common::{ID, KEY};
use crate::core::schema::field::Field;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

/// How many definitions a thread edits at a time. A file's style is worked out once for each such batch.
const DEFINITIONS_PER_BATCH: usize = 1024;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NewValue {
    pub at: DefinitionRef,
    /// Rows are numbered as in the snapshot, whichever others are removed.
    pub path: FieldPath,
    /// [`Value::Absent`] removes the field or the row.
    pub value: Value,
}

/// The values for one definition, in the order in which they were given.
type Fields<'a> = Vec<(&'a FieldPath, &'a Value)>;

/// Sets or removes any number of values, in any definitions. It changes no key and no id.
pub(crate) fn set_many(snapshot: &Snapshot, values: &[NewValue]) -> Result<Change, EditError> {
    snapshot.require_read()?;
    let definitions: Vec<_> = by_definition(snapshot, values)?.into_iter().collect();
    let batches = definitions.par_chunks(DEFINITIONS_PER_BATCH);
    let planned: Vec<_> = batches.map(|batch| plan_batch(snapshot, batch)).collect();
    let mut change = Change::default();
    // The first error in the catalog's order is the one reported, whichever thread met its own first.
    for batch in planned {
        for (path, file) in batch?.files {
            change.splice(&path, file.splices);
        }
    }
    Ok(change)
}

/// Each place is there once, and a value that phases share is there for each of them.
fn by_definition<'a>(
    snapshot: &Snapshot,
    values: &'a [NewValue],
) -> Result<BTreeMap<DefinitionRef, Fields<'a>>, EditError> {
    let mut definitions = BTreeMap::<_, Fields<'a>>::new();
    let mut given = FxHashMap::default();
    for NewValue { at, path, value } in values {
        let definition = snapshot.definition(*at);
        if is_identity(path) {
            if value_at(definition, path) == *value {
                continue;
            }
            return Err(EditError::IdentityAmongMany { key: definition.key().into(), path: path.clone() });
        }
        for record in records_sharing(snapshot, definition, path) {
            match given.insert((record.at, path), value) {
                None => definitions.entry(record.at).or_default().push((path, value)),
                Some(earlier) if earlier == value => {}
                Some(_) => return Err(EditError::TwoValues { key: record.key().into(), path: path.clone() }),
            }
        }
    }
    Ok(definitions)
}

/// Whether other definitions, `ids.lock` or saves know a definition by what is at `path`.
pub(crate) fn is_identity(path: &FieldPath) -> bool {
    path.is(KEY) || path.is(ID) || path.is_root()
}

/// The records in which a new value at `path` of `definition` is written.
pub(crate) fn records_sharing<'a>(
    snapshot: &'a Snapshot,
    definition: Definition<'a>,
    path: &FieldPath,
) -> Vec<Definition<'a>> {
    if is_shared_by_phases(definition.schema(), path) {
        return one_record_per_phase(snapshot, definition);
    }
    vec![definition]
}

fn plan_batch(snapshot: &Snapshot, batch: &[(DefinitionRef, Fields<'_>)]) -> Result<Change, EditError> {
    let mut change = Change::default();
    // Finding a style reads a file's first line, which may be the whole file.
    let mut styles = FxHashMap::default();
    for (at, fields) in batch {
        let definition = snapshot.definition(*at);
        let style = styles.entry(&definition.file.path).or_insert_with(|| Style::of(definition.file));
        let mut editor = EntryEditor::in_style(definition, style.clone());
        let mut wanted = fields.clone();
        wanted.retain(|(path, value)| !is_so_by_default(definition, path, value));
        editor.set_many(&wanted)?;
        change.rewrite(definition, editor.text());
    }
    Ok(change)
}

/// A default is not written out where it holds already.
fn is_so_by_default(definition: Definition<'_>, path: &FieldPath, value: &Value) -> bool {
    let default = definition.schema().field_at(path).and_then(Field::default);
    default == Some(value) && value_at(definition, path) == *value
}
