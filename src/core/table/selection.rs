//! The selected cells. They are held by what they are, so they stay the same when rows and columns move.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::column::{CellId, ColumnId};
use super::layout::{Layout, Position};
use crate::core::edit::identity::handles::Spot;

/// What is pointed at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Cell(Position),
    Row(usize),
    Column(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Selecting {
    Only(Reach),
    /// From the cursor to there, in place of the latest range.
    UpTo(Reach),
    /// Adds it as a new range, or takes it out if it is selected.
    Toggle(Reach),
    All,
    /// Widens the latest range.
    WholeRows,
    WholeColumns,
}

/// The selected columns of one row. The rows of a range share them.
#[derive(Debug, Clone)]
enum SelectedColumns {
    WholeRow,
    Only(Arc<[ColumnId]>),
}

impl SelectedColumns {
    fn holds(&self, column: &ColumnId) -> bool {
        match self {
            Self::WholeRow => true,
            Self::Only(columns) => columns.contains(column),
        }
    }

    fn of(layout: &Layout, is_selected: impl Fn(usize) -> bool) -> Self {
        let columns = layout.columns.iter().enumerate().filter(|(number, _)| is_selected(*number));
        Self::Only(columns.map(|(_, column)| column.id.clone()).collect())
    }
}

/// A row that is out of sight stays in it, but counts for nothing until it is on show again.
#[derive(Default)]
pub(super) struct Selection {
    pub cursor: Option<CellId>,
    /// The end of the latest range that is not the cursor.
    pub far_corner: Option<CellId>,
    /// Where the cursor was put, while the filter hides that row.
    pub row_left_by_cursor: Option<Spot>,
    earlier: FxHashMap<Spot, SelectedColumns>,
    latest: FxHashMap<Spot, SelectedColumns>,
}

fn between(one: usize, other: usize) -> RangeInclusive<usize> {
    one.min(other)..=one.max(other)
}

impl Selection {
    /// Whole rows, with the cursor in the first of them.
    pub fn of_rows(layout: &Layout, rows: &[usize], column: usize) -> Self {
        let cursor = rows.first().map(|&row| layout.cell(Position { row, column }));
        let latest = rows.iter().map(|&row| (layout.rows()[row].spot.clone(), SelectedColumns::WholeRow)).collect();
        Self { far_corner: cursor.clone(), cursor, latest, ..Self::default() }
    }

    fn parts_of_row(&self, row: &Spot) -> impl Iterator<Item = &SelectedColumns> {
        self.latest.get(row).into_iter().chain(self.earlier.get(row))
    }

    pub fn holds(&self, row: &Spot, column: &ColumnId) -> bool {
        self.parts_of_row(row).any(|selected| selected.holds(column))
    }

    /// Whether the row was selected as a row, and not cell by cell.
    pub fn holds_as_a_whole(&self, row: &Spot) -> bool {
        self.parts_of_row(row).any(|selected| matches!(selected, SelectedColumns::WholeRow))
    }

    /// The numbers of the rows on show in which anything may be selected, from top to bottom.
    pub fn rows_in(&self, layout: &Layout) -> Vec<usize> {
        let spots = self.earlier.keys().chain(self.latest.keys());
        let mut numbers: Vec<_> = spots.filter_map(|row| layout.row_number(row)).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// The numbers of the columns on show that are selected in a row.
    pub fn columns_in(&self, layout: &Layout, row: &Spot) -> Vec<usize> {
        let parts_of_row: Vec<_> = self.parts_of_row(row).collect();
        let is_selected =
            |&number: &usize| parts_of_row.iter().any(|selected| selected.holds(&layout.columns[number].id));
        (0..layout.columns.len()).filter(is_selected).collect()
    }

    /// `layout` has at least one cell.
    pub fn change(&mut self, layout: &Layout, selecting: Selecting) {
        self.row_left_by_cursor = None;
        let cursor = self.cursor.as_ref().and_then(|cursor| layout.position(cursor));
        if let (None, Selecting::UpTo(reach)) = (cursor, selecting) {
            return self.change(layout, Selecting::Only(reach));
        }
        let cursor = cursor.unwrap_or(Position { row: 0, column: 0 });
        let far_corner = self.far_corner.as_ref().and_then(|corner| layout.position(corner)).unwrap_or(cursor);
        let all_rows = 0..=layout.rows().len() - 1;
        match selecting {
            Selecting::Only(reach) => {
                *self = Self::default();
                self.stretch(layout, start_of(reach), reach);
            }
            Selecting::UpTo(reach) => self.stretch(layout, cursor, reach),
            Selecting::Toggle(reach) => self.toggle(layout, reach),
            Selecting::All => self.set_latest(layout, all_rows, &SelectedColumns::WholeRow),
            Selecting::WholeRows => {
                self.set_latest(layout, between(cursor.row, far_corner.row), &SelectedColumns::WholeRow)
            }
            Selecting::WholeColumns => {
                let columns = between(cursor.column, far_corner.column);
                self.set_latest(layout, all_rows, &SelectedColumns::of(layout, |column| columns.contains(&column)));
            }
        }
    }

    fn stretch(&mut self, layout: &Layout, from: Position, to: Reach) {
        let (rows, corner) = match to {
            Reach::Cell(corner) => (between(from.row, corner.row), corner),
            Reach::Row(row) => (between(from.row, row), Position { row, column: layout.columns.len() - 1 }),
            Reach::Column(column) => (0..=layout.rows().len() - 1, Position { row: layout.rows().len() - 1, column }),
        };
        // Shift with an arrow goes on with whole rows, if that is what it began with.
        let far_corner = self.far_corner.as_ref().and_then(|corner| layout.position(corner));
        let goes_on_with_rows =
            matches!(self.latest.get(&layout.rows()[from.row].spot), Some(SelectedColumns::WholeRow))
                && self.cursor == Some(layout.cell(from))
                && far_corner.is_some_and(|before| before.column == corner.column);
        let selected = match to {
            Reach::Row(_) => SelectedColumns::WholeRow,
            Reach::Cell(_) if goes_on_with_rows => SelectedColumns::WholeRow,
            _ => SelectedColumns::of(layout, |column| between(from.column, corner.column).contains(&column)),
        };
        self.set_latest(layout, rows, &selected);
        self.cursor = Some(layout.cell(from));
        self.far_corner = Some(layout.cell(corner));
    }

    fn set_latest(&mut self, layout: &Layout, rows: RangeInclusive<usize>, selected: &SelectedColumns) {
        self.latest = layout.rows()[rows].iter().map(|row| (row.spot.clone(), selected.clone())).collect();
    }

    fn toggle(&mut self, layout: &Layout, reach: Reach) {
        self.join_ranges(layout);
        self.stretch(layout, start_of(reach), reach);
        let is_covered = |(row, toggled): (&Spot, &SelectedColumns)| {
            let Some(earlier) = self.earlier.get(row) else { return false };
            layout.columns.iter().all(|column| earlier.holds(&column.id) || !toggled.holds(&column.id))
        };
        if !self.latest.iter().all(is_covered) {
            return;
        }
        for (row, toggled) in std::mem::take(&mut self.latest) {
            let Some(earlier) = self.earlier.get_mut(&row) else { continue };
            *earlier = SelectedColumns::of(layout, |number| {
                let column = &layout.columns[number].id;
                earlier.holds(column) && !toggled.holds(column)
            });
        }
    }

    /// Makes the latest range one of the earlier ones.
    fn join_ranges(&mut self, layout: &Layout) {
        for (row, latest) in std::mem::take(&mut self.latest) {
            let joined = match (self.earlier.get(&row), &latest) {
                (None, _) | (_, SelectedColumns::WholeRow) => latest,
                (Some(SelectedColumns::WholeRow), _) => SelectedColumns::WholeRow,
                (Some(earlier), _) => SelectedColumns::of(layout, |number| {
                    let column = &layout.columns[number].id;
                    earlier.holds(column) || latest.holds(column)
                }),
            };
            self.earlier.insert(row, joined);
        }
    }
}

/// Where the cursor goes when a range begins there.
fn start_of(reach: Reach) -> Position {
    match reach {
        Reach::Cell(position) => position,
        Reach::Row(row) => Position { row, column: 0 },
        Reach::Column(column) => Position { row: 0, column },
    }
}
