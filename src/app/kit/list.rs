//! A list of any length with one selected row. Only the rows in view are laid out.

use std::ops::Range;

use eframe::egui::{
    EventFilter, Key, Modifiers, Pos2, Rect, Response, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use super::buttons::paint_choice;
use super::focus::focus_ring;

/// The scroll bar floats in a margin of this width.
const SCROLL_BAR_MARGIN: f32 = 5.0;
/// It keeps the backgrounds of two rows from touching.
const ROW_INSET: Vec2 = vec2(0.0, 1.0);
/// How far Page Up and Page Down move.
const ROWS_IN_A_PAGE: isize = 10;

pub(crate) struct List<'a> {
    pub label: &'a str,
    pub rows: usize,
    pub row_height: f32,
    pub selected: Option<usize>,
    /// Whether to bring the selected row into view.
    pub reveal: bool,
    /// Whether the arrow keys belong to the list although it lacks the focus, as while its search box has it.
    pub takes_arrows: bool,
}

#[derive(Default)]
pub(crate) struct ListResponse {
    /// The row that a click or a key has just chosen.
    pub chosen: Option<usize>,
    /// Whether the chosen row was double-clicked, or Enter pressed on it.
    pub is_opened: bool,
    /// Where the chosen row's context menu has just been asked for, by a right click or by Shift+F10.
    pub menu_at: Option<Pos2>,
}

impl List<'_> {
    /// `label` names a row, and `paint` draws it. The whole list is one stop for Tab, and the arrows move in it.
    pub fn show(
        self,
        ui: &mut Ui,
        label: impl Fn(usize) -> String,
        mut paint: impl FnMut(&Ui, usize, Rect),
    ) -> ListResponse {
        let id = ui.scope_id().with(self.label);
        let area = ui.available_rect_before_wrap();
        let whole = ui.interact(area, id, Sense::focusable_noninteractive());
        whole.widget_info(|| WidgetInfo::labeled(Role::List, true, self.label));

        let mut response = self.follow_keys(ui, &whole);
        let has_keys = whole.has_focus() || self.takes_arrows;
        let is_menu_key = has_keys && ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, Key::F10));
        if is_menu_key {
            response.chosen = response.chosen.or(self.selected);
        }
        let row_to_reveal = if self.reveal { response.chosen.or(self.selected) } else { response.chosen };

        let scroll_area = ScrollArea::vertical().id_salt(id).auto_shrink(false).animated(false);
        scroll_area.show_viewport(ui, |ui, viewport| {
            let origin = ui.max_rect().min;
            ui.set_height(self.rows as f32 * self.row_height);
            let row_size = vec2(ui.available_width() - SCROLL_BAR_MARGIN, self.row_height);
            let rect_of = |row: usize| Rect::from_min_size(origin + vec2(0.0, row as f32 * self.row_height), row_size);
            if let Some(row) = row_to_reveal {
                ui.scroll_to_rect(rect_of(row), None);
            }
            if is_menu_key && let Some(row) = response.chosen {
                response.menu_at = Some(area.clamp(rect_of(row).center()));
            }
            for row in self.rows_in(viewport) {
                let button = ui.interact(rect_of(row).shrink2(ROW_INSET), id.with(row), Sense::CLICK);
                paint_choice(ui, &button, self.selected == Some(row), &label(row));
                paint(ui, row, button.rect);
                if button.clicked() {
                    response = ListResponse { chosen: Some(row), is_opened: button.double_clicked(), menu_at: None };
                } else if button.secondary_clicked() {
                    let menu_at = button.interact_pointer_pos();
                    response = ListResponse { chosen: Some(row), is_opened: false, menu_at };
                }
            }
        });
        focus_ring(ui, &whole, area);
        response
    }

    fn rows_in(&self, viewport: Rect) -> Range<usize> {
        let first = (viewport.top() / self.row_height) as usize;
        let last = (viewport.bottom() / self.row_height) as usize;
        first..self.rows.min(last + 1)
    }

    fn follow_keys(&self, ui: &Ui, whole: &Response) -> ListResponse {
        if !whole.has_focus() && !self.takes_arrows {
            return ListResponse::default();
        }
        let keeps_arrows = EventFilter { vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(whole.id, keeps_arrows));

        let take_presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize;
        let rows_down = take_presses(Key::ArrowDown) - take_presses(Key::ArrowUp);
        let pages_down = take_presses(Key::PageDown) - take_presses(Key::PageUp);
        let step = rows_down + ROWS_IN_A_PAGE * pages_down;
        let is_opened = whole.has_focus() && take_presses(Key::Enter) > 0;
        if self.rows == 0 || (step == 0 && !is_opened) {
            return ListResponse { chosen: None, is_opened, menu_at: None };
        }
        let reached = self.selected.map_or(0, |row| row.saturating_add_signed(step));
        ListResponse { chosen: Some(reached.min(self.rows - 1)), is_opened, menu_at: None }
    }
}
