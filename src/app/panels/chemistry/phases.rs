//! A bar of a substance's stable phases along the whole of its temperatures.

use eframe::egui::{Align2, Color32, Rect, Sense, Stroke, Ui, vec2};

use crate::app::kit::{self, theme};
use crate::app::preferences::TemperatureScale;
use crate::app::widgets::links;
use crate::core::chemistry::stable_phases::{PhaseSpan, Transition};
use crate::core::chemistry::substance::{Phase, Substance};
use crate::core::chemistry::units::{Kelvin, TemperatureRange};
use crate::core::text::phrase::listed;

const BAR_HEIGHT: f32 = 24.0;
/// The width beyond which a part of the bar has room for its phase's name.
const NAME_WIDTH: f32 = 36.0;
/// How much of the substance's colour the solid's part has.
const SOLID_TINT: f32 = 0.42;
/// How much less it has for each step from the solid.
const TINT_LOST_PER_STEP: f32 = 0.14;

/// The phases share their substance's colour, which fades by these steps.
fn steps_from_solid(phase: Phase) -> f32 {
    match phase {
        Phase::Solid => 0.0,
        Phase::Liquid => 1.0,
        Phase::Gas => 2.0,
        Phase::Aqueous => 3.0,
    }
}

pub(super) fn show(ui: &mut Ui, scale: TemperatureScale, record: &Substance, stretches: &[PhaseSpan], at: Kelvin) {
    let Some(whole) = stretches.iter().map(|stretch| stretch.span).reduce(TemperatureRange::hull) else { return };
    kit::card(ui, "", |ui| {
        ui.label(kit::strong(summary(stretches, scale)));
        let colour = links::ink_of(record).colour(ui);
        bar(ui, stretches, whole, colour, at);
        let low = scale.shown(whole.low());
        let high = scale.shown(whole.high());
        kit::caption(ui, format!("The bar shows its phase at 1 bar, from {low} to {high}, where its data ends."));
    });
}

fn summary(stretches: &[PhaseSpan], scale: TemperatureScale) -> String {
    let transitions: Vec<_> = stretches.iter().filter_map(|stretch| transition(stretch, scale)).collect();
    if transitions.is_empty() {
        return "Its data has no melting or boiling point.".to_owned();
    }
    format!("It {}.", listed(transitions, "and"))
}

fn bar(ui: &mut Ui, stretches: &[PhaseSpan], whole: TemperatureRange, colour: Color32, at: Kelvin) {
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), Sense::hover());
    let colours = kit::palette(ui);
    let x_of = |temperature: Kelvin| {
        let share = (temperature.get() - whole.low().get()) / (whole.high().get() - whole.low().get());
        bar.left() + bar.width() * share as f32
    };
    for stretch in stretches {
        let left = x_of(stretch.span.low()) + 1.0;
        let right = x_of(stretch.span.high()) - 1.0;
        let part = Rect::from_x_y_ranges(left..=right, bar.y_range());
        let tint = SOLID_TINT - TINT_LOST_PER_STEP * steps_from_solid(stretch.phase);
        ui.painter().rect_filled(part, 4, colours.card.lerp_to_gamma(colour, tint));
        if part.width() > NAME_WIDTH {
            kit::paint_line(ui, part, Align2::CENTER_CENTER, stretch.phase.name(), theme::small_font(), colours.text);
        }
    }
    if whole.contains(at) {
        ui.painter().vline(x_of(at), bar.y_range().expand(3.0), Stroke::new(2.0, colours.accent));
    }
}

/// `melts at 692.7 K`.
fn transition(stretch: &PhaseSpan, scale: TemperatureScale) -> Option<String> {
    let verb = match stretch.transition()? {
        Transition::Melting => "melts",
        Transition::Boiling => "boils",
        Transition::Sublimation => "sublimes",
        Transition::Other => "changes phase",
    };
    let temperature = kit::fixed(scale.value(stretch.span.high()), 1);
    Some(format!("{verb} at {temperature} {}", scale.unit()))
}
