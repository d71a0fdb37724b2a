//! An editor for code, with colours, line numbers and marked faults.

use std::ops::Range;

use eframe::egui::text::LayoutJob;
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{Align2, Color32, Id, Margin, Response, Stroke, TextBuffer, TextEdit, TextFormat, Ui, pos2};

use super::icons::paint_tone;
use super::tabbing::exempt_from_selection;
use super::theme::{HAIRLINE, Tone, code_font, palette};

const LEAST_ROWS: usize = 6;
const LINE_HEIGHT: f32 = 17.0;
const UNDERLINE_WIDTH: f32 = 1.5;
/// The left one holds the faults' marks and the line numbers.
const MARGIN: Margin = Margin { left: 80, right: 8, top: 8, bottom: 8 };
// From the editor's left edge.
const MARK_CENTRE: f32 = 12.0;
const NUMBERS_END: f32 = 66.0;
const RULE_PLACE: f32 = 72.0;

/// How a text looks. The ranges count bytes.
pub(crate) struct CodeStyle {
    /// They follow one another with no gap, and cover the text.
    pub runs: Vec<CodeRun>,
    pub faults: Vec<CodeFault>,
}

pub(crate) struct CodeRun {
    pub range: Range<usize>,
    pub colour: Color32,
}

pub(crate) struct CodeFault {
    pub range: Range<usize>,
    pub tone: Tone,
}

pub(crate) struct CodeEditor<'a> {
    pub id: Id,
    /// The number of the text's first line.
    pub first_line: u32,
    /// It is asked again as soon as a key has changed the text.
    pub style_of: &'a dyn Fn(&str) -> CodeStyle,
}

impl CodeEditor<'_> {
    pub fn show(&self, ui: &mut Ui, text: &mut String) -> Response {
        let mut faults = Vec::new();
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, wrap_width: f32| {
            let text = text.as_str();
            let style = (self.style_of)(text);
            faults = style.faults.into_iter().map(|fault| fault.made_visible(text)).collect();
            let mut job = typeset(ui, text, &style.runs, &faults);
            job.wrap.max_width = wrap_width;
            ui.painter().layout_job(job)
        };
        let editor = TextEdit::multiline(text)
            .id(self.id)
            .font(code_font())
            .margin(MARGIN)
            .background_color(palette(ui).canvas)
            .desired_rows(LEAST_ROWS)
            .desired_width(ui.available_width())
            .layouter(&mut layouter);
        let output = editor.show(ui);
        self.paint_gutter(ui, &output, &faults);
        let response = Response::clone(&output.response);
        exempt_from_selection(&response);
        response
    }

    fn paint_gutter(&self, ui: &Ui, output: &TextEditOutput, faults: &[CodeFault]) {
        let colours = palette(ui);
        let frame = output.response.rect;
        ui.painter().vline(frame.left() + RULE_PLACE, frame.y_range().shrink(HAIRLINE), (HAIRLINE, colours.line));
        let text = output.galley.text();
        let line_of = |fault: &CodeFault| text[..fault.range.start].matches('\n').count();
        let faulty_lines: Vec<_> = faults.iter().map(line_of).collect();

        // A line that is wrapped has several rows, and its number stands at the first.
        for (line, rows) in output.galley.rows.split_inclusive(|row| row.ends_with_newline).enumerate() {
            let top = output.galley_pos.y + rows[0].pos.y;
            if !ui.clip_rect().y_range().expand(LINE_HEIGHT).contains(top) {
                continue;
            }
            let fault = faulty_lines.iter().position(|faulty| *faulty == line).map(|index| &faults[index]);
            let colour = fault.map_or(colours.weak, |fault| colours.tone(fault.tone));
            let number = self.first_line as usize + line;
            let end = pos2(frame.left() + NUMBERS_END, top);
            let painted = ui.painter().text(end, Align2::RIGHT_TOP, number, code_font(), colour);
            if let Some(fault) = fault {
                paint_tone(ui, pos2(frame.left() + MARK_CENTRE, painted.center().y), fault.tone);
            }
        }
    }
}

impl CodeFault {
    /// A fault that covers no text, such as a missing comma, marks the last character before it that can be seen.
    fn made_visible(self, text: &str) -> Self {
        let start = text.floor_char_boundary(self.range.start);
        let end = text.floor_char_boundary(self.range.end);
        if start < end {
            return Self { range: start..end, ..self };
        }
        let end = text[..start].trim_end().len();
        Self { range: text.floor_char_boundary(end.saturating_sub(1))..end, ..self }
    }
}

fn typeset(ui: &Ui, text: &str, runs: &[CodeRun], faults: &[CodeFault]) -> LayoutJob {
    let colours = palette(ui);
    let in_colour = |colour| TextFormat { line_height: Some(LINE_HEIGHT), ..TextFormat::simple(code_font(), colour) };
    let mut job = LayoutJob::default();
    // An empty text needs a format too, for the height of its cursor.
    job.append("", 0.0, in_colour(colours.text));
    for run in runs {
        let mut start = run.range.start;
        while start < run.range.end {
            let edges = faults.iter().flat_map(|fault| [fault.range.start, fault.range.end]);
            let end = edges.filter(|edge| *edge > start).fold(run.range.end, usize::min);
            let mut format = in_colour(run.colour);
            if let Some(fault) = faults.iter().find(|fault| fault.range.contains(&start)) {
                format.background = colours.tint(fault.tone);
                format.underline = Stroke::new(UNDERLINE_WIDTH, colours.tone(fault.tone));
            }
            job.append(&text[start..end], 0.0, format);
            start = end;
        }
    }
    job
}
