//! Buttons, and rows of them. Each takes the label that assistive tools read.

use eframe::egui::{Align2, Button, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::focus::focus_ring;
use super::icons::{Icon, square};
use super::text::{paint_line, strong, text_width};
use super::theme::{BODY_SIZE, HAIRLINE, RADIUS, body_font, palette, small_font, strong_font};

pub(crate) const ICON_BUTTON_SIDE: f32 = 22.0;

pub(crate) fn primary_button(ui: &mut Ui, text: &str) -> Response {
    /// The ring has the button's own colour, so it must stand clear of the button.
    const RING_DISTANCE: f32 = 3.5;

    let colours = palette(ui);
    let response = ui.add(Button::new(strong(text).color(colours.on_accent)).fill(colours.accent));
    focus_ring(ui, &response, response.rect.expand(RING_DISTANCE));
    response
}

/// A button that is disabled when there is an `obstacle`, and then says what that is.
pub(crate) fn button_unless(ui: &mut Ui, text: &str, obstacle: Option<&str>) -> Response {
    ui.add_enabled(obstacle.is_none(), Button::new(text)).on_disabled_hover_text(obstacle.unwrap_or_default())
}

pub(crate) fn primary_button_unless(ui: &mut Ui, text: &str, obstacle: Option<&str>) -> Response {
    if obstacle.is_none() { primary_button(ui, text) } else { button_unless(ui, text, obstacle) }
}

/// Paints the background of anything that can be chosen, and gives it its label.
pub(super) fn paint_choice(ui: &Ui, response: &Response, is_selected: bool, label: &str) {
    if is_selected {
        ui.painter().rect_filled(response.rect, RADIUS, palette(ui).selected);
    } else if response.hovered() {
        ui.painter().rect_filled(response.rect, RADIUS, palette(ui).control);
    }
    focus_ring(ui, response, response.rect);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_selected, label));
}

/// [`paint_choice`], for a button that never stays selected.
pub(super) fn paint_flat_button(ui: &Ui, response: &Response, label: &str) {
    let is_selected = false;
    paint_choice(ui, response, is_selected, label);
}

pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    const ICON_SIDE: f32 = 15.0;

    let (rect, response) = ui.allocate_exact_size(Vec2::splat(ICON_BUTTON_SIDE), Sense::click());
    paint_flat_button(ui, &response, label);
    let colour = if response.hovered() { palette(ui).text } else { palette(ui).weak };
    icon.paint(ui.painter(), square(rect.center(), ICON_SIDE), colour);
    response.on_hover_text(label)
}

/// One module on the rail.
pub(crate) fn rail_button(ui: &mut Ui, icon: Icon, caption: &str, label: &str, is_selected: bool) -> Response {
    const HEIGHT: f32 = 54.0;
    const ICON_SIDE: f32 = 20.0;
    const ICON_ABOVE_CENTRE: Vec2 = vec2(0.0, 8.0);
    const CAPTION_INSET: Vec2 = vec2(0.0, 6.0);

    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
    paint_choice(ui, &response, is_selected, label);
    let colour = if is_selected { palette(ui).accent } else { palette(ui).weak };
    icon.paint(ui.painter(), square(rect.center() - ICON_ABOVE_CENTRE, ICON_SIDE), colour);
    paint_line(ui, rect.shrink2(CAPTION_INSET), Align2::CENTER_BOTTOM, caption, small_font(), colour);
    response
}

/// One of a few large choices, as wide as its column, with a line that says what it leads to.
pub(crate) fn choice_card(ui: &mut Ui, icon: Icon, label: &str, description: &str) -> Response {
    const HEIGHT: f32 = 62.0;
    const ICON_COLUMN_WIDTH: f32 = 60.0;
    const ICON_SIDE: f32 = 24.0;
    const TEXT_INSET: Vec2 = vec2(0.0, 13.0);

    let colours = palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
    ui.painter().rect_stroke(rect, RADIUS, Stroke::new(HAIRLINE, colours.hover), StrokeKind::Inside);
    paint_flat_button(ui, &response, label);
    let icon_centre = rect.left_center() + vec2(ICON_COLUMN_WIDTH / 2.0, 0.0);
    icon.paint(ui.painter(), square(icon_centre, ICON_SIDE), colours.accent);
    let text = rect.with_min_x(rect.left() + ICON_COLUMN_WIDTH).shrink2(TEXT_INSET);
    paint_line(ui, text, Align2::LEFT_TOP, label, strong_font(BODY_SIZE), colours.text);
    paint_line(ui, text, Align2::LEFT_BOTTOM, description, body_font(), colours.weak);
    response
}

/// A row of choices of which one holds. It says whether that changed.
pub(crate) fn segmented<T: PartialEq + Copy>(ui: &mut Ui, current: &mut T, choices: &[(T, &str)]) -> bool {
    const HEIGHT: f32 = 26.0;
    /// What a segment adds to the width of its text.
    const PADDING: f32 = 20.0;
    /// The space between the border and a segment's background.
    const INSET: f32 = 2.0;

    let colours = palette(ui);
    let widths: Vec<f32> = choices.iter().map(|(_, text)| text_width(ui, text, body_font()) + PADDING).collect();
    let natural_width: f32 = widths.iter().sum();
    // In a justified layout the control fills the row, and the spare width is shared out.
    let least_width = if ui.layout().horizontal_justify() { 0.0 } else { natural_width };
    let (whole, whole_response) = ui.allocate_at_least(vec2(least_width, HEIGHT), Sense::hover());
    let spare_width = (whole.width() - natural_width) / choices.len() as f32;
    ui.painter().rect_stroke(whole, RADIUS, Stroke::new(HAIRLINE, colours.hover), StrokeKind::Inside);

    let before = *current;
    let mut left = whole.left();
    for (index, &(value, text)) in choices.iter().enumerate() {
        let rect = Rect::from_x_y_ranges(left..=left + widths[index] + spare_width, whole.y_range());
        left = rect.right();
        let response = ui.interact(rect.shrink(INSET), whole_response.id.with(index), Sense::click());
        let is_selected = value == before;
        paint_choice(ui, &response, is_selected, text);
        let colour = if is_selected { colours.text } else { colours.weak };
        paint_line(ui, rect, Align2::CENTER_CENTER, text, body_font(), colour);
        if response.clicked() {
            *current = value;
        }
    }
    *current != before
}

/// [`segmented`], as wide as the column that it is in.
pub(crate) fn tabs<T: PartialEq + Copy>(ui: &mut Ui, current: &mut T, choices: &[(T, &str)]) -> bool {
    ui.vertical_centered_justified(|ui| segmented(ui, current, choices)).inner
}
