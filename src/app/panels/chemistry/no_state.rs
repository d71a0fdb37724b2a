//! What stands in for the figures of a substance or a reaction where it has none.

use eframe::egui::Ui;

use crate::app::kit::{self, Tone};
use crate::app::preferences::TemperatureScale;
use crate::core::chemistry::substance::StateError;
use crate::core::chemistry::units::Kelvin;
use crate::core::lab::states::StatesRequestError;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{rounded, sentence};
use crate::core::words::with_phase;

/// Enough for 298.15 K, and too few to show the rounding of a change of scale.
const EDGE_DIGITS: usize = 7;

/// Says why, and outside the data offers the nearest temperature inside it.
pub(super) fn show(
    ui: &mut Ui,
    snapshot: &Snapshot,
    scale: TemperatureScale,
    error: &StatesRequestError,
    temperature: &mut Kelvin,
) {
    match error {
        StatesRequestError::State(StateError::OutOfRange { key, phase, valid, .. }) => {
            let name = snapshot.substance(key, Some(*phase)).map_or(key.as_str(), |record| record.name());
            let name = with_phase(name, Some(*phase));
            let low = rounded(scale.value(valid.low()), EDGE_DIGITS);
            let high = rounded(scale.value(valid.high()), EDGE_DIGITS);
            let unit = scale.unit();
            let message = format!("There are no figures here, because {name} has data from {low} to {high} {unit}.");
            kit::remark(ui, Tone::Warning, &message);
            let nearest = valid.nearest_end(*temperature);
            if kit::link(ui, format!("Go to {}", scale.shown(nearest))).clicked() {
                *temperature = nearest;
            }
        }
        StatesRequestError::State(StateError::Overflow(_)) => {
            let message = "The figures are too large to calculate at this temperature. Look for a mistyped number.";
            kit::remark(ui, Tone::Error, message);
        }
        StatesRequestError::Lookup(error) => kit::remark(ui, Tone::Error, &sentence(&error.to_string())),
    }
}
