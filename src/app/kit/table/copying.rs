//! Puts a table on the clipboard, as tab-separated text.

use std::ops::Range;

use eframe::egui::{Context, Id, Popup, RawInput, Rect, Sense, SetOpenCommand, Ui, UiBuilder, vec2};

use super::TableLayout;
use super::column::TableColumn;
use super::row::{CellRecord, TableRow};
use crate::app::kit::buttons::{ICON_BUTTON_SIDE, icon_button};
use crate::app::kit::icons::{Icon, square};
use crate::app::kit::spreadsheet::{number_cell, tab_separated_line, text_cell};
use crate::app::kit::theme::{self, ROW_HEIGHT};

/// egui keeps what it lays out until the end of a pass, so a long table is read in several.
const ROWS_PER_PASS: usize = 500;
/// Of a row that is laid out only to be read.
const READING_WIDTH: f32 = 600.0;

/// Where in egui's memory the number of copied rows waits for the window.
fn slot() -> Id {
    Id::unique("copied rows")
}

/// What to tell the user, if a table has just been copied.
pub(crate) fn take_copy_report(context: &Context) -> Option<String> {
    let count: usize = context.data_mut(|data| data.remove_temp(slot()))?;
    let rows = if count == 1 { "1 row".to_owned() } else { format!("{count} rows") };
    Some(format!("Copied the headings and {rows}. They paste into a spreadsheet as columns."))
}

/// Shows the button and the context menu, and copies what they ask for.
pub(super) fn offer(ui: &mut Ui, table: &TableLayout<'_>, fill_row: &mut dyn FnMut(&mut TableRow<'_>)) {
    let by_button = button(ui, table);
    let by_menu = context_menu(ui, table);
    let Some(rows) = by_button.or(by_menu) else { return };
    ui.data_mut(|data| data.insert_temp(slot(), rows.len()));
    ui.ctx().copy_text(tab_separated(table.columns, rows, fill_row));
    ui.ctx().request_repaint();
}

fn button(ui: &mut Ui, table: &TableLayout<'_>) -> Option<Range<usize>> {
    let centre = table.line_rect(0).right_center() - vec2(ICON_BUTTON_SIDE / 2.0, 0.0);
    let place = UiBuilder::new().scope_id(table.id.with("copy")).max_rect(square(centre, ICON_BUTTON_SIDE));
    let subject = table.columns.first().map_or("", |first| &first.heading);
    let button = icon_button(&mut ui.new_child(place), Icon::COPY, "Copy the table, to paste it into a spreadsheet");
    if button.accessible_name(format!("Copy the table: {subject}")).clicked() { Some(0..table.rows) } else { None }
}

/// It opens over any cell, also over one that takes clicks of its own.
fn context_menu(ui: &Ui, table: &TableLayout<'_>) -> Option<Range<usize>> {
    let id = table.id.with("menu");
    let area = ui.interact(table.rect, id, Sense::hover());
    let mut command = None;
    if ui.rect_contains_pointer(table.rect)
        && ui.input(|input| input.pointer.secondary_clicked())
        && let Some(pointer) = ui.ctx().pointer_interact_pos()
    {
        ui.data_mut(|data| data.insert_temp(id, table.line_at(pointer.y)));
        command = Some(SetOpenCommand::Bool(true));
    }
    let shown = Popup::menu(&area).open_memory(command).at_pointer_fixed().show(|ui| {
        let line: usize = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let mut rows = None;
        if ui.button("Copy the table").clicked() {
            rows = Some(0..table.rows);
        }
        if (1..=table.rows).contains(&line) && ui.button("Copy this row").clicked() {
            rows = Some(line - 1..line);
        }
        rows
    });
    shown?.inner
}

fn tab_separated(columns: &[TableColumn], rows: Range<usize>, fill_row: &mut dyn FnMut(&mut TableRow<'_>)) -> String {
    let mut text = tab_separated_line(columns.iter().map(|column| text_cell(&column.heading)));
    // In a context of their own the rows take no focus and no click from the window, and paint nothing on it.
    let unseen = Context::default();
    theme::install(&unseen);
    for first in rows.clone().step_by(ROWS_PER_PASS) {
        let batch = first..rows.end.min(first + ROWS_PER_PASS);
        let mut lines = String::new();
        let mut output = unseen.run_ui(RawInput::default(), |ui| {
            lines = batch.clone().map(|index| line_of(ui, columns, index, fill_row)).collect();
        });
        output.textures_delta.clear();
        text.push_str(&lines);
    }
    text
}

fn line_of(ui: &mut Ui, columns: &[TableColumn], index: usize, fill_row: &mut dyn FnMut(&mut TableRow<'_>)) -> String {
    let rect = Rect::from_min_size(ui.max_rect().min, vec2(READING_WIDTH, ROW_HEIGHT));
    let x_ranges = vec![Some(rect.x_range()); columns.len()];
    let mut shown = Vec::new();
    fill_row(&mut TableRow::new(ui, index, rect, columns, &x_ranges, CellRecord::Texts(&mut shown)));
    shown.resize(columns.len(), String::new());
    let cell = |(column, text): (&TableColumn, &String)| {
        if column.is_numeric { number_cell(text) } else { text_cell(text) }
    };
    tab_separated_line(columns.iter().zip(&shown).map(cell))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::kit::{self, number_column, text_column};

    #[test]
    fn every_row_is_copied_whatever_its_cells_hold() {
        let columns = [text_column("Name", 1.0), number_column("Mass (kg)", 1.0), number_column("Note", 1.0)];
        let rows = 0..ROWS_PER_PASS + 1;
        let text = tab_separated(&columns, rows.clone(), &mut |row| {
            let number = row.index + 1;
            row.cell(|ui| kit::link(ui, format!("=Ore {number}")));
            row.text(kit::fixed(-100.0 * number as f64, 1));
        });
        assert!(text.starts_with("Name\tMass (kg)\tNote\n'=Ore 1\t-100.0\t\n"), "{text}");
        assert!(text.ends_with("'=Ore 501\t-50100.0\t\n"));
        assert_eq!(text.lines().count(), rows.len() + 1);
    }
}
