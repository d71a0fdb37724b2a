//! Gathers what the rows of a sheet do to the list of one definition. A record is a row of that list.

use super::bound_sheet::BoundSheet;
use super::cross_sheet::CrossSheet;
use super::error::SheetError;
use super::field_edits::{FieldEdit, field_edits};
use super::grid::SheetRow;
use super::origins::EditOrigins;
use super::statements::{ListRow, Topic};
use super::subject::Subject;
use super::table::{ChildList, ColumnRole};
use crate::core::edit::EditError;
use crate::core::edit::change::Change;
use crate::core::edit::entry_editor::{EntryEditor, edit};
use crate::core::edit::identity::rows::row_identity;
use crate::core::index::definition::Definition;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;

struct PlannedRow<'a> {
    /// With its edits made.
    value: Value,
    edits: Vec<FieldEdit>,
    /// The row that changes, adds or deletes it.
    row: Option<&'a SheetRow>,
    is_deleted: bool,
}

impl PlannedRow<'_> {
    fn untouched(value: Value) -> Self {
        Self { value, edits: Vec::new(), row: None, is_deleted: false }
    }
}

pub(super) struct ListEdits<'a> {
    bound: &'a BoundSheet<'a>,
    list: &'a ChildList,
    owner: Definition<'a>,
    records: Vec<PlannedRow<'a>>,
    added: Vec<PlannedRow<'a>>,
}

impl<'a> ListEdits<'a> {
    pub fn new(bound: &'a BoundSheet<'a>, list: &'a ChildList, owner: Definition<'a>, existing: &[Value]) -> Self {
        let records = existing.iter().cloned().map(PlannedRow::untouched).collect();
        Self { bound, list, owner, records, added: Vec::new() }
    }

    pub fn delete(&mut self, row: &'a SheetRow, index: usize, cross_sheet: &mut CrossSheet) -> Result<(), SheetError> {
        cross_sheet.statements.add(self.bound, row, self.topic(&self.records[index].value), &[])?;
        self.records[index].row = Some(row);
        self.records[index].is_deleted = true;
        cross_sheet.reshaped.insert(Subject::of(self.owner));
        Ok(())
    }

    pub fn edit(&mut self, row: &'a SheetRow, index: usize, cross_sheet: &mut CrossSheet) -> Result<(), SheetError> {
        let old = &self.records[index].value;
        let record = self.edited(row, old.clone(), cross_sheet)?;
        // Another sheet may know the record by what it was.
        cross_sheet.statements.add(self.bound, row, self.topic(old), &record.edits)?;
        if !record.edits.is_empty() {
            self.records[index] = record;
        }
        Ok(())
    }

    pub fn add(&mut self, row: &'a SheetRow, cross_sheet: &mut CrossSheet) -> Result<(), SheetError> {
        let record = self.edited(row, Value::record(&self.list.row_schema, []), cross_sheet)?;
        self.added.push(record);
        cross_sheet.reshaped.insert(Subject::of(self.owner));
        Ok(())
    }

    fn edited(
        &self,
        row: &'a SheetRow,
        mut value: Value,
        cross_sheet: &mut CrossSheet,
    ) -> Result<PlannedRow<'a>, SheetError> {
        let edits = field_edits(self.bound, row, &value, &cross_sheet.renames)?;
        for edit in &edits {
            value.put_at(&edit.path, edit.value.clone());
        }
        cross_sheet.statements.add(self.bound, row, self.topic(&value), &edits)?;
        Ok(PlannedRow { value, edits, row: Some(row), is_deleted: false })
    }

    fn topic(&self, record: &Value) -> Topic {
        let list_row = ListRow { table: self.bound.table.name.clone(), identity: row_identity(record) };
        Topic { subject: Subject::of(self.owner), list_row: Some(list_row) }
    }

    pub fn finish(mut self, origins: &mut EditOrigins, change: &mut Change) -> Result<(), EditError> {
        if self.added.is_empty() && self.records.iter().all(|record| record.row.is_none()) {
            return Ok(());
        }
        edit(self.owner, change, |editor| self.write(editor))?;
        self.record_origins(origins);
        Ok(())
    }

    fn write(&mut self, editor: &mut EntryEditor<'_>) -> Result<(), EditError> {
        let list = &self.list.path;
        for (index, record) in self.records.iter().enumerate() {
            for FieldEdit { path, value } in &record.edits {
                editor.set(&self.path_from_owner(index, path), value)?;
            }
        }
        for record in std::mem::take(&mut self.added) {
            let place = self.place_for(&record.value);
            editor.add_row(list, &record.value)?;
            for index in (place..self.records.len()).rev() {
                editor.swap_rows(list, index, index + 1)?;
            }
            self.records.insert(place, record);
        }
        // Last and from the end, so that every index still holds when it is used.
        for (index, record) in self.records.iter().enumerate().rev() {
            if record.is_deleted {
                editor.set(&list.at_row(index), &Value::Absent)?;
            }
        }
        Ok(())
    }

    /// Built-in records that are known by a number, as ranges are, stand in its order. Any other goes at the end.
    fn place_for(&self, new: &Value) -> usize {
        let end = self.records.len();
        if self.list.row_schema.is_declared {
            return end;
        }
        let naming_role = self.bound.table.identifying_columns().next().map(|column| &column.role);
        let Some(ColumnRole::Field(path)) = naming_role else { return end };
        let Some(start) = new.at(path).as_real() else { return end };
        let is_later = |record: &PlannedRow<'_>| record.value.at(path).as_real().is_some_and(|other| other > start);
        self.records.iter().position(is_later).unwrap_or(end)
    }

    /// Errors are found in the list as it will be, so that is where the records are counted.
    fn record_origins(&self, origins: &mut EditOrigins) {
        let subject = Subject::of(self.owner);
        let mut index = 0;
        for record in &self.records {
            if record.is_deleted {
                if let Some(row) = record.row {
                    origins.record(&subject, &self.list.path, &self.bound.place(row, &ColumnRole::Delete));
                }
                continue;
            }
            if let Some(row) = record.row {
                for edit in &record.edits {
                    let place = self.bound.place(row, &edit.column());
                    origins.record(&subject, &self.path_from_owner(index, &edit.path), &place);
                }
                origins.record(&subject, &self.list.path.at_row(index), &self.bound.sheet.place_of_row(row.number));
            }
            index += 1;
        }
    }

    fn path_from_owner(&self, index: usize, path_in_record: &FieldPath) -> FieldPath {
        let record = self.list.path.at_row(index);
        record.steps().iter().chain(path_in_record.steps()).cloned().collect()
    }
}
