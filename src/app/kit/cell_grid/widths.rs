//! The widths of the columns. Each is fitted once, so that cells do not move under the pointer.

use std::collections::HashMap;
use std::ops::Range;

use eframe::egui::{Id, Ui};

use super::fitting::measurable_start;
use super::headings::ROOM_FOR_SORT;
use super::model::{CellControl, GridCell, GridColumn, GridContent};
use super::painting::{ROOM_FOR_CONTROL, ROOM_FOR_MARK};
use crate::app::kit::text::text_width;
use crate::app::kit::theme::{TEXT_INSET, body_font, small_font};

const LEAST_WIDTH: f32 = 44.0;
/// An empty column of text has room for a word or two.
const LEAST_TEXT_WIDTH: f32 = 90.0;
/// A column of text is not fitted past this.
const MOST_TEXT_WIDTH: f32 = 220.0;

#[derive(Clone, Copy)]
struct Width {
    points: f32,
    is_set_by_user: bool,
}

#[derive(Default)]
pub(super) struct Widths(HashMap<Id, Width>);

impl Widths {
    pub fn of(&self, column: &GridColumn) -> f32 {
        self.0.get(&column.id).map_or(LEAST_WIDTH, |width| width.points)
    }

    pub fn is_known(&self, column: &GridColumn) -> bool {
        self.0.contains_key(&column.id)
    }

    pub fn set(&mut self, column: &GridColumn, points: f32) {
        self.0.insert(column.id, Width { points: points.max(LEAST_WIDTH).round(), is_set_by_user: true });
    }

    /// The column is then fitted to its content again.
    pub fn forget(&mut self, column: &GridColumn) {
        self.0.remove(&column.id);
    }

    /// Fits the column at `index` to these rows. Numbers and the rows' names get room for the mark of an issue.
    pub fn fit(
        &mut self,
        ui: &Ui,
        column: &GridColumn,
        index: usize,
        rows: impl Iterator<Item = usize>,
        content: &mut impl GridContent,
    ) {
        let mut for_cells = rows.map(|row| needed_by(ui, &content.row(row).cells[index])).fold(0.0, f32::max);
        if column.is_numeric || index == 0 {
            for_cells += ROOM_FOR_MARK;
        }
        if !column.is_numeric {
            for_cells = for_cells.clamp(LEAST_TEXT_WIDTH, MOST_TEXT_WIDTH);
        }
        let for_heading = text_width(ui, &column.heading, small_font()) + ROOM_FOR_SORT + TEXT_INSET;
        let points = for_cells.max(for_heading).max(LEAST_WIDTH).ceil() + 1.0;
        self.0.insert(column.id, Width { points, is_set_by_user: false });
    }

    /// The one reason to widen a column later: of a number that does not fit, nothing at all would be shown.
    pub fn make_room_for_numbers(
        &mut self,
        ui: &Ui,
        column: &GridColumn,
        index: usize,
        rows: Range<usize>,
        content: &mut impl GridContent,
    ) {
        let Some(width) = self.0.get_mut(&column.id).filter(|width| !width.is_set_by_user) else { return };
        for row in rows {
            let cell = &content.row(row).cells[index];
            let for_mark = if cell.tone.is_some() { ROOM_FOR_MARK } else { 0.0 };
            width.points = width.points.max((needed_by(ui, cell) + for_mark).ceil() + 1.0);
        }
    }
}

fn needed_by(ui: &Ui, cell: &GridCell) -> f32 {
    let mut width = text_width(ui, measurable_start(&cell.text), body_font()) + 2.0 * TEXT_INSET;
    if cell.control != CellControl::Plain {
        width += ROOM_FOR_CONTROL;
    }
    width
}
