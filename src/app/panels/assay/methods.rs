//! The three assay methods, side by side.

use eframe::egui::{Align2, Label, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::Inputs;
use crate::app::kit::theme::small_font;
use crate::app::kit::{self, palette};
use crate::core::matter::assay::{Method, Reading};
use crate::core::matter::composition::Grade;
use crate::core::text::phrase::capitalised;

pub(super) fn show(ui: &mut Ui, inputs: &Inputs) {
    kit::grid(ui, Method::ALL.len(), 200.0, |ui, index| {
        let method = Method::ALL[index];
        let reading = method.read_grade(inputs.grade, inputs.sample);
        kit::card(ui, "", |ui| {
            ui.horizontal(|ui| {
                ui.label(kit::strong(method.name()));
                kit::from_right(ui, |ui| kit::chip(ui, if method.consumes_sample() { "Consumed" } else { "Returned" }));
            });
            ui.vertical(|ui| {
                ui.set_min_height(if ui.available_width() < 230.0 { 50.0 } else { 34.0 });
                ui.add(Label::new(reading.narrative()).wrap().selectable(true));
            });
            bar(ui, &reading, inputs.grade);
        });
    });
}

/// The band or the bracket on a scale from 0 to 1, against the true grade.
fn bar(ui: &mut Ui, reading: &Reading, truth: Grade) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 48.0), Sense::hover());
    let (colours, (low, high)) = (palette(ui), reading.bracket());
    let x_of = |value: f64| rect.left() + rect.width() * value as f32;
    let track = Rect::from_x_y_ranges(rect.x_range(), rect.top() + 19.0..=rect.top() + 29.0);
    ui.painter().rect_filled(track, 3, colours.control);
    ui.painter().rect_filled(Rect::from_x_y_ranges(x_of(low)..=x_of(high), track.y_range()), 3, colours.accent);
    ui.painter().vline(x_of(truth.get()), track.y_range().expand(4.0), Stroke::new(2.0, colours.text));
    let summary = match reading {
        Reading::Band(band) => format!("{}: {:.0}–{:.0}%", capitalised(band.name()), low * 100.0, high * 100.0),
        Reading::Measurement(read) => format!("{}% ± {} points", read.in_percent().0, read.in_percent().1),
    };
    let around = |value: f64, half: f32| {
        let centre = x_of(value).min(rect.right() - half).max(rect.left() + half);
        Rect::from_min_max(pos2(centre - 80.0, rect.top()), pos2(centre + 80.0, rect.bottom()))
    };
    kit::paint_line(
        ui,
        around(truth.get(), 26.0),
        Align2::CENTER_TOP,
        &format!("True {:.0}%", truth.get() * 100.0),
        small_font(),
        colours.text,
    );
    kit::paint_line(
        ui,
        around(low.midpoint(high), 50.0),
        Align2::CENTER_BOTTOM,
        &summary,
        small_font(),
        colours.accent,
    );
    kit::describe(&response, &format!("{}: {summary}", reading.method().name()));
}
