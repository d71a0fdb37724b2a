//! A table in the manual. Its cells wrap, and it scrolls sideways only if even its longest words do not fit.

use eframe::egui::{ScrollArea, Ui};

use super::text::{font_of, paragraph};
use crate::app::kit;
use crate::app::kit::theme::{GAP, SMALL_GAP};
use crate::app::manual::Target;
use crate::app::manual::blocks::{Run, Table};

/// It keeps a word that just fits from being broken by rounding.
const SLACK: f32 = 4.0;

#[derive(Clone, Copy, Default)]
struct ColumnNeeds {
    longest_word: f32,
    longest_cell: f32,
}

/// Gives the target of the link that was clicked.
pub(super) fn show<'a>(ui: &mut Ui, table: &'a Table) -> Option<&'a Target> {
    let widths = widths(&needs_of(ui, table), ui.available_width());
    let mut clicked = None;
    kit::following_focus(ui, ScrollArea::horizontal(), |ui| {
        ui.set_width(widths.iter().map(|width| width + GAP).sum::<f32>() - GAP);
        ui.spacing_mut().item_spacing = [GAP, SMALL_GAP].into();
        for row in &table.rows {
            ui.horizontal_top(|ui| {
                for (cell, &width) in row.iter().zip(&widths) {
                    clicked = kit::column(ui, width, |ui| paragraph(ui, cell)).or(clicked);
                }
            });
            ui.separator();
        }
    });
    clicked
}

fn needs_of(ui: &Ui, table: &Table) -> Vec<ColumnNeeds> {
    let mut columns = vec![ColumnNeeds::default(); table.rows.first().map_or(0, Vec::len)];
    for row in &table.rows {
        for (cell, column) in row.iter().zip(&mut columns) {
            let width = |run: &Run, text: &str| kit::text_width(ui, text, font_of(&run.style));
            let whole: f32 = cell.iter().map(|run| width(run, &run.text)).sum();
            column.longest_cell = column.longest_cell.max(whole + SLACK);
            for run in cell {
                let word = run.text.split(' ').max_by_key(|word| word.len()).unwrap_or_default();
                column.longest_word = column.longest_word.max(width(run, word) + SLACK);
            }
        }
    }
    columns
}

/// Each column has room for its longest word. The rest goes to them by how much they would otherwise wrap.
fn widths(columns: &[ColumnNeeds], room: f32) -> Vec<f32> {
    let least: f32 = columns.iter().map(|column| column.longest_word + GAP).sum::<f32>() - GAP;
    let spare = (room - least).max(0.0);
    let wish_of = |column: &ColumnNeeds| (column.longest_cell - column.longest_word).max(SLACK);
    let wished: f32 = columns.iter().map(wish_of).sum();
    columns.iter().map(|column| column.longest_word + spare * wish_of(column) / wished).collect()
}
