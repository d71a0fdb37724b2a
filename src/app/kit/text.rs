//! The three levels of text, as widgets and as paint.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, Align2, Color32, FontId, FontSelection, Label, Link, Rect, Response, RichText, Role, Ui, WidgetInfo,
};

use super::theme::{BODY_SIZE, HEADING_SIZE, TITLE_SIZE, code_font, palette, small_font, strong_font};

/// No more of a line than this is laid out, however long a file has made it.
const MOST_BYTES_IN_A_LINE: usize = 400;

pub(crate) fn title(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).font(strong_font(TITLE_SIZE))).truncate())
}

pub(super) fn large_heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(strong_font(HEADING_SIZE)));
}

pub(crate) fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(strong_font(BODY_SIZE))
}

pub(crate) fn weak(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).weak())
}

pub(crate) fn caption(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(small_font()).weak())
}

/// A caption that keeps to one line, so that what stands below it keeps its place.
pub(crate) fn caption_line(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).font(small_font()).weak()).truncate());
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
    let mut is_code = false;
    for part in text.split('`') {
        let styled = if is_code { code(part).color(palette(ui).text) } else { RichText::new(part).color(colour) };
        styled.append_to(&mut job, ui.style(), FontSelection::default(), Align::Center);
        is_code = !is_code;
    }
    job
}

/// Paints one line inside `rect`, cut with an ellipsis if it does not fit, and gives the space that it took.
pub(crate) fn paint_line(ui: &Ui, rect: Rect, align: Align2, text: &str, font: FontId, colour: Color32) -> Rect {
    let start = &text[..text.floor_char_boundary(MOST_BYTES_IN_A_LINE)];
    paint_job(ui, rect, align, LayoutJob::simple_singleline(start.to_owned(), font, colour))
}

/// Like [`paint_line`], for text in several styles.
pub(crate) fn paint_job(ui: &Ui, rect: Rect, align: Align2, mut job: LayoutJob) -> Rect {
    job.wrap = TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = ui.painter().layout_job(job);
    let taken = align.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(taken.min, galley, palette(ui).text);
    taken
}

/// Gives painted content the label that assistive tools read.
pub(crate) fn describe(response: &Response, label: &str) {
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, label));
}

pub(crate) fn text_width(ui: &Ui, text: &str, font: FontId) -> f32 {
    ui.painter().layout_no_wrap(text.to_owned(), font, palette(ui).text).size().x
}
