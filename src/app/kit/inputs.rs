//! Inputs for text, numbers and choices. Each takes the label that assistive tools read.

use std::ops::RangeInclusive;

use eframe::egui::emath::Numeric;
use eframe::egui::{
    Align2, ComboBox, DragValue, Key, Margin, Pos2, Response, Sense, Slider, SliderClamping, Stroke, TextEdit, Ui, vec2,
};

use super::icons::{Icon, square};
use super::layout::column;
use super::numbers::{MINUS, THIN_SPACE, last_place};
use super::text::{caption, paint_line, text_width};
use super::theme::{CONTROL_HEIGHT, HAIRLINE, TEXT_INSET, body_font, palette, small_font};

/// What a list of choices shows while none is chosen.
pub(crate) const NOTHING_CHOSEN: &str = "Choose…";

const TEXT_MARGIN: Margin = Margin::symmetric(TEXT_INSET as i8, 4);

/// It says whether the choice changed.
pub(crate) fn dropdown<T: PartialEq + Clone>(
    ui: &mut Ui,
    label: &str,
    width: f32,
    current: &mut T,
    choices: &[(T, &str)],
) -> bool {
    dropdown_known_as(ui, label, label, width, current, choices)
}

/// For a dropdown whose label may change while it is open. `name` tells it from the others in its `ui`.
pub(crate) fn dropdown_known_as<T: PartialEq + Clone>(
    ui: &mut Ui,
    name: &str,
    label: &str,
    width: f32,
    current: &mut T,
    choices: &[(T, &str)],
) -> bool {
    let before = current.clone();
    let chosen = choices.iter().find(|(value, _)| *value == before);
    let closed = ComboBox::from_id_salt(name)
        .width(width)
        .truncate()
        .selected_text(chosen.map_or(NOTHING_CHOSEN, |(_, text)| text))
        .icon(|ui, rect, _visuals, _is_open| paint_dropdown_arrow(ui, rect.center()));
    let shown = closed.show_ui(ui, |ui| {
        for (value, text) in choices {
            if ui.selectable_value(current, value.clone(), *text).clicked() {
                ui.close();
            }
        }
    });
    shown.response.accessible_name(label);
    *current != before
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

/// A form's label, in a column of this width.
pub(crate) fn fixed_label(ui: &mut Ui, text: &str, width: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::hover());
    paint_line(ui, rect, Align2::LEFT_CENTER, text, body_font(), palette(ui).weak);
    response
}

/// A one-line input that shows its label while it is empty.
pub(crate) fn input(ui: &mut Ui, label: &str, width: f32, text: &mut String) -> Response {
    let input = text_box(text).id_salt(label).hint_text(label.to_owned()).desired_width(width);
    ui.add(input).accessible_name(label)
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

/// A number to drag or type. Showing it never changes it.
pub(crate) fn number<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    decimals: usize,
) -> Response {
    const LEAST_WIDTH: f32 = 64.0;

    let speed = drag_speed(*value, decimals);
    let input = DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(speed)
        .min_size(vec2(LEAST_WIDTH, CONTROL_HEIGHT))
        .custom_parser(parse_number)
        .custom_formatter(move |value, _| editable_text(value, decimals));
    ui.add(input).accessible_name(label)
}

/// How much a number changes for each point that it is dragged.
fn drag_speed<N: Numeric>(value: N, decimals: usize) -> f64 {
    const WHOLE_NUMBER_SPEED: f64 = 0.1;
    /// A large number changes by about its own size over a drag of this many points.
    const LONG_DRAG: f64 = 500.0;

    if N::INTEGRAL { WHOLE_NUMBER_SPEED } else { last_place(decimals).max(value.to_f64().abs() / LONG_DRAG) }
}

/// It also reads a number that was copied from the window, with its thin spaces and its real minus.
fn parse_number(text: &str) -> Option<f64> {
    let plain = text.replace([' ', THIN_SPACE], "").replace(MINUS, "-");
    let number: f64 = plain.parse().ok()?;
    if number.is_finite() { Some(number) } else { None }
}

/// `value` with `decimals` places if that loses nothing, and otherwise with up to seven significant digits.
fn editable_text(value: f64, decimals: usize) -> String {
    let rounded = format!("{value:.decimals$}");
    if rounded.parse() == Ok(value) {
        return rounded;
    }
    let to_seven_digits: f64 = format!("{value:.6e}").parse().unwrap_or(value);
    to_seven_digits.to_string()
}

/// A number under its caption.
pub(crate) fn captioned_number<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    decimals: usize,
) -> Response {
    const LEAST_WIDTH: f32 = 72.0;
    const PADDING: f32 = 6.0;

    let width = text_width(ui, label, small_font()).max(LEAST_WIDTH) + PADDING;
    captioned(ui, label, width, |ui| number(ui, label, value, range, decimals))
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
