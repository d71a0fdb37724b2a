//! Plans a sheet of definitions: each row edits or deletes those that it matches, or else adds one.

use std::collections::{HashMap, HashSet};

use super::bound_sheet::BoundSheet;
use super::cross_sheet::CrossSheet;
use super::error::{RowError, SheetError};
use super::field_edits::{FieldEdit, field_edits};
use super::grid::SheetRow;
use super::new_definitions;
use super::passed_over::PassedOver;
use super::renames::PendingRename;
use super::statements::Topic;
use super::subject::Subject;
use super::table::ColumnRole;
use crate::core::edit::EditError;
use crate::core::edit::change::Change;
use crate::core::edit::entry_editor::edit;
use crate::core::edit::intent::Intent;
use crate::core::edit::staged::StagedChanges;
use crate::core::exchange::error::ImportError;
use crate::core::index::definition::Definition;
use crate::core::index::kind_index::{KindIndex, MOST_NAMESAKES};
use crate::core::schema::common::{ID, KEY, NAME, PHASE};
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

pub(super) fn plan(
    bound: &BoundSheet<'_>,
    snapshot: &Snapshot,
    cross_sheet: &mut CrossSheet,
) -> Result<Change, ImportError> {
    let mut planner = DefinitionPlanner {
        bound,
        kind: bound.table.kind,
        snapshot,
        cross_sheet,
        change: Change::default(),
        matched: HashSet::new(),
        new_rows: Vec::new(),
        keys_by_name: None,
    };
    for row in &bound.sheet.rows {
        planner.take_row(row)?;
    }
    planner.finish()
}

/// A row that matches no definition.
#[derive(Clone, Copy)]
struct UnmatchedRow<'a> {
    row: &'a SheetRow,
    /// The id of the same substance in another phase.
    relative_id: Option<u32>,
}

struct DefinitionPlanner<'a> {
    bound: &'a BoundSheet<'a>,
    kind: Kind,
    snapshot: &'a Snapshot,
    cross_sheet: &'a mut CrossSheet,
    change: Change,
    matched: HashSet<DefinitionRef>,
    new_rows: Vec<UnmatchedRow<'a>>,
    /// It is made when a row first needs it.
    keys_by_name: Option<HashMap<&'a str, &'a str>>,
}

fn keys_by_name(catalog: &KindIndex) -> HashMap<&str, &str> {
    catalog.iter().map(|definition| (definition.entry.title(), definition.entry.key())).collect()
}

impl<'a> DefinitionPlanner<'a> {
    fn take_row(&mut self, row: &'a SheetRow) -> Result<(), SheetError> {
        let identity = self.read_identity(row)?;
        let is_deleted = self.bound.is_deleted(row)?;
        let mut matches = self.with_id_or_key(&identity);
        let relative_id = matches.first().and_then(|relative| relative.identity.id);
        if let Some(phase) = identity.get(PHASE).as_variant() {
            matches.retain(|definition| definition.identity.phase == Some(phase));
        }
        if matches.is_empty() && is_deleted {
            self.cross_sheet.deleted.insert(Subject::of_value(self.kind, &identity));
            let place = self.bound.sheet.place_of_row(row.number);
            self.cross_sheet.passed_over.push(PassedOver::NothingToDelete { place });
        } else if matches.is_empty() {
            self.new_rows.push(UnmatchedRow { row, relative_id });
        }
        for definition in matches {
            if !self.matched.insert(definition.at) {
                let known_by = if identity.get(ID).is_absent() { KEY } else { ID };
                let cause = RowError::RepeatedDefinition { key: definition.key().to_owned() };
                return Err(self.bound.error_at(row, &ColumnRole::field(known_by), cause));
            }
            let edits = self.read_edits(row, definition)?;
            if is_deleted {
                self.check_names_no_other(row, definition, &edits)?;
                self.delete(row, definition)?;
            } else {
                self.check_takes_no_other_name(row, definition, &edits)?;
                self.apply(row, definition, edits)?;
            }
        }
        Ok(())
    }

    /// A record with nothing but the row's id, key and phase, as far as it gives them.
    fn read_identity(&self, row: &SheetRow) -> Result<Value, SheetError> {
        let schema = self.snapshot.schema(self.kind);
        let mut identity = Value::record(schema, []);
        for name in [ID, KEY, PHASE] {
            let column = ColumnRole::field(name);
            let Some(field) = schema.field(name) else { continue };
            let Some(cell) = self.bound.cell(row, &column) else { continue };
            let read = cell.new_value(field, &Value::Absent, self.bound.sheet.decimals);
            if let Some(value) = read.map_err(|error| self.bound.error_at(row, &column, error))? {
                identity.put(name, value);
            }
        }
        Ok(identity)
    }

