//! Tables with fixed row heights. Only the rows in view are laid out.
//!
//! A table never cuts a number short. Its columns follow what their cells hold, and those that then have no room are
//! reached with a pager, while the first stays in place.

mod column;
mod copying;
mod headings;
mod pager;
mod painted;
mod row;
mod widths;

use std::ops::Range;

use eframe::egui::{Id, Rangef, Rect, Sense, Stroke, Ui, UiBuilder, vec2};

pub(crate) use self::column::{Sort, TableColumn, number_column, text_column};
pub(crate) use self::copying::take_copy_report;
use self::row::CellRecord;
pub(crate) use self::row::TableRow;
use self::widths::{ColumnNeeds, Placement};
use super::buttons::ICON_BUTTON_SIDE;
use super::theme::{HAIRLINE, ROW_HEIGHT, SMALL_GAP, palette};

/// The rules between rows are fainter than the one under the headings.
const RULE_OPACITY: f32 = 0.6;
/// What the columns leave free for the button that copies the table.
const COPY_BUTTON_ROOM: f32 = ICON_BUTTON_SIDE + SMALL_GAP;

/// A table of results, which can be copied into a spreadsheet.
pub(crate) fn table(ui: &mut Ui, columns: &[TableColumn], rows: usize, fill_row: impl FnMut(&mut TableRow<'_>)) {
    sortable_table(ui, columns, None, rows, fill_row);
}

/// A [`table`] in which a click on a heading changes `sort`. The caller orders the rows by it.
pub(crate) fn sortable_table(
    ui: &mut Ui,
    columns: &[TableColumn],
    sort: Option<&mut Sort>,
    rows: usize,
    mut fill_row: impl FnMut(&mut TableRow<'_>),
) {
    let id = ui.next_auto_id();
    let room = ui.available_width() - COPY_BUTTON_ROOM;
    let mut memory = TableMemory::load(ui, id, columns, rows);
    let heading_room = headings::needs(ui, columns, sort.as_deref());
    let place = |memory: &TableMemory| {
        let needs = ColumnNeeds::of_all(columns, &heading_room, &memory.widest_cells);
        Placement::paged(&needs, room, memory.first_paged_column)
    };
    let placement = place(&memory);

    // The scope is there with or without a pager, so that the ids of what follows do not depend on the width.
    ui.scope(|ui| {
        if let Some(first) = pager::show(ui, id, &placement) {
            memory.first_paged_column = first;
        }
        let layout = TableLayout::allocate(ui, id, columns, &placement, rows);
        headings::show(ui, &layout, sort);
        copying::offer(ui, &layout, &mut fill_row);
        layout.body(ui, &mut memory.widest_cells, fill_row);
    });

    if place(&memory) != placement {
        ui.ctx().request_discard("a table's columns have moved");
        ui.ctx().request_repaint();
    }
    ui.data_mut(|data| data.insert_temp(id, memory));
}

/// A table of inputs. It is not copied, and it hides no column: where it lacks room it grows, so ask
/// [`form_table_fits`] first.
pub(crate) fn form_table(ui: &mut Ui, columns: &[TableColumn], rows: usize, fill_row: impl FnMut(&mut TableRow<'_>)) {
    let id = ui.next_auto_id();
    let mut unmeasured = vec![0.0; columns.len()];
    let needs = ColumnNeeds::of_all(columns, &headings::needs(ui, columns, None), &unmeasured);
    let placement = Placement::whole(&needs, ui.available_width());
    let layout = TableLayout::allocate(ui, id, columns, &placement, rows);
    headings::show(ui, &layout, None);
    layout.body(ui, &mut unmeasured, fill_row);
}

/// Whether a [`form_table`] would keep within the width that is left.
pub(crate) fn form_table_fits(ui: &Ui, columns: &[TableColumn]) -> bool {
    let unmeasured = vec![0.0; columns.len()];
    let needs = ColumnNeeds::of_all(columns, &headings::needs(ui, columns, None), &unmeasured);
    Placement::whole(&needs, 0.0).width() <= ui.available_width()
}

/// What a table keeps from one frame to the next.
#[derive(Clone)]
struct TableMemory {
    /// Of the headings and the number of rows. With another, this is another table.
    shape: Id,
    /// For each column, of the cells seen so far. They never shrink, so that columns stand still while rows scroll by.
    widest_cells: Vec<f32>,
    first_paged_column: usize,
}

impl TableMemory {
    fn load(ui: &Ui, id: Id, columns: &[TableColumn], rows: usize) -> Self {
        let shape = columns.iter().fold(id.with(rows), |shape, column| shape.with(&column.heading));
        match ui.data(|data| data.get_temp::<Self>(id)) {
            Some(memory) if memory.shape == shape => memory,
            _ => Self { shape, widest_cells: vec![0.0; columns.len()], first_paged_column: 0 },
        }
    }
}

/// Where the parts of a table are. Line 0 holds the headings, and the rows follow it.
struct TableLayout<'a> {
    id: Id,
    rect: Rect,
    columns: &'a [TableColumn],
    /// For each column. One that is paged out of sight has none.
    x_ranges: Vec<Option<Rangef>>,
    rows: usize,
}

impl<'a> TableLayout<'a> {
    fn allocate(ui: &mut Ui, id: Id, columns: &'a [TableColumn], placement: &Placement, rows: usize) -> Self {
        let size = vec2(ui.available_width().max(placement.width()), ROW_HEIGHT * (rows + 1) as f32);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        Self { id, rect, columns, x_ranges: placement.x_ranges(rect.left()), rows }
    }

    fn line_rect(&self, line: usize) -> Rect {
        let corner = self.rect.min + vec2(0.0, ROW_HEIGHT * line as f32);
        Rect::from_min_size(corner, vec2(self.rect.width(), ROW_HEIGHT))
    }

    fn line_at(&self, y: f32) -> usize {
        ((y - self.rect.top()) / ROW_HEIGHT) as usize
    }

    /// The rows in view, and one beyond each edge, so that Tab can reach it and scroll to it.
    fn rows_to_lay_out(&self, in_view: Rect) -> Range<usize> {
        let first_in_view = self.line_at(in_view.top()).saturating_sub(1);
        let first_below = self.line_at(in_view.bottom());
        first_in_view.saturating_sub(1)..self.rows.min(first_below + 1)
    }

    fn body(&self, ui: &mut Ui, widest_cells: &mut [f32], mut fill_row: impl FnMut(&mut TableRow<'_>)) {
        let colours = palette(ui);
        let mut body = ui.new_child(UiBuilder::new().id_salt(self.id).max_rect(self.rect));
        for index in self.rows_to_lay_out(ui.clip_rect()) {
            let rect = self.line_rect(index + 1);
            let rule_colour = if index == 0 { colours.hover } else { colours.line.gamma_multiply(RULE_OPACITY) };
            ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(HAIRLINE, rule_colour));
            let record = CellRecord::Widths(widest_cells);
            fill_row(&mut TableRow::new(&mut body, index, rect, self.columns, &self.x_ranges, record));
        }
    }
}
