//! One step in a row of steps, which can be chosen.

use eframe::egui::{Align2, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};

use super::buttons::paint_choice;
use super::icons::{Icon, paint_tone, square};
use super::text::{describe, paint_line};
use super::theme::{BODY_SIZE, GAP, HAIRLINE, RADIUS, TEXT_INSET, Tone, body_font, palette, strong_font};

const LINE_HEIGHT: f32 = 19.0;
const MARK_WIDTH: f32 = 18.0;

pub(crate) struct StepCard {
    /// It is also the button's label.
    pub title: String,
    pub lines: Vec<String>,
    pub mark: Option<Tone>,
    pub is_selected: bool,
    /// An arrow then stands in the gap to its left.
    pub follows_another: bool,
}

impl StepCard {
    /// It is as wide as its column.
    pub fn show(&self, ui: &mut Ui) -> Response {
        let colours = palette(ui);
        let height = 2.0 * TEXT_INSET + LINE_HEIGHT * (1 + self.lines.len()) as f32;
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        paint_choice(ui, &response, self.is_selected, &self.title);
        let border = if self.is_selected { colours.accent } else { colours.hover };
        ui.painter().rect_stroke(rect, RADIUS, Stroke::new(HAIRLINE, border), StrokeKind::Inside);
        if self.follows_another {
            Icon::RIGHT.paint(ui.painter(), square(rect.left_center() - vec2(GAP / 2.0, 0.0), GAP), colours.weak);
        }

        let inside = rect.shrink(TEXT_INSET);
        let mut line = Rect::from_min_size(inside.min, vec2(inside.width(), LINE_HEIGHT));
        if let Some(tone) = self.mark {
            paint_tone(ui, line.right_center() - vec2(MARK_WIDTH / 2.0, 0.0), tone);
        }
        let title = line.with_max_x(line.right() - MARK_WIDTH);
        paint_line(ui, title, Align2::LEFT_CENTER, &self.title, strong_font(BODY_SIZE), colours.text);
        describe(&ui.interact(inside, response.id.with("lines"), Sense::empty()), &self.lines.join(". "));
        for text in &self.lines {
            line = line.translate(vec2(0.0, LINE_HEIGHT));
            paint_line(ui, line, Align2::LEFT_CENTER, text, body_font(), colours.weak);
        }
        response.on_hover_text(self.lines.join("\n"))
    }
}
