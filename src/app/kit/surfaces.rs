//! What a page is made of: cards, messages and headline figures.

use eframe::egui::{Align2, Frame, Label, Margin, RichText, Sense, Ui, Vec2, vec2};

use super::icons::{Icon, tone_mark};
use super::layout::grid;
use super::text::{describe, large_heading, paint_line, prose, strong, text_width};
use super::theme::{FIGURE_SIZE, GAP, SMALL_GAP, SMALL_RADIUS, Tone, palette, small_font, strong_font};

const SURFACE_RADIUS: u8 = 8;
const CARD_MARGIN: Margin = Margin::symmetric(14, 12);
const BANNER_MARGIN: Margin = Margin::symmetric(14, 10);
const CHIP_MARGIN: Margin = Margin::symmetric(6, 2);

fn surface<R>(ui: &mut Ui, frame: Frame, content: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = frame.corner_radius(SURFACE_RADIUS).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.vertical(content).inner
    });
    ui.add_space(GAP - ui.spacing().item_spacing.y);
    shown.inner
}

/// A raised surface, with a heading unless that is empty.
pub(crate) fn card<R>(ui: &mut Ui, heading: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(palette(ui).card).inner_margin(CARD_MARGIN);
    surface(ui, frame, |ui| {
        if !heading.is_empty() {
            ui.label(strong(heading));
        }
        ui.push_id(heading, content).inner
    })
}

/// A message that must not be missed.
pub(crate) fn banner(ui: &mut Ui, tone: Tone, message: &str) {
    banner_with(ui, tone, message, |_| {});
}

/// A [`banner`] with more below its message.
pub(crate) fn banner_with(ui: &mut Ui, tone: Tone, message: &str, more: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(palette(ui).tint(tone)).inner_margin(BANNER_MARGIN);
    surface(ui, frame, |ui| {
        ui.horizontal_top(|ui| {
            tone_mark(ui, tone);
            ui.vertical(|ui| {
                prose(ui, message, palette(ui).text);
                more(ui);
            });
        });
    });
}

/// A tone's mark and a sentence, with no surface of their own.
pub(crate) fn remark(ui: &mut Ui, tone: Tone, message: &str) {
    ui.horizontal_top(|ui| {
        tone_mark(ui, tone);
        prose(ui, message, palette(ui).text);
    });
}

/// A short word on a quiet background.
pub(crate) fn chip(ui: &mut Ui, text: impl Into<String>) {
    let label = Label::new(RichText::new(text).font(small_font()).weak()).extend();
    let frame = Frame::new().fill(palette(ui).control).corner_radius(SMALL_RADIUS).inner_margin(CHIP_MARGIN);
    frame.show(ui, |ui| ui.add(label));
}

/// What stands where there is nothing to show. `actions` offers the next step.
pub(crate) fn empty_state(ui: &mut Ui, icon: Icon, heading: &str, advice: &str, actions: impl FnOnce(&mut Ui)) {
    const SHARE_OF_HEIGHT_ABOVE: f32 = 0.16;
    const MOST_SPACE_ABOVE: f32 = 120.0;
    const ICON_SIDE: f32 = 36.0;
    const LONGEST_LINE: f32 = 560.0;

    ui.vertical_centered(|ui| {
        ui.set_max_width(ui.available_width().min(LONGEST_LINE));
        ui.add_space((ui.clip_rect().height() * SHARE_OF_HEIGHT_ABOVE).min(MOST_SPACE_ABOVE));
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(ICON_SIDE), Sense::hover());
        icon.paint(ui.painter(), rect, palette(ui).weak);
        ui.add_space(SMALL_GAP);
        large_heading(ui, heading);
        ui.add(Label::new(RichText::new(advice).weak()).wrap());
        ui.add_space(SMALL_GAP);
        actions(ui);
    });
}

/// A headline figure: a large value under its name.
pub(crate) struct Figure {
    name: String,
    value: String,
    unit: Option<String>,
    help: Option<String>,
}

impl Figure {
    pub fn new(name: impl Into<String>, value: String) -> Self {
        Self { name: name.into(), value, unit: None, help: None }
    }

    pub fn measured_in(self, unit: &str) -> Self {
        Self { unit: Some(unit.to_owned()), ..self }
    }

    /// The figure shows `help` on hover.
    pub fn explained(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The width at which neither its heading nor its value is cut.
    fn width(&self, ui: &Ui) -> f32 {
        let heading = text_width(ui, &self.heading(), small_font());
        let value = text_width(ui, &self.value, strong_font(FIGURE_SIZE));
        heading.max(value).ceil()
    }

    fn heading(&self) -> String {
        match &self.unit {
            Some(unit) => format!("{} ({unit})", self.name),
            None => self.name.clone(),
        }
    }

    /// What assistive tools read.
    fn label(&self) -> String {
        match &self.unit {
            Some(unit) => format!("{}: {} {unit}", self.name, self.value),
            None => format!("{}: {}", self.name, self.value),
        }
    }
}

/// Headline figures side by side.
pub(crate) fn figures(ui: &mut Ui, figures: &[Figure]) {
    const LEAST_WIDTH: f32 = 112.0;
    wide_figures(ui, figures, LEAST_WIDTH);
}

pub(crate) fn wide_figures(ui: &mut Ui, figures: &[Figure], least_width: f32) {
    const HEIGHT: f32 = 42.0;
    const SPACE_BELOW: f32 = 2.0;

    let colours = palette(ui);
    let widest = figures.iter().map(|figure| figure.width(ui)).fold(least_width, f32::max);
    grid(ui, figures.len(), widest, |ui, index| {
        let figure = &figures[index];
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
        paint_line(ui, rect, Align2::LEFT_TOP, &figure.heading(), small_font(), colours.weak);
        paint_line(ui, rect, Align2::LEFT_BOTTOM, &figure.value, strong_font(FIGURE_SIZE), colours.text);
        describe(&response, &figure.label());
        if let Some(help) = &figure.help {
            response.on_hover_text(help);
        }
        ui.add_space(SPACE_BELOW);
    });
}
