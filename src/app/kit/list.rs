//! A list of any length with one selected row. Only the rows in view are laid out.

use eframe::egui::{EventFilter, Id, Key, Modifiers, Rect, ScrollArea, Sense, Ui, vec2};

use super::{Tone, focus_ring, paint_choice};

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
    pub chosen: Option<usize>,
    /// Whether the chosen row was double-clicked, or Enter pressed on it.
    pub is_opened: bool,
}

impl List<'_> {
    /// `label` names a row, and `paint` draws it. The whole list is one stop for Tab, and the arrows move in it.
    pub fn show(
        self,
        ui: &mut Ui,
        label: impl Fn(usize) -> String,
        mut paint: impl FnMut(&Ui, usize, Rect),
    ) -> ListResponse {
        let (id, area) = (ui.scope_id().with(self.label), ui.available_rect_before_wrap());
        let whole = ui.interact(area, id, Sense::focusable_noninteractive());
        whole.widget_info(|| eframe::egui::WidgetInfo::labeled(eframe::egui::Role::List, true, self.label));
        let mut response = ListResponse::default();
        if whole.has_focus() || self.takes_arrows {
            response = self.keys(ui, id, whole.has_focus());
        }
        let reveal = response.chosen.or(self.selected.filter(|_| self.reveal));
        ScrollArea::vertical().id_salt(id).auto_shrink(false).animated(false).show_viewport(ui, |ui, viewport| {
            let origin = ui.max_rect().min;
            ui.set_height(self.rows as f32 * self.row_height);
            // The scroll bar floats in the margin that is left free.
            let width = ui.available_width() - 5.0;
            let rect_of = |row: usize| {
                Rect::from_min_size(origin + vec2(0.0, row as f32 * self.row_height), vec2(width, self.row_height))
            };
            if let Some(row) = reveal {
                ui.scroll_to_rect(rect_of(row), None);
            }
            for row in (viewport.top() / self.row_height) as usize
                ..self.rows.min((viewport.bottom() / self.row_height) as usize + 1)
            {
                let clicked = ui.interact(rect_of(row).shrink2(vec2(0.0, 1.0)), id.with(row), Sense::CLICK);
                paint_choice(ui, &clicked, self.selected == Some(row), &label(row));
                paint(ui, row, clicked.rect);
                if clicked.clicked() {
                    response = ListResponse { chosen: Some(row), is_opened: clicked.double_clicked() };
                }
            }
        });
        focus_ring(ui, &whole, area);
        response
    }

    fn keys(&self, ui: &Ui, id: Id, has_focus: bool) -> ListResponse {
        ui.memory_mut(|memory| {
            memory.set_focus_lock_filter(id, EventFilter { vertical_arrows: true, ..EventFilter::default() })
        });
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize;
        let step =
            pressed(Key::ArrowDown) - pressed(Key::ArrowUp) + 10 * (pressed(Key::PageDown) - pressed(Key::PageUp));
        let is_opened = has_focus && pressed(Key::Enter) > 0;
        let moved = self.selected.map_or(0, |row| row.saturating_add_signed(step));
        ListResponse {
            chosen: self.rows.checked_sub(1).filter(|_| step != 0 || is_opened).map(|last| moved.min(last)),
            is_opened,
        }
    }
}

/// Lines that start with `+`, `-` or a space, under `#` for a file and `@` for a place in it.
pub(crate) fn diff_view(ui: &mut Ui, lines: &[String]) {
    const LINE: f32 = 18.0;
    let colours = super::palette(ui);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .id_salt("diff")
            .max_height(ui.ctx().content_rect().height() * 0.5)
            .auto_shrink([false, true]);
        area.show_rows(ui, LINE, lines.len(), |ui, rows| {
            for line in &lines[rows] {
                let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE), Sense::hover());
                let (fill, colour, text) = match line.split_at_checked(1).unwrap_or_default() {
                    ("+", _) => (colours.tint(Tone::Good), colours.tone(Tone::Good), &line[..]),
                    ("-", _) => (colours.tint(Tone::Error), colours.tone(Tone::Error), &line[..]),
                    ("#", name) => (colours.control, colours.text, name),
                    ("@", place) => (colours.canvas, colours.accent, place),
                    _ => (colours.canvas, colours.weak, &line[..]),
                };
                ui.painter().rect_filled(rect, 0, fill);
                super::paint_line(
                    ui,
                    rect.shrink2(vec2(6.0, 0.0)),
                    eframe::egui::Align2::LEFT_CENTER,
                    text,
                    super::theme::code_font(),
                    colour,
                );
                super::describe(&response, line);
            }
        });
    });
}
