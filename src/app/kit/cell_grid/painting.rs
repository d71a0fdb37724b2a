//! The rows in sight: their numbers, their cells and the lines between them.

use std::borrow::Cow;

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Align2, Id, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::fitting::{shortened, whole_or_nothing};
use super::geometry::Geometry;
use super::model::{CellControl, GridCell, GridContent, GridPlace, GridShape};
use crate::app::kit::icons::{Icon, paint_tone, square};
use crate::app::kit::inputs::paint_dropdown_arrow;
use crate::app::kit::text::{paint_line, prose, text_width};
use crate::app::kit::theme::{HAIRLINE, TEXT_INSET, body_font, palette, small_font};

pub(super) const ROOM_FOR_MARK: f32 = 18.0;
pub(super) const ROOM_FOR_CONTROL: f32 = 16.0;
const ROOM_FOR_UNSAVED_DOT: f32 = 16.0;
const UNSAVED_DOT_RADIUS: f32 = 3.0;
const TICK_BOX_SIDE: f32 = 13.0;
const CURSOR_WIDTH: f32 = 2.0;

/// The width that the numbers of so many rows need.
pub(super) fn gutter_width(ui: &Ui, row_count: usize) -> f32 {
    let widest = "0".repeat(row_count.to_string().len().max(2));
    (text_width(ui, &widest, small_font()) + ROOM_FOR_UNSAVED_DOT + TEXT_INSET).ceil()
}

/// The part of a cell that its control takes.
pub(super) fn control_rect(cell: Rect, control: CellControl) -> Rect {
    let width = ROOM_FOR_CONTROL + TEXT_INSET;
    match control {
        CellControl::TickBox { .. } => cell.with_max_x(cell.left() + width),
        CellControl::List | CellControl::Plain => cell.with_min_x(cell.right() - width),
    }
}

pub(super) struct Body<'a> {
    pub id: Id,
    pub shape: &'a GridShape<'a>,
    pub geometry: &'a Geometry,
    pub has_keyboard: bool,
}

