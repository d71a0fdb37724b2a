//! The cells that were selected and on show when an operation was asked for. They stay the same while it is previewed.

use super::column::Column;
use super::state::{SelectedRow, Table};
use super::subject::{RowPlace, Subject};
use crate::core::edit::identity::handles::{Handles, Spot};
use crate::core::matter::composition::Grade;
use crate::core::schema::path::FieldPath;

#[derive(Debug)]
pub(crate) struct Targets {
    pub subject: Subject,
    columns: Vec<Column>,
    rows: Vec<TargetRow>,
    /// What a single row is filled from.
    pub(super) row_above: Option<Spot>,
    /// Whether they were selected as rows, and not cell by cell.
    pub are_whole_rows: bool,
    /// Whether they are to be revived, and not deprecated.
    pub are_all_deprecated: bool,
    /// Whether they are several rows, shown by a filter of which a word is ignored. They may be more than were meant.
    pub are_in_doubt: bool,
    /// The table's, at which the yields are previewed.
    pub grade: Grade,
}

#[derive(Debug)]
struct TargetRow {
    spot: Spot,
    /// Indices into the columns of the targets.
    columns: Vec<usize>,
}

/// A cell that holds a field, in one snapshot.
#[derive(Debug, Clone, Copy)]
pub(super) struct FieldCell<'a> {
    pub row: RowPlace,
    /// From the row.
    pub field: &'a FieldPath,
}

impl Table {
    /// `None` while there are no rows, or the table rests.
    pub fn targets(&self) -> Option<Targets> {
        if self.is_resting() {
            return None;
        }
        let selected = self.selected();
        let shown = self.layout().rows();
        let row_above = match &selected[..] {
            [] => return None,
            [only] => only.number.checked_sub(1).map(|above| shown[above].spot.clone()),
            _ => None,
        };
        let are_whole_rows = selected.iter().all(|row| row.is_whole);
        let is_deprecated = |row: &SelectedRow| self.snapshot().definition(shown[row.number].place.at).is_deprecated;
        let are_all_deprecated = selected.iter().all(is_deprecated);
        let are_in_doubt = self.ignores_a_word() && selected.len() > 1;
        let rows =
            selected.into_iter().map(|row| TargetRow { spot: shown[row.number].spot.clone(), columns: row.columns });
        Some(Targets {
            subject: self.subject.clone(),
            columns: self.layout().columns.clone(),
            rows: rows.collect(),
            row_above,
            are_whole_rows,
            are_all_deprecated,
            are_in_doubt,
            grade: self.grade(),
        })
    }
}

impl Targets {
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn cell_count(&self) -> usize {
        self.rows.iter().map(|row| row.columns.len()).sum()
    }

    /// Those in which any cell is selected, from left to right.
    pub fn columns(&self) -> Vec<&Column> {
        let mut is_selected = vec![false; self.columns.len()];
        for &column in self.rows.iter().flat_map(|row| &row.columns) {
            is_selected[column] = true;
        }
        self.columns.iter().zip(is_selected).filter(|(_, is_selected)| *is_selected).map(|(column, _)| column).collect()
    }

    /// The rows that are still there, from top to bottom.
    pub(super) fn rows(&self, handles: &Handles) -> Vec<RowPlace> {
        let locate = self.subject.locator(handles);
        self.rows.iter().filter_map(|row| locate(&row.spot)).collect()
    }

    /// The cells that are still there and hold a field, in the columns that are `wanted`.
    pub(super) fn cells(&self, handles: &Handles, wanted: impl Fn(&Column) -> bool) -> Vec<FieldCell<'_>> {
        let locate = self.subject.locator(handles);
        let mut cells = Vec::new();
        for target in &self.rows {
            let Some(row) = locate(&target.spot) else { continue };
            let columns = target.columns.iter().map(|&column| &self.columns[column]).filter(|column| wanted(column));
            cells.extend(columns.filter_map(|column| column.id.field_path()).map(|field| FieldCell { row, field }));
        }
        cells
    }
}
