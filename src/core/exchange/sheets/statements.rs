//! Where several sheets are of one table, none may undo what another says, as a backup would.

use std::collections::{HashMap, HashSet};

use super::bound_sheet::BoundSheet;
use super::error::{RowError, SheetError, SheetPlace};
use super::field_edits::FieldEdit;
use super::grid::SheetRow;
use super::subject::Subject;
use super::table::{BlankCell, ColumnRole, is_inside};
use crate::core::schema::common::KEY;
use crate::core::schema::path::FieldPath;

/// What a row is about.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Topic {
    pub subject: Subject,
    /// Only in a child table.
    pub list_row: Option<ListRow>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct ListRow {
    pub table: String,
    /// What the row is known by in its list.
    pub identity: String,
}

/// What the rows so far have said of one topic.
#[derive(Default)]
struct Said {
    /// The first row that deletes it, and the first that does not.
    deleted: Option<SheetPlace>,
    kept: Option<SheetPlace>,
    key: Option<(String, SheetPlace)>,
    fields: HashMap<FieldPath, SheetPlace>,
}

#[derive(Default)]
pub(super) struct Statements {
    /// The names of the tables that have several sheets. Nothing is kept of the others.
    shared_tables: HashSet<String>,
    of_earlier_sheets: HashMap<Topic, Said>,
    of_this_sheet: Vec<(Topic, Said)>,
}

impl Statements {
    pub fn for_sheets(sheets: &[BoundSheet<'_>]) -> Self {
        let mut seen = HashSet::new();
        let mut shared_tables = HashSet::new();
        for bound in sheets {
            if !seen.insert(&bound.table.name) {
                shared_tables.insert(bound.table.name.clone());
            }
        }
        Self { shared_tables, ..Self::default() }
    }

    /// The earlier sheets have been applied, so an edit of a field that one of them gave is a disagreement.
    pub fn add(
        &mut self,
        bound: &BoundSheet<'_>,
        row: &SheetRow,
        topic: Topic,
        edits: &[FieldEdit],
    ) -> Result<(), SheetError> {
        if !self.shared_tables.contains(&bound.table.name) {
            return Ok(());
        }
        let said = Said::by(bound, row)?;
        if let Some(earlier) = self.of_earlier_sheets.get(&topic)
            && let Some(other) = earlier.contradicting(&said, edits)
        {
            let place = SheetPlace { column: other.column.clone(), ..bound.sheet.place_of_row(row.number) };
            let other = SheetPlace { column: None, ..other.clone() };
            return Err(place.error(RowError::Disagrees { key: topic.subject.key, other }));
        }
        self.of_this_sheet.push((topic, said));
        Ok(())
    }

    pub fn end_sheet(&mut self) {
        for (topic, said) in self.of_this_sheet.drain(..) {
            self.of_earlier_sheets.entry(topic).or_default().extend(said);
        }
    }
}

impl Said {
    fn by(bound: &BoundSheet<'_>, row: &SheetRow) -> Result<Self, SheetError> {
        let whole_row = Some(bound.sheet.place_of_row(row.number));
        if bound.is_deleted(row)? {
            return Ok(Self { deleted: whole_row, ..Self::default() });
        }
        let mut said = Self { kept: whole_row, ..Self::default() };
        for column in &bound.table.columns {
            let ColumnRole::Field(path) = &column.role else { continue };
            let Some(cell) = bound.cell(row, &column.role) else { continue };
            if cell.is_blank() && column.blank == BlankCell::ChangesNothing {
                continue;
            }
            let place = bound.place(row, &column.role);
            // A new key is not applied until the end, so it is compared as it is written.
            if path.is(KEY) {
                said.key = Some((cell.text(), place));
            } else {
                said.fields.insert(path.clone(), place);
            }
        }
        Ok(said)
    }

    fn extend(&mut self, later: Self) {
        self.deleted = self.deleted.take().or(later.deleted);
        self.kept = self.kept.take().or(later.kept);
        self.key = self.key.take().or(later.key);
        self.fields.extend(later.fields);
    }

    /// The cell or the row that says something else than a `later` row does with its `edits`.
    fn contradicting(&self, later: &Self, edits: &[FieldEdit]) -> Option<&SheetPlace> {
        if later.deleted.is_some() {
            return self.kept.as_ref();
        }
        if self.deleted.is_some() {
            return self.deleted.as_ref();
        }
        if let Some((key, place)) = &self.key
            && later.key.as_ref().is_some_and(|(later_key, _)| later_key != key)
        {
            return Some(place);
        }
        edits.iter().find_map(|edit| self.giving(&edit.path))
    }

    /// The cell that gave this field, or a field of this record.
    fn giving(&self, edited: &FieldPath) -> Option<&SheetPlace> {
        let given = self.fields.iter().filter(|(path, _)| *path == edited || is_inside(path, edited));
        given.map(|(_, place)| place).min_by_key(|place| &place.column)
    }
}
