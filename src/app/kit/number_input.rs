//! The input for a number that is dragged or typed, and the bubble that says what typed text comes to.

use std::cell::Cell;
use std::ops::RangeInclusive;

use eframe::egui::emath::Numeric;
use eframe::egui::{Area, DragValue, Event, Frame, Id, Key, Modifiers, Order, Response, Ui, vec2};

use super::arithmetic::NumberError;
use super::inputs::{captioned, submitted};
use super::numbers::last_place;
use super::surfaces::remark;
use super::tabbing::select_all_in;
use super::text::{prose, text_width};
use super::theme::{CONTROL_HEIGHT, SMALL_GAP, Tone, palette, small_font};
use super::typed_number::{Unit, is_plain_number, read_number, read_whole_number};

/// What an input remembers between frames.
#[derive(Clone, Default)]
enum Typing {
    #[default]
    Untouched,
    Typed(String),
    /// It is told until the user next does something.
    Refused(NumberError),
}

/// A number to drag or type. Showing it never changes it.
pub(crate) fn number<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    decimals: usize,
) -> Response {
    number_in(ui, label, value, range, decimals, &[])
}

/// A [`number`] that may be typed in any of `units`. What is typed takes effect when the input is left.
pub(crate) fn number_in<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    decimals: usize,
    units: &[Unit],
) -> Response {
    const LEAST_WIDTH: f32 = 64.0;

    let shown = editable_text(value.to_f64(), decimals);
    let speed = drag_speed(*value, decimals);
    // egui shows its text to the parser alone. This one passes it on, and gives no number back.
    let latest_text = Cell::new(None);
    let pass_on = |text: &str| {
        latest_text.set(Some(text.to_owned()));
        None
    };
    let input = DragValue::new(value)
        .range(range.clone())
        .clamp_existing_to_range(false)
        .update_while_editing(true)
        .speed(speed)
        .min_size(vec2(LEAST_WIDTH, CONTROL_HEIGHT))
        .custom_parser(pass_on)
        .custom_formatter(move |value, _| editable_text(value, decimals));
    let mut response = ui.add(input).accessible_name(label);

    let mut typing = ui.data_mut(|data| data.remove_temp(response.id)).unwrap_or_default();
    // Escape takes back the typing alone, and leaves open the dialog that it is in.
    let is_taken_back =
        matches!(typing, Typing::Typed(_)) && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    if response.changed() || is_taken_back || ui.input(|input| input.key_pressed(Key::Escape)) {
        typing = Typing::Untouched;
    } else if let Some(text) = latest_text.take() {
        // What is shown may be rounded, and must not be written back.
        let is_edited = text != shown || matches!(typing, Typing::Typed(_));
        typing = if is_edited { Typing::Typed(text) } else { Typing::Untouched };
    }
    let limits = range.start().to_f64()..=range.end().to_f64();
    let has_focus = ui.memory(|memory| memory.has_focus(response.id));
    // A dialog gives a free focus to its first input, where the next keys would land by mistake.
    let is_in_dialog = ui.memory(|memory| memory.top_modal_layer() == Some(ui.layer_id()));
    if is_in_dialog && (is_taken_back || submitted(&response)) {
        response.request_focus();
        select_all_in(ui.ctx(), response.id);
    }
    match &typing {
        Typing::Untouched => return response,
        Typing::Typed(text) if has_focus => foretell::<N>(&response, text, units, &limits),
        Typing::Typed(text) => match read::<N>(text, units) {
            Ok(number) => {
                let within_limits = N::from_f64(number.clamp(*limits.start(), *limits.end()));
                if within_limits != *value {
                    *value = within_limits;
                    response.mark_changed();
                }
                return response;
            }
            Err(error) => typing = Typing::Refused(error),
        },
        Typing::Refused(_) if has_user_acted(ui) => return response,
        Typing::Refused(error) => {
            problem_bubble(&response, &format!("The number was not changed. {}", error.sentence()))
        }
    }
    if matches!(typing, Typing::Refused(_)) {
        let pass = ui.ctx().cumulative_pass_nr();
        ui.data_mut(|data| data.insert_temp(refusal_slot(), pass));
    }
    ui.data_mut(|data| data.insert_temp(response.id, typing));
    response
}

