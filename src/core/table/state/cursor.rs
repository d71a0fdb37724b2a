//! A table's cursor and selection. Typing goes where the cursor is, so nothing moves it but the designer's own acts.

use super::Table;
use crate::core::edit::identity::handles::{Handle, Handles, Spot};
use crate::core::table::layout::{Position, Row};
use crate::core::table::selection::{Reach, Selecting, Selection};
use crate::core::table::sequel::Sequel;

pub(in crate::core::table) struct SelectedRow {
    pub number: usize,
    /// Their numbers, from left to right.
    pub columns: Vec<usize>,
    pub is_whole: bool,
}

/// A [`Sequel`] that waits for the table's next update.
pub(super) enum AwaitedSequel {
    LeaveDeletedRow,
    SelectRows(Vec<Spot>),
}

impl Table {
    /// `None` while its cell is not on show. It is there again when the cell is.
    pub fn cursor(&self) -> Option<Position> {
        self.layout.position(self.selection.cursor.as_ref()?)
    }

    pub fn far_corner(&self) -> Option<Position> {
        self.layout.position(self.selection.far_corner.as_ref()?)
    }

    pub fn select(&mut self, selecting: Selecting) {
        if !self.layout.rows().is_empty() {
            self.selection.change(&self.layout, selecting);
            self.selection_version += 1;
        }
    }

    /// Puts the cursor in the first row of a definition, and says whether it has one on show.
    pub fn go_to(&mut self, definition: Handle) -> bool {
        let Some(row) = self.layout.rows().iter().position(|row| row.spot.definition == definition) else {
            return false;
        };
        let column = self.cursor().map_or(0, |cursor| cursor.column);
        self.select(Selecting::Only(Reach::Cell(Position { row, column })));
        true
    }

    /// A cursor whose row the designer has filtered away moves to another selected row, or else to the first. The
    /// selection does not follow it there, and it returns with the filter that shows its own row again.
    pub(super) fn bring_cursor_to_a_row(&mut self) {
        let Some(first_row) = self.layout.rows().first() else { return };
        let Some(mut cursor) = self.selection.cursor.clone() else { return };
        let own_row = self.selection.row_left_by_cursor.take().unwrap_or(cursor.row);
        if self.layout.row_number(&own_row).is_some() {
            cursor.row = own_row;
        } else {
            let first_selected = self.layout.rows().iter().find(|row| self.selection.holds(&row.spot, &cursor.column));
            cursor.row = first_selected.unwrap_or(first_row).spot.clone();
            self.selection.row_left_by_cursor = Some(own_row);
        }
        self.selection.cursor = Some(cursor);
    }

    /// Call it when a plan has been applied. `handles` are those of the snapshot that came of it.
    pub fn expect(&mut self, sequel: &Sequel, handles: &Handles) {
        self.sequel = match sequel {
            Sequel::Nothing => None,
            Sequel::LeaveDeletedRow => Some(AwaitedSequel::LeaveDeletedRow),
            Sequel::SelectRows(places) => {
                Some(AwaitedSequel::SelectRows(places.iter().map(|&place| self.subject.spot(handles, place)).collect()))
            }
        };
    }

    pub(super) fn carry_out_sequel(&mut self, handles: &Handles, cursor_before: Option<Position>) {
        match (self.sequel.take(), cursor_before) {
            (Some(AwaitedSequel::LeaveDeletedRow), Some(before)) => {
                let row = before.row.min(self.layout.rows().len().saturating_sub(1));
                let column = before.column.min(self.layout.columns.len() - 1);
                self.select(Selecting::Only(Reach::Cell(Position { row, column })));
            }
            (Some(AwaitedSequel::SelectRows(spots)), _) => {
                self.show_whatever_the_filter(&spots, handles);
                let mut rows: Vec<_> = spots.iter().filter_map(|spot| self.layout.row_number(spot)).collect();
                rows.sort_unstable();
                let column = cursor_before.map_or(0, |before| before.column).min(self.layout.columns.len() - 1);
                self.selection = Selection::of_rows(&self.layout, &rows, column);
                self.selection_version += 1;
            }
            _ => {}
        }
    }

    fn show_whatever_the_filter(&mut self, spots: &[Spot], handles: &Handles) {
        let locate = self.subject.locator(handles);
        let hidden = spots.iter().filter(|spot| self.layout.row_number(spot).is_none());
        let hidden: Vec<_> = hidden.filter_map(|spot| Some(Row { place: locate(spot)?, spot: spot.clone() })).collect();
        if !hidden.is_empty() {
            self.layout.set_rows([self.layout.rows(), &hidden].concat());
            self.layout_version += 1;
            self.is_out_of_order = true;
        }
    }

    pub fn is_selected(&self, position: Position) -> bool {
        self.selection.holds(&self.layout.rows()[position.row].spot, &self.layout.columns[position.column].id)
    }

    /// The selected cells that are on show, row by row. If there are none, the cursor's cell stands in for them.
    pub(in crate::core::table) fn selected(&self) -> Vec<SelectedRow> {
        let mut selected = Vec::new();
        for number in self.selection.rows_in(&self.layout) {
            let row = &self.layout.rows()[number];
            let columns = self.selection.columns_in(&self.layout, &row.spot);
            if !columns.is_empty() {
                selected.push(SelectedRow { number, columns, is_whole: self.selection.holds_as_a_whole(&row.spot) });
            }
        }
        if selected.is_empty()
            && let Some(cursor) = self.cursor()
        {
            selected.push(SelectedRow { number: cursor.row, columns: vec![cursor.column], is_whole: false });
        }
        selected
    }
}
