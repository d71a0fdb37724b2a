//! Running text in the manual, with its links.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, FontId, Label, Layout, Link, TextFormat, Ui, Vec2, vec2};

use crate::app::kit::palette;
use crate::app::kit::theme::{READING_SIZE, code_font, strong_font};
use crate::app::manual::blocks::{Run, RunStyle};
use crate::app::manual::{self, Target};

pub(super) const LINE_HEIGHT: f32 = 21.0;

/// Gives the target of the link that was clicked.
pub(super) fn paragraph<'a>(ui: &mut Ui, runs: &'a [Run]) -> Option<&'a Target> {
    let mut clicked = None;
    let wrapping = Layout::left_to_right(Align::Max).with_main_wrap(true);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), LINE_HEIGHT), wrapping, |ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.set_row_height(LINE_HEIGHT);
        for stretch in runs.chunk_by(|one, next| one.style.link == next.style.link) {
            let target = stretch[0].style.link.as_ref().filter(|target| can_be_followed(target));
            let job = typeset(ui, stretch, target.is_some());
            if target.is_none() {
                ui.add(Label::new(job));
            } else if ui.add(Link::new(job)).clicked() {
                clicked = target;
            }
        }
    });
    clicked
}

/// A link to a file of the repository that is no page is shown as plain text.
fn can_be_followed(target: &Target) -> bool {
    match target {
        Target::Local(address) => manual::page(&address.path).is_some(),
        Target::Web(_) => true,
    }
}

fn typeset(ui: &Ui, runs: &[Run], is_link: bool) -> LayoutJob {
    let colour = if is_link { palette(ui).accent } else { palette(ui).text };
    let mut job = LayoutJob::default();
    for run in runs {
        let format = TextFormat {
            line_height: Some(LINE_HEIGHT),
            italics: run.style.is_emphasised,
            ..TextFormat::simple(font_of(&run.style), colour)
        };
        job.append(&run.text, 0.0, format);
    }
    job
}

pub(super) fn font_of(style: &RunStyle) -> FontId {
    if style.is_code {
        FontId { size: READING_SIZE, ..code_font() }
    } else if style.is_strong {
        strong_font(READING_SIZE)
    } else {
        FontId::proportional(READING_SIZE)
    }
}
