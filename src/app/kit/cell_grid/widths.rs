//! The widths of the columns. One that the user has not set grows to hold what comes into sight, and never shrinks.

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
/// A column of text does not grow past this by itself.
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

    /// Widens the column at `index` for these rows.
    pub fn fit(
        &mut self,
        ui: &Ui,
        column: &GridColumn,
        index: usize,
        rows: Range<usize>,
        content: &mut impl GridContent,
    ) {
        let width = self.0.entry(column.id).or_insert(Width { points: LEAST_WIDTH, is_set_by_user: false });
        if width.is_set_by_user {
            return;
        }
        let mut needed = text_width(ui, &column.heading, small_font()) + ROOM_FOR_SORT + TEXT_INSET;
        for row in rows {
            let for_cell = needed_by(ui, &content.row(row).cells[index]);
            needed = needed.max(if column.is_numeric { for_cell } else { for_cell.min(MOST_TEXT_WIDTH) });
        }
        width.points = width.points.max(needed.ceil() + 1.0);
    }
}

fn needed_by(ui: &Ui, cell: &GridCell) -> f32 {
    let mut width = text_width(ui, measurable_start(&cell.text), body_font()) + 2.0 * TEXT_INSET;
    if cell.control != CellControl::Plain {
        width += ROOM_FOR_CONTROL;
    }
    if cell.tone.is_some() {
        width += ROOM_FOR_MARK;
    }
    width
}
