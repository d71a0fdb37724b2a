//! The three assay methods, side by side.

use eframe::egui::{Align2, Label, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::app::kit::theme::small_font;
use crate::app::kit::{self, palette};
use crate::core::lab::reading::NarratedReading;
use crate::core::matter::assay::Reading;
use crate::core::matter::composition::Grade;
use crate::core::matter::instruments::{BandEdges, Instruments};
use crate::core::text::phrase::{capitalised, rounded};

/// In a card narrower than this, in points, a narrative may take a third line.
const NARROW_CARD: f32 = 230.0;
/// How near to an end of the scale the middle of each label may come, in points.
const TRUTH_LABEL_MARGIN: f32 = 46.0;
const SUMMARY_LABEL_MARGIN: f32 = 50.0;
const HALF_LABEL_WIDTH: f32 = 80.0;
/// A band's edge need not be a whole percent.
pub(super) const EDGE_DIGITS: usize = 4;

pub(super) fn show(ui: &mut Ui, instruments: &Instruments, readings: &[NarratedReading], truth: Grade) {
    kit::grid(ui, readings.len(), 200.0, |ui, index| {
        kit::card(ui, "", |ui| method_card(ui, instruments, &readings[index], truth));
    });
}

fn method_card(ui: &mut Ui, instruments: &Instruments, narrated: &NarratedReading, truth: Grade) {
    let method = narrated.reading.method();
    ui.horizontal(|ui| {
        ui.label(kit::strong(method.name()));
        let fate_of_sample = if method.consumes_sample() { "Sample lost" } else { "Sample kept" };
        kit::from_right(ui, |ui| kit::chip(ui, fate_of_sample));
    });
    ui.vertical(|ui| {
        // Every narrative gets the room of the longest, so that the bars line up.
        let height = if ui.available_width() < NARROW_CARD { 50.0 } else { 34.0 };
        ui.set_min_height(height);
        ui.add(Label::new(narrated.narrative.as_str()).wrap().selectable(true));
    });
    bar(ui, instruments, &narrated.reading, truth);
}

/// The band or the bracket on a scale from 0 to 1, against the true grade.
fn bar(ui: &mut Ui, instruments: &Instruments, reading: &Reading, truth: Grade) {
    let (scale, response) = ui.allocate_exact_size(vec2(ui.available_width(), 48.0), Sense::hover());
    let colours = palette(ui);
    let (least, greatest) = instruments.bracket(reading);

    let track = Rect::from_x_y_ranges(scale.x_range(), scale.top() + 19.0..=scale.top() + 29.0);
    let bracket = Rect::from_x_y_ranges(x_of(least, scale)..=x_of(greatest, scale), track.y_range());
    ui.painter().rect_filled(track, 3, colours.control);
    ui.painter().rect_filled(bracket, 3, colours.accent);
    ui.painter().vline(x_of(truth.get(), scale), track.y_range().expand(4.0), Stroke::new(2.0, colours.text));

    let truth_label = format!("True grade {:.0}%", truth.get() * 100.0);
    let truth_room = label_room(truth.get(), TRUTH_LABEL_MARGIN, scale);
    kit::paint_line(ui, truth_room, Align2::CENTER_TOP, &truth_label, small_font(), colours.text);

    let summary = summary_of(reading, instruments.edges);
    let summary_room = label_room(least.midpoint(greatest), SUMMARY_LABEL_MARGIN, scale);
    kit::paint_line(ui, summary_room, Align2::CENTER_BOTTOM, &summary, small_font(), colours.accent);
    kit::describe(&response, &format!("{}: {summary}", reading.method().name()));
}

fn summary_of(reading: &Reading, edges: BandEdges) -> String {
    match reading {
        Reading::Band(band) => {
            let from = rounded(edges.lower(*band) * 100.0, EDGE_DIGITS);
            let to = rounded(edges.upper(*band) * 100.0, EDGE_DIGITS);
            format!("{}: {from}–{to}%", capitalised(band.name()))
        }
        Reading::Measurement(measurement) => format!("{}% ± {} points", measurement.percent(), measurement.points()),
    }
}

fn x_of(grade: f64, scale: Rect) -> f32 {
    scale.left() + scale.width() * grade as f32
}

fn label_room(grade: f64, margin: f32, scale: Rect) -> Rect {
    // `clamp` would panic on a scale that is narrower than its two margins.
    let centre = x_of(grade, scale).min(scale.right() - margin).max(scale.left() + margin);
    Rect::from_min_max(pos2(centre - HALF_LABEL_WIDTH, scale.top()), pos2(centre + HALF_LABEL_WIDTH, scale.bottom()))
}
