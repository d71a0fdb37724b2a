//! The three levels of text, and numbers as text.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, Color32, FontId, Label, Link, Rect, Response, RichText, Ui};

use super::theme::{code_font, palette, small_font, strong_font};

pub(crate) fn title(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).font(strong_font(20.0))).truncate())
}

pub(crate) fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(strong_font(13.0))
}

pub(crate) fn weak(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).weak())
}

pub(crate) fn caption(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(small_font()).weak())
}

pub(crate) fn code(text: impl Into<String>) -> RichText {
    RichText::new(text).font(code_font())
}

pub(crate) fn link(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Link::new(text.into()))
}

/// A paragraph in which `backticks` mark code.
pub(crate) fn prose(ui: &mut Ui, text: &str, colour: Color32) -> Response {
    let job = prose_job(ui, text, colour);
    ui.add(Label::new(job).wrap())
}

pub(crate) fn prose_job(ui: &Ui, text: &str, colour: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (part, is_code) in text.split('`').zip([false, true].into_iter().cycle()) {
        let part = if is_code { code(part).color(palette(ui).text) } else { RichText::new(part).color(colour) };
        part.append_to(&mut job, ui.style(), Default::default(), eframe::egui::Align::Center);
    }
    job
}

/// Paints one line inside `rect`, cut with an ellipsis if it does not fit, and gives the space that it took.
pub(crate) fn paint_line(ui: &Ui, rect: Rect, align: Align2, text: &str, font: FontId, colour: Color32) -> Rect {
    paint_job(
        ui,
        rect,
        align,
        LayoutJob::simple_singleline(text[..text.floor_char_boundary(400)].to_owned(), font, colour),
    )
}

pub(crate) fn paint_job(ui: &Ui, rect: Rect, align: Align2, mut job: LayoutJob) -> Rect {
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = ui.painter().layout_job(job);
    let taken = align.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(taken.min, galley, palette(ui).text);
    taken
}

/// A number with `decimals` places, thin spaces between its thousands and a real minus.
pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    if value.abs() >= 1e12 || !value.is_finite() {
        return scientific(value);
    }
    let digits = format!("{:.*}", decimals, value.abs());
    let whole = digits.find('.').unwrap_or(digits.len());
    let mut text = String::from(if value < 0.0 && digits.bytes().any(|digit| digit > b'0') { "−" } else { "" });
    for (index, digit) in digits.char_indices() {
        if whole > 4 && index > 0 && index < whole && (whole - index).is_multiple_of(3) {
            text.push('\u{202F}');
        }
        text.push(digit);
    }
    text
}

/// Like [`fixed`], but a value too small to show that way keeps its digits.
pub(crate) fn amount(value: f64, decimals: usize) -> String {
    if value != 0.0 && value.abs() < 0.1f64.powi(decimals as i32) { scientific(value) } else { fixed(value, decimals) }
}

/// Three significant digits, with a power of ten where that is shorter.
pub(crate) fn scientific(value: f64) -> String {
    match value {
        _ if !value.is_finite() => "—".to_owned(),
        0.0 => "0".to_owned(),
        _ => format!("{}{}", if value < 0.0 { "−" } else { "" }, power_of_ten(value.abs().log10())),
    }
}

/// Seconds in the largest unit that suits them.
pub(crate) fn duration(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min"), (1.0, "s")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= 2.0 * size).unwrap_or(units[4]);
    if seconds.is_finite() { format!("{} {unit}", scientific(seconds / size)) } else { "for ever".to_owned() }
}

/// 10 to the power `exponent`, which may be far beyond what an `f64` holds.
pub(crate) fn power_of_ten(exponent: f64) -> String {
    // The nudge keeps 9.999 from printing as 10.00.
    let whole = (exponent + 2.2e-4).floor();
    if (-2.0..4.0).contains(&whole) {
        return format!("{:.*}", (2.0 - whole).max(0.0) as usize, 10f64.powf(exponent));
    }
    let raised: String = whole
        .to_string()
        .chars()
        .filter_map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".chars().nth(digit.to_digit(10).unwrap_or(10) as usize))
        .collect();
    format!("{:.2} × 10{raised}", 10f64.powf(exponent - whole))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well_at_every_size() {
        assert_eq!(
            [fixed(-1053.9496, 2), fixed(68988.07, 1), fixed(-0.0001, 2)],
            ["−1053.95", "68\u{202F}988.1", "0.00"]
        );
        assert_eq!(
            [scientific(0.0123), scientific(9.9999e-7), power_of_ten(400.5)],
            ["0.0123", "1.00 × 10⁻⁶", "3.16 × 10⁴⁰⁰"]
        );
    }
}
