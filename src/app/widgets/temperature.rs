//! The control for a lab's temperature.

use std::ops::RangeInclusive;

use eframe::egui::Ui;

use crate::app::command::Command;
use crate::app::kit;
use crate::app::preferences::TemperatureScale;
use crate::app::typed_values::units_for;
use crate::app::view::View;
use crate::core::chemistry::units::{Kelvin, TemperatureRange};

/// What the slider leaves free for the number and the choice of scale.
const ROOM_BESIDE_SLIDER: f32 = 168.0;
const SLIDER_STEP_DEGREES: f64 = 1.0;
/// It serves both scales. A number that is no temperature in the chosen one changes nothing.
pub(in crate::app) const TYPED_DEGREES: RangeInclusive<f64> = -273.0..=1e5;
const DECIMALS: usize = 1;

/// A slider over `span`, a field for any temperature, and the choice of scale.
pub(in crate::app) fn control(ui: &mut Ui, view: &mut View<'_>, temperature: &mut Kelvin, span: TemperatureRange) {
    let scale = view.scale;
    let mut degrees = scale.value(*temperature);
    let units = units_for(scale.unit());
    kit::captioned(ui, "Temperature", ui.available_width(), |ui| {
        let width = ui.available_width() - ROOM_BESIDE_SLIDER;
        let is_slid = slider(ui, width, &mut degrees, scale.value(span.low()), scale.value(span.high()));
        let is_typed = kit::number_in(ui, "Temperature", &mut degrees, TYPED_DEGREES, DECIMALS, &units).changed();
        if (is_slid || is_typed)
            && let Some(changed) = scale.temperature(degrees)
        {
            *temperature = changed;
        }
        scale_choice(ui, view);
    });
}

/// The same for a sidebar, with the slider on a line of its own.
pub(in crate::app) fn narrow_control(
    ui: &mut Ui,
    view: &mut View<'_>,
    temperature: &mut Kelvin,
    span: TemperatureRange,
) {
    let scale = view.scale;
    let mut degrees = scale.value(*temperature);
    let units = units_for(scale.unit());
    let is_typed = kit::captioned(ui, "Temperature", ui.available_width(), |ui| {
        let input = kit::number_in(ui, "Temperature", &mut degrees, TYPED_DEGREES, DECIMALS, &units);
        kit::from_right(ui, |ui| scale_choice(ui, view));
        input.changed()
    });
    let is_slid = slider(ui, ui.available_width(), &mut degrees, scale.value(span.low()), scale.value(span.high()));
    if (is_slid || is_typed)
        && let Some(changed) = scale.temperature(degrees)
    {
        *temperature = changed;
    }
}

/// It stops at whole degrees, and at `low` and `high` themselves. It says whether it was moved.
fn slider(ui: &mut Ui, width: f32, degrees: &mut f64, low: f64, high: f64) -> bool {
    let slider = kit::slider(ui, "Temperature slider", width, degrees, low.floor()..=high.ceil(), SLIDER_STEP_DEGREES);
    if slider.changed() {
        *degrees = degrees.clamp(low, high);
    }
    slider.changed()
}

pub(in crate::app) fn scale_choice(ui: &mut Ui, view: &mut View<'_>) {
    let choices = [TemperatureScale::Kelvin, TemperatureScale::Celsius].map(|scale| (scale, scale.unit()));
    let mut scale = view.scale;
    if kit::segmented(ui, &mut scale, &choices) {
        view.send(Command::SetScale(scale));
    }
}
