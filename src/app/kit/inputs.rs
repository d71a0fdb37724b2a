//! Inputs for text and choices. Each takes the label that assistive tools read.

use std::ops::RangeInclusive;

use eframe::egui::{
    Align2, ComboBox, Key, Margin, Pos2, Response, Sense, Slider, SliderClamping, Stroke, TextEdit, Ui, vec2,
};

use super::icons::{Icon, square};
use super::layout::column;
use super::layout::keep_in_front_of;
use super::text::{caption, describe, text_width};
use super::theme::{CONTROL_HEIGHT, HAIRLINE, TEXT_INSET, body_font, palette};

/// What a list of choices shows while none is chosen.
pub(crate) const NOTHING_CHOSEN: &str = "Choose…";

/// What the mark of an [`input_with_help`] takes of its width.
pub(crate) const ROOM_FOR_HELP: f32 = 24.0;

const TEXT_MARGIN: Margin = Margin::symmetric(TEXT_INSET as i8, 4);

/// It says whether the choice changed.
pub(crate) fn dropdown<T: PartialEq + Clone>(
    ui: &mut Ui,
    label: &str,
    width: f32,
    current: &mut T,
    choices: &[(T, &str)],
) -> bool {
    dropdown_known_as(ui, label, label, width, current, choices).changed()
}

/// For a dropdown whose label may change while it is open. `name` tells it from the others in its `ui`.
pub(crate) fn dropdown_known_as<T: PartialEq + Clone>(
    ui: &mut Ui,
    name: &str,
    label: &str,
    width: f32,
    current: &mut T,
    choices: &[(T, &str)],
) -> Response {
    let before = current.clone();
    let chosen = choices.iter().find(|(value, _)| *value == before);
    let closed = ComboBox::from_id_salt(name)
        .width(width)
        .truncate()
        .selected_text(chosen.map_or(NOTHING_CHOSEN, |(_, text)| text))
        .icon(|ui, rect, _visuals, _is_open| paint_dropdown_arrow(ui, rect.center()));
    let layer = ui.layer_id();
    let shown = closed.show_ui(ui, |ui| {
        keep_in_front_of(ui, layer);
        for (value, text) in choices {
            if ui.selectable_value(current, value.clone(), *text).clicked() {
                ui.close();
            }
        }
    });
    let mut response = shown.response.accessible_name(label);
    if *current != before {
        response.mark_changed();
    }
    response
}

pub(crate) fn paint_dropdown_arrow(ui: &Ui, centre: Pos2) {
    const SIDE: f32 = 14.0;
    Icon::DOWN.paint(ui.painter(), square(centre, SIDE), palette(ui).weak);
}

pub(crate) fn text_box(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).margin(TEXT_MARGIN)
}

pub(crate) fn text_area(text: &mut String, rows: usize) -> TextEdit<'_> {
    TextEdit::multiline(text).desired_rows(rows).margin(TEXT_MARGIN)
}

/// A form's label, in a column of this width. One that is longer takes a second line.
pub(crate) fn fixed_label(ui: &mut Ui, text: &str, width: f32) -> Response {
    let colour = palette(ui).weak;
    let galley = ui.painter().layout(text.to_owned(), body_font(), colour, width);
    let (rect, response) = ui.allocate_exact_size(vec2(width, galley.size().y.max(CONTROL_HEIGHT)), Sense::hover());
    let corner = Align2::LEFT_CENTER.align_size_within_rect(galley.size(), rect).min;
    ui.painter().galley(corner, galley, colour);
    response
}

/// The width at which a [`text_box`] shows all of `text`.
pub(crate) fn text_box_width(ui: &Ui, text: &str) -> f32 {
    const ROOM_FOR_CURSOR: f32 = 4.0;
    text_width(ui, text, body_font()) + 2.0 * TEXT_INSET + ROOM_FOR_CURSOR
}

/// The width at which a closed list of choices shows all of `text`.
pub(crate) fn dropdown_width(ui: &Ui, text: &str) -> f32 {
    const ROOM_FOR_ARROW: f32 = 22.0;
    text_box_width(ui, text) + ROOM_FOR_ARROW
}

/// A one-line input that shows its label while it is empty.
pub(crate) fn input(ui: &mut Ui, label: &str, width: f32, text: &mut String) -> Response {
    let input = text_box(text).id_salt(label).hint_text(label.to_owned()).desired_width(width);
    ui.add(input).accessible_name(label)
}

/// The same, with a mark at its end that shows `help` under the pointer.
pub(crate) fn input_with_help(
    ui: &mut Ui,
    label: &str,
    width: f32,
    text: &mut String,
    help_label: &str,
    help: impl FnOnce(&mut Ui),
) -> Response {
    const MARK_SIDE: f32 = 14.0;

    let margin = Margin { right: ROOM_FOR_HELP as i8, ..TEXT_MARGIN };
    let input = text_box(text).id_salt(label).hint_text(label.to_owned()).desired_width(width).margin(margin);
    let response = ui.add(input).accessible_name(label);

    let room = response.rect.with_min_x(response.rect.right() - ROOM_FOR_HELP);
    let mark = ui.interact(room, response.id.with("help"), Sense::hover());
    describe(&mark, help_label);
    let is_pointed_at = ui.rect_contains_pointer(room);
    let colour = if is_pointed_at { palette(ui).text } else { palette(ui).weak };
    Icon::QUESTION.paint(ui.painter(), square(room.center(), MARK_SIDE), colour);
    if is_pointed_at {
        mark.show_tooltip_ui(help);
    }
    response
}

/// What was typed into an input, without the space around it.
pub(crate) fn unless_blank(typed: &str) -> Option<String> {
    let text = typed.trim();
    if text.is_empty() { None } else { Some(text.to_owned()) }
}

/// Whether Enter was just pressed in this input.
pub(crate) fn submitted(response: &Response) -> bool {
    response.lost_focus() && response.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// A control under its caption.
pub(crate) fn captioned<R>(ui: &mut Ui, text: &str, width: f32, control: impl FnOnce(&mut Ui) -> R) -> R {
    const BELOW_CAPTION: f32 = 3.0;
    column(ui, width, |ui| {
        ui.spacing_mut().item_spacing.y = BELOW_CAPTION;
        caption(ui, text);
        ui.horizontal(control).inner
    })
}

/// A slider with no number of its own. Showing it never changes the value.
pub(crate) fn slider(
    ui: &mut Ui,
    label: &str,
    width: f32,
    value: &mut f64,
    range: RangeInclusive<f64>,
    step: f64,
) -> Response {
    const LEAST_WIDTH: f32 = 40.0;
    const HEIGHT: f32 = 18.0;

    let colours = palette(ui);
    let slider = Slider::new(value, range).show_value(false).clamping(SliderClamping::Edits);
    let shown = ui.scope(|ui| {
        let style = ui.style_mut();
        style.spacing.slider_width = width.max(LEAST_WIDTH);
        style.spacing.interact_size.y = HEIGHT;
        style.visuals.selection.bg_fill = colours.accent;
        style.visuals.widgets.inactive.bg_fill = colours.hover;
        ui.add(slider.step_by(step).smart_aim(false))
    });
    shown.inner.accessible_name(label)
}

pub(crate) fn checkbox(ui: &mut Ui, flag: &mut bool, text: &str) -> Response {
    let border = Stroke::new(HAIRLINE, palette(ui).weak);
    let outlined = ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        widgets.inactive.bg_stroke = border;
        widgets.hovered.bg_stroke = border;
        ui.checkbox(flag, text)
    });
    outlined.inner
}