/// Where in egui's memory the last pass is noted in which a number showed a refusal.
fn refusal_slot() -> Id {
    Id::unique("a number is refused")
}

/// Whether a number that has been drawn in this pass is saying that its text could not be read.
pub(super) fn is_number_refused(ui: &Ui) -> bool {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data(|data| data.get_temp(refusal_slot())) == Some(pass)
}

/// Whether the focus is in a number whose new text has not taken effect yet.
pub(crate) fn is_number_half_typed(ui: &Ui) -> bool {
    let Some(focused) = ui.memory(|memory| memory.focused()) else { return false };
    matches!(ui.data(|data| data.get_temp(focused)), Some(Typing::Typed(_)))
}

fn read<N: Numeric>(text: &str, units: &[Unit]) -> Result<f64, NumberError> {
    if N::INTEGRAL { Ok(read_whole_number(text, units)? as f64) } else { read_number(text, units) }
}

/// Says what leaving the input would make of `text`.
fn foretell<N: Numeric>(input: &Response, text: &str, units: &[Unit], limits: &RangeInclusive<f64>) {
    match read::<N>(text, units) {
        Ok(number) if number < *limits.start() => bubble(input, &format!("The least is {}.", limits.start())),
        Ok(number) if number > *limits.end() => bubble(input, &format!("The most is {}.", limits.end())),
        Ok(_) if is_plain_number(text) => {}
        Ok(number) => bubble(input, &format!("= {number}")),
        Err(error) => number_error_bubble(input, &error),
    }
}

fn has_user_acted(ui: &Ui) -> bool {
    let is_press =
        |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. });
    ui.input(|input| input.events.iter().any(is_press))
}

/// A few words under an input that is being typed in.
pub(crate) fn bubble(input: &Response, text: &str) {
    show_bubble(input, |ui| {
        prose(ui, text, palette(ui).text);
    });
}

/// A [`bubble`] that says why what is typed cannot be used.
pub(crate) fn problem_bubble(input: &Response, sentence: &str) {
    show_bubble(input, |ui| remark(ui, Tone::Error, sentence));
}

/// Text that is only unfinished is no cause for alarm.
pub(crate) fn number_error_bubble(input: &Response, error: &NumberError) {
    if error.is_unfinished() {
        bubble(input, "= …");
    } else {
        problem_bubble(input, &error.sentence());
    }
}

/// It floats, so that nothing moves while the user types, and clicks pass through it.
fn show_bubble(input: &Response, content: impl FnOnce(&mut Ui)) {
    const MOST_WIDTH: f32 = 320.0;

    let corner = input.rect.left_bottom() + vec2(0.0, SMALL_GAP);
    let area = Area::new(input.id.with("bubble")).order(Order::Tooltip).fixed_pos(corner).interactable(false);
    area.show(&input.ctx, |ui| {
        ui.set_max_width(MOST_WIDTH);
        Frame::popup(ui.style()).show(ui, content);
    });
}

/// How much a number changes for each point that it is dragged.
fn drag_speed<N: Numeric>(value: N, decimals: usize) -> f64 {
    const WHOLE_NUMBER_SPEED: f64 = 0.1;
    /// A large number changes by about its own size over a drag of this many points.
    const LONG_DRAG: f64 = 500.0;

    if N::INTEGRAL { WHOLE_NUMBER_SPEED } else { last_place(decimals).max(value.to_f64().abs() / LONG_DRAG) }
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
    captioned_number_in(ui, label, value, range, decimals, &[])
}

/// A [`number_in`] under its caption.
pub(crate) fn captioned_number_in<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    decimals: usize,
    units: &[Unit],
) -> Response {
    const LEAST_WIDTH: f32 = 72.0;
    const PADDING: f32 = 6.0;

    let width = text_width(ui, label, small_font()).max(LEAST_WIDTH) + PADDING;
    captioned(ui, label, width, |ui| number_in(ui, label, value, range, decimals, units))
}
