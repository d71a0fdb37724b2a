//! The line of headings, with the buttons that sort and the edges that resize.

use eframe::egui::{Align2, CursorIcon, Id, Rangef, Rect, Role, Sense, Stroke, Ui, UiBuilder, WidgetInfo};

use super::fitting::shortened;
use super::geometry::Geometry;
use super::model::{GridColumn, GridEvent, GridShape, SortMark};
use super::widths::Widths;
use crate::app::kit::buttons::paint_flat_button;
use crate::app::kit::icons::{Icon, square};
use crate::app::kit::text::{paint_line, prose, text_width};
use crate::app::kit::theme::{HAIRLINE, TEXT_INSET, palette, small_font};

pub(super) const ROOM_FOR_SORT: f32 = 22.0;
const SORT_BUTTON_SIDE: f32 = 18.0;
const SORT_ICON_SIDE: f32 = 12.0;
/// How far from a column's edge it can be taken hold of.
const GRIP_REACH: f32 = 3.0;

pub(super) struct Headings<'a> {
    pub id: Id,
    pub shape: &'a GridShape<'a>,
    pub geometry: &'a Geometry,
}

impl Headings<'_> {
    pub fn show(&self, ui: &mut Ui, widths: &mut Widths) -> Option<GridEvent> {
        let line = self.geometry.headings();
        ui.painter().rect_filled(line, 0.0, palette(ui).panel);
        let corner = Rect::from_x_y_ranges(self.geometry.gutter_range(), line.y_range());
        let corner = ui.interact(corner, self.id.with("corner"), Sense::hover()).on_hover_text("Select everything");
        corner.widget_info(|| WidgetInfo::labeled(Role::ColumnHeader, true, "Select everything"));
        let mut event = None;
        for (index, x_range) in self.geometry.columns_in_sight() {
            // A heading that is partly out of sight is cut by the edge, and not shortened.
            let mut in_sight = ui.new_child(UiBuilder::new().id_salt(self.shape.columns[index].id));
            in_sight.shrink_clip_rect(Rect::from_x_y_ranges(x_range, line.y_range()));
            let whole = Rect::from_x_y_ranges(self.geometry.x_range(index), line.y_range());
            let is_sorted = self.heading(&in_sight, index, whole);
            if is_sorted {
                event = Some(GridEvent::Sort { column: index });
            }
        }
        for (index, _) in self.geometry.columns_in_sight() {
            self.grip(ui, index, widths);
        }
        ui.painter().hline(line.x_range(), line.bottom(), Stroke::new(HAIRLINE, palette(ui).hover));
        event
    }

    /// Says whether its button was clicked.
    fn heading(&self, ui: &Ui, index: usize, rect: Rect) -> bool {
        let colours = palette(ui);
        let column = &self.shape.columns[index];
        let has_cursor = self.shape.cursor.is_some_and(|cursor| cursor.column == index);
        if has_cursor {
            ui.painter().rect_filled(rect, 0.0, colours.control);
        }
        let response = ui.interact(rect, self.id.with(column.id), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::ColumnHeader, true, format!("Column {}", column.heading)));
        if rect.width() < ROOM_FOR_SORT + TEXT_INSET {
            return false;
        }
        let (text, align, button_x) = if column.is_numeric {
            let text = Rangef::new(rect.left() + ROOM_FOR_SORT, rect.right() - TEXT_INSET);
            (text, Align2::RIGHT_CENTER, rect.left() + ROOM_FOR_SORT / 2.0 + 1.0)
        } else {
            let text = Rangef::new(rect.left() + TEXT_INSET, rect.right() - ROOM_FOR_SORT);
            (text, Align2::LEFT_CENTER, rect.right() - ROOM_FOR_SORT / 2.0 - 1.0)
        };
        let shown = shortened(&column.heading, |heading| text_width(ui, heading, small_font()) <= text.span());
        let colour = if has_cursor { colours.text } else { colours.weak };
        paint_line(
            ui,
            Rect::from_x_y_ranges(text.expand(HAIRLINE), rect.y_range()),
            align,
            &shown,
            small_font(),
            colour,
        );
        let is_inviting = has_cursor || response.contains_pointer();
        response.on_hover_ui(|ui| {
            ui.label(&column.heading);
            prose(ui, &column.help, palette(ui).weak);
        });
        self.sort_button(ui, column, square([button_x, rect.center().y].into(), SORT_BUTTON_SIDE), is_inviting)
    }

    fn sort_button(&self, ui: &Ui, column: &GridColumn, rect: Rect, is_inviting: bool) -> bool {
        let label = format!("Sort by {}", column.heading);
        // If it took no drags, a press on it would also be one on the grid.
        let button = ui.interact(rect, self.id.with(column.id).with("sort"), Sense::CLICK | Sense::DRAG);
        paint_flat_button(ui, &button, &label);
        let icon = square(rect.center(), SORT_ICON_SIDE);
        match column.sort {
            Some(SortMark::Ascending) => Icon::UP.paint(ui.painter(), icon, palette(ui).accent),
            Some(SortMark::Descending) => Icon::DOWN.paint(ui.painter(), icon, palette(ui).accent),
            None if is_inviting => Icon::SORT.paint(ui.painter(), icon, palette(ui).weak),
            None => {}
        }
        button.on_hover_text(label).clicked()
    }

    /// A drag sets the width, and a double click fits it to the content.
    fn grip(&self, ui: &Ui, index: usize, widths: &mut Widths) {
        let column = &self.shape.columns[index];
        let x_range = self.geometry.x_range(index);
        let y_range = self.geometry.headings().y_range();
        let rect = Rect::from_x_y_ranges(Rangef::point(x_range.max).expand(GRIP_REACH), y_range);
        let grip = ui.interact(rect, self.id.with(column.id).with("grip"), Sense::CLICK | Sense::DRAG);
        grip.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, format!("Resize {}", column.heading)));
        let colour = if grip.hovered() || grip.dragged() { palette(ui).accent } else { palette(ui).line };
        ui.painter().vline(x_range.max, y_range, Stroke::new(HAIRLINE, colour));
        if grip.double_clicked() {
            widths.forget(column);
            ui.ctx().request_repaint();
        } else if let Some(point) = grip.interact_pointer_pos()
            && grip.dragged()
        {
            widths.set(column, point.x - x_range.min);
            ui.ctx().request_repaint();
        }
        grip.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
    }
}