    /// The definitions with this id, or if there are none, with this key, in all their phases.
    fn with_id_or_key(&self, identity: &Value) -> Vec<Definition<'a>> {
        let catalog = self.snapshot.definitions(self.kind);
        if let Some(id) = identity.get(ID).as_whole() {
            let with_id: Vec<_> = catalog.with_id(id).take(MOST_NAMESAKES).collect();
            if !with_id.is_empty() {
                return with_id;
            }
        }
        match identity.get(KEY).as_text() {
            Some(key) => catalog.first_with_key(key).collect(),
            None => Vec::new(),
        }
    }

    fn read_edits(&mut self, row: &SheetRow, definition: Definition<'_>) -> Result<Vec<FieldEdit>, SheetError> {
        if definition.is_broken() {
            let cause = EditError::BrokenDefinition { key: definition.key().into() };
            return Err(self.bound.error_at(row, &ColumnRole::field(KEY), cause));
        }
        let edits = field_edits(self.bound, row, &definition.value(), &self.cross_sheet.renames)?;
        let topic = Topic { subject: Subject::of(definition), list_row: None };
        self.cross_sheet.statements.add(self.bound, row, topic, &edits)?;
        Ok(edits)
    }

    /// An id that was never released is given out again, so an old sheet may have it for something else.
    fn check_names_no_other(
        &self,
        row: &SheetRow,
        definition: Definition<'_>,
        edits: &[FieldEdit],
    ) -> Result<(), SheetError> {
        let has_key = self.bound.is_filled(row, &ColumnRole::field(KEY));
        let key = definition.key().to_owned();
        for edit in edits {
            let written = edit.value.to_plain();
            if edit.path.is(ID) {
                return Err(self.bound.error_at(row, &edit.column(), RowError::NotItsId { key, id: written }));
            }
            if edit.path.is(KEY) || (edit.path.is(NAME) && !has_key) {
                let id = definition.identity.id.unwrap_or_default();
                let cause = RowError::IdOfAnother { kind: self.kind, id, key_of_id: key, named: written };
                return Err(self.bound.error_at(row, &edit.column(), cause));
            }
        }
        Ok(())
    }

    /// A row without a key has only its name to show that its id is the right one.
    fn check_takes_no_other_name(
        &mut self,
        row: &SheetRow,
        definition: Definition<'_>,
        edits: &[FieldEdit],
    ) -> Result<(), SheetError> {
        let Some(edit) = edits.iter().find(|edit| edit.path.is(NAME)) else { return Ok(()) };
        if self.bound.is_filled(row, &ColumnRole::field(KEY)) {
            return Ok(());
        }
        let catalog = self.snapshot.definitions(self.kind);
        let by_name = self.keys_by_name.get_or_insert_with(|| keys_by_name(catalog));
        let named = edit.value.to_plain();
        if by_name.get(named.as_str()).is_none_or(|key| *key == definition.key()) {
            return Ok(());
        }
        let id = definition.identity.id.unwrap_or_default();
        let cause = RowError::NameOfAnother { kind: self.kind, id, key_of_id: definition.key().to_owned(), named };
        Err(self.bound.error_at(row, &edit.column(), cause))
    }

    /// A new key is not written yet, but is put aside as a rename.
    fn apply(
        &mut self,
        row: &SheetRow,
        definition: Definition<'_>,
        mut edits: Vec<FieldEdit>,
    ) -> Result<(), SheetError> {
        if let Some(index) = edits.iter().position(|edit| edit.path.is(KEY)) {
            let new_key = edits.remove(index).value.to_plain();
            self.put_rename_aside(row, definition, new_key)?;
        }
        if edits.is_empty() {
            return Ok(());
        }
        let subject = Subject::of(definition);
        for edit in &edits {
            self.cross_sheet.origins.record(&subject, &edit.path, &self.bound.place(row, &edit.column()));
        }
        let edited = edit(definition, &mut self.change, |editor| {
            for FieldEdit { path, value } in &edits {
                editor.set(path, value)?;
            }
            Ok(())
        });
        edited.map_err(|error| self.bound.sheet.place_of_row(row.number).error(error))
    }

    fn put_rename_aside(
        &mut self,
        row: &SheetRow,
        definition: Definition<'_>,
        new_key: String,
    ) -> Result<(), SheetError> {
        self.cross_sheet.renames.add(PendingRename {
            kind: self.kind,
            id: definition.identity.id.unwrap_or_default(),
            old_key: definition.key().to_owned(),
            is_key_in_use: self.snapshot.definitions(self.kind).find(&new_key, None).is_some(),
            new_key,
            place: self.bound.place(row, &ColumnRole::field(KEY)),
        })
    }

    fn delete(&mut self, row: &SheetRow, definition: Definition<'_>) -> Result<(), SheetError> {
        let place = self.bound.place(row, &ColumnRole::Delete);
        let subject = Subject::of(definition);
        self.cross_sheet.origins.record(&subject, &FieldPath::root(), &place);
        self.cross_sheet.deleted.insert(subject);
        let removal = Intent::Delete(definition.at).plan(self.snapshot).map_err(|error| place.error(error))?;
        for (path, file) in removal.files {
            self.change.splice(&path, file.splices);
        }
        Ok(())
    }

    fn finish(self) -> Result<Change, ImportError> {
        let Some(first_new) = self.new_rows.first() else { return Ok(self.change) };
        // New text goes after the last definition, which must first have its own changes.
        let mut staged = StagedChanges::on(self.snapshot);
        staged.add(&self.change)?;

        let mut values = Vec::new();
        for &UnmatchedRow { row, relative_id } in &self.new_rows {
            values.push(new_definitions::read(self.bound, row, relative_id, self.snapshot, self.cross_sheet)?);
        }
        let addition = new_definitions::add(values, self.kind, staged.snapshot());
        let place = self.bound.sheet.place_of_row(first_new.row.number);
        staged.add(&addition.map_err(|error| place.error(error))?)?;
        Ok(staged.net_change())
    }
}
