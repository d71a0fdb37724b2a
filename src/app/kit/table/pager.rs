//! The way to the columns for which a table has no room.

use eframe::egui::{Id, Ui};

use super::widths::Placement;
use crate::app::kit::layout::{from_right, with_id};

/// It shows nothing while every column is in sight. It gives the column that is to come next to the first.
pub(super) fn show(ui: &mut Ui, table: Id, placement: &Placement) -> Option<usize> {
    let page = &placement.page;
    let before = page.start.saturating_sub(1);
    let after = placement.column_count().saturating_sub(page.end);
    if before == 0 && after == 0 {
        return None;
    }
    let mut first = None;
    let buttons = |ui: &mut Ui| {
        if after > 0 && is_clicked(ui, table.with("later"), &format!("{} ›", more_columns(after))) {
            first = Some(page.end);
        }
        if before > 0 && is_clicked(ui, table.with("earlier"), &format!("‹ {}", more_columns(before))) {
            first = Some(page.start.saturating_sub(page.len()));
        }
    };
    ui.horizontal(|ui| from_right(ui, buttons));
    first
}

fn more_columns(count: usize) -> String {
    if count == 1 { "1 more column".to_owned() } else { format!("{count} more columns") }
}

fn is_clicked(ui: &mut Ui, id: Id, text: &str) -> bool {
    let help = "The window is too narrow for all the columns at once. A copy of the table has them all.";
    with_id(ui, id, |ui| ui.button(text)).on_hover_text(help).clicked()
}
