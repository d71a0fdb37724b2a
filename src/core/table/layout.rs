//! The rows and the columns that are on show, in their order.

use rustc_hash::{FxHashMap, FxHashSet};

use super::column::{CellId, Column, ColumnId};
use super::subject::RowPlace;
use crate::core::edit::identity::handles::Spot;

/// A cell's place in one layout. Whatever outlives the layout holds a [`CellId`] instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position {
    pub row: usize,
    pub column: usize,
}

#[derive(Debug, Clone)]
pub(crate) struct Row {
    pub spot: Spot,
    pub place: RowPlace,
}

#[derive(Default)]
pub(crate) struct Layout {
    pub columns: Vec<Column>,
    rows: Vec<Row>,
    row_numbers: FxHashMap<Spot, usize>,
}

impl Layout {
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(super) fn set_rows(&mut self, rows: Vec<Row>) {
        let is_same_order = rows.iter().map(|row| &row.spot).eq(self.rows.iter().map(|row| &row.spot));
        if !is_same_order {
            self.row_numbers = rows.iter().map(|row| row.spot.clone()).zip(0..).collect();
        }
        self.rows = rows;
    }

    /// After the last row of its definition, or else at the end.
    pub(super) fn add_beside_its_fellows(&mut self, row: Row) {
        let mut rows = self.rows.clone();
        rows.retain(|other| other.spot != row.spot);
        let last_fellow = rows.iter().rposition(|other| other.place.at == row.place.at);
        rows.insert(last_fellow.map_or(rows.len(), |last| last + 1), row);
        self.set_rows(rows);
    }

    pub fn row_number(&self, row: &Spot) -> Option<usize> {
        self.row_numbers.get(row).copied()
    }

    pub fn column_number(&self, id: &ColumnId) -> Option<usize> {
        self.columns.iter().position(|column| column.id == *id)
    }

    /// `None` while the cell is not on show.
    pub fn position(&self, cell: &CellId) -> Option<Position> {
        Some(Position { row: self.row_number(&cell.row)?, column: self.column_number(&cell.column)? })
    }

    pub fn cell(&self, position: Position) -> CellId {
        CellId { row: self.rows[position.row].spot.clone(), column: self.columns[position.column].id.clone() }
    }

    /// The rows on show that are still there, at their new places.
    pub(super) fn rows_found_again(&self, locate: impl Fn(&Spot) -> Option<RowPlace>) -> Vec<Row> {
        self.rows.iter().filter_map(|row| Some(Row { place: locate(&row.spot)?, spot: row.spot.clone() })).collect()
    }
}

/// `kept` in its order, with each row that only `fresh` has after the row that it follows there.
pub(super) fn with_arrivals(kept: Vec<RowPlace>, fresh: &[RowPlace]) -> Vec<RowPlace> {
    let known: FxHashSet<_> = kept.iter().copied().collect();
    let mut arrivals_after: FxHashMap<Option<RowPlace>, Vec<RowPlace>> = FxHashMap::default();
    let mut last_known = None;
    for &place in fresh {
        if known.contains(&place) {
            last_known = Some(place);
        } else {
            arrivals_after.entry(last_known).or_default().push(place);
        }
    }
    let mut merged = arrivals_after.remove(&None).unwrap_or_default();
    for place in kept {
        merged.push(place);
        merged.extend(arrivals_after.remove(&Some(place)).unwrap_or_default());
    }
    merged
}