impl Body<'_> {
    pub fn show(&self, ui: &Ui, content: &mut impl GridContent) {
        for row in self.geometry.rows_in_sight() {
            self.row(ui, content, row);
        }
        self.paint_lines(ui);
        if let Some(cursor) = self.shape.cursor
            && let Some(x_range) = self.geometry.x_range_in_sight(cursor.column)
        {
            let colour = if self.has_keyboard { palette(ui).accent } else { palette(ui).weak };
            let rect = Rect::from_x_y_ranges(x_range, self.geometry.y_range(cursor.row));
            ui.painter().rect_stroke(rect, 0.0, Stroke::new(CURSOR_WIDTH, colour), StrokeKind::Inside);
        }
    }

    fn row(&self, ui: &Ui, content: &mut impl GridContent, row: usize) {
        let colours = palette(ui);
        let y_range = self.geometry.y_range(row);
        let mut is_any_selected = false;
        for (column, x_range) in self.geometry.columns_in_sight() {
            let place = GridPlace { row, column };
            let rect = Rect::from_x_y_ranges(x_range, y_range);
            let is_selected = content.is_selected(place);
            is_any_selected |= is_selected;
            let shown = content.row(row);
            let cell = &shown.cells[column];
            let fill = match cell.tone {
                _ if is_selected => colours.selected,
                Some(tone) => colours.tint(tone),
                None if cell.is_read_only => colours.canvas,
                None => colours.card,
            };
            ui.painter().rect_filled(rect, 0.0, fill);
            let response = ui.interact(rect, self.id.with((row, column)), Sense::hover());
            response.widget_info(|| {
                let label = format!("{}: {}", shown.name, self.shape.columns[column].heading);
                let info = WidgetInfo::labeled(Role::GridCell, true, label);
                WidgetInfo { current_text_value: Some(cell.text.clone()), ..info }
            });
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_selected(is_selected));
            let is_whole = self.cell(ui, &response, place, cell);
            explain(response, cell, is_whole);
        }
        let shown = content.row(row);
        let rect = Rect::from_x_y_ranges(self.geometry.gutter_range(), y_range);
        ui.painter().rect_filled(rect, 0.0, if is_any_selected { colours.control } else { colours.panel });
        let number = rect.with_max_x(rect.right() - TEXT_INSET);
        paint_line(ui, number, Align2::RIGHT_CENTER, &(row + 1).to_string(), small_font(), colours.weak);
        if shown.is_unsaved {
            let centre = rect.left_center() + vec2(ROOM_FOR_UNSAVED_DOT / 2.0, 0.0);
            ui.painter().circle_filled(centre, UNSAVED_DOT_RADIUS, colours.accent);
        }
        let response = ui.interact(rect, self.id.with(("row", row)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::RowHeader, true, format!("Row of {}", shown.name)));
    }

    /// Says whether all of the text was shown.
    fn cell(&self, ui: &Ui, response: &Response, place: GridPlace, cell: &GridCell) -> bool {
        let colours = palette(ui);
        let is_numeric = self.shape.columns[place.column].is_numeric;
        let colour = if cell.is_faint { colours.weak } else { colours.text };
        let mut free = response.rect.shrink2(vec2(TEXT_INSET, 0.0));
        if free.width() < ROOM_FOR_MARK {
            return cell.text.is_empty();
        }
        match cell.control {
            CellControl::Plain => {}
            CellControl::List => {
                if response.contains_pointer() || self.shape.cursor == Some(place) {
                    paint_dropdown_arrow(ui, control_rect(response.rect, cell.control).center());
                }
                free.max.x -= ROOM_FOR_CONTROL;
            }
            CellControl::TickBox { is_ticked } => {
                let tick_box = square(free.left_center() + vec2(TICK_BOX_SIDE / 2.0, 0.0), TICK_BOX_SIDE);
                ui.painter().rect_stroke(tick_box, 2.0, Stroke::new(HAIRLINE, colours.weak), StrokeKind::Inside);
                if is_ticked {
                    Icon::TICK.paint(ui.painter(), tick_box, colour);
                }
                free.min.x += ROOM_FOR_CONTROL + TEXT_INSET / 2.0;
                free.max.x += TEXT_INSET / 2.0;
            }
        }
        if let Some(tone) = cell.tone {
            // The mark stands at the end that the text leaves free.
            let half = vec2(ROOM_FOR_MARK / 2.0 - TEXT_INSET / 2.0, 0.0);
            if is_numeric {
                paint_tone(ui, free.left_center() + half, tone);
                free.min.x += ROOM_FOR_MARK;
            } else {
                paint_tone(ui, free.right_center() - half, tone);
                free.max.x -= ROOM_FOR_MARK;
            }
        }
        if cell.text.is_empty() {
            return true;
        }
        let fits = |text: &str| text_width(ui, text, body_font()) <= free.width();
        let (shown, align) = if is_numeric {
            (Cow::Borrowed(whole_or_nothing(&cell.text, fits)), Align2::RIGHT_CENTER)
        } else {
            (shortened(&cell.text, fits), Align2::LEFT_CENTER)
        };
        let format = TextFormat { italics: cell.is_faint, ..TextFormat::simple(body_font(), colour) };
        let galley = ui.painter().layout_job(LayoutJob::single_section(shown.to_string(), format));
        ui.painter().galley(align.align_size_within_rect(galley.size(), free).min, galley, colour);
        shown == cell.text
    }

    fn paint_lines(&self, ui: &Ui) {
        let geometry = self.geometry;
        let line = Stroke::new(HAIRLINE, palette(ui).line);
        let rows = geometry.rows_in_sight();
        let Some(last_row) = rows.clone().next_back() else { return };
        let down = geometry.body().top()..=geometry.y_range(last_row).max;
        let mut right = geometry.gutter_range().max;
        ui.painter().vline(right, down.clone(), line);
        for (_, x_range) in geometry.columns_in_sight() {
            right = x_range.max;
            ui.painter().vline(right, down.clone(), line);
        }
        for row in rows {
            ui.painter().hline(geometry.whole.left()..=right, geometry.y_range(row).max, line);
        }
        if geometry.scroll.x > 0.0 {
            ui.painter().vline(
                geometry.frozen_edge(),
                down,
                Stroke::new(HAIRLINE, palette(ui).weak.gamma_multiply(0.5)),
            );
        }
    }
}

fn explain(response: Response, cell: &GridCell, is_whole: bool) {
    /// A file can make a text of any length, and a tooltip cannot scroll.
    const MOST_BYTES: usize = 1200;
    if is_whole && cell.notes.is_empty() {
        return;
    }
    response.on_hover_ui(|ui| {
        if !is_whole {
            ui.label(&cell.text[..cell.text.floor_char_boundary(MOST_BYTES)]);
        }
        for note in &cell.notes {
            prose(ui, note, palette(ui).text);
        }
    });
}
