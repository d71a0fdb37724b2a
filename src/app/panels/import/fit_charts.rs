//! Plots of one record's Shomate form against its source.

use eframe::egui::Ui;

use crate::app::kit::{self, Chart, Ink, Series, Trace};
use crate::app::view::View;
use crate::core::chemistry::shomate::Shomate;
use crate::core::chemistry::units::Kelvin;
use crate::core::exchange::data::candidate::PhaseData;
use crate::core::exchange::data::fit::FittedPoint;
use crate::core::exchange::data::placing::PlannedRecord;

const CHART_HEIGHT: f32 = 180.0;
const LEAST_WIDTH_OF_THREE: f32 = 300.0;
/// Four charts are wider, so that they stand two by two.
const LEAST_WIDTH_OF_FOUR: f32 = 380.0;

#[derive(Clone, Copy)]
enum FitCurve {
    HeatCapacity,
    Entropy,
    Enthalpy,
}

impl FitCurve {
    const ALL: [Self; 3] = [Self::HeatCapacity, Self::Entropy, Self::Enthalpy];

    fn title(self) -> &'static str {
        match self {
            Self::HeatCapacity => "Heat capacity",
            Self::Entropy => "Entropy",
            Self::Enthalpy => "Enthalpy",
        }
    }

    fn symbol(self) -> &'static str {
        match self {
            Self::HeatCapacity => "Cp",
            Self::Entropy => "S",
            Self::Enthalpy => "H",
        }
    }

    fn unit(self) -> &'static str {
        match self {
            Self::HeatCapacity | Self::Entropy => "J/mol·K",
            Self::Enthalpy => "kJ/mol",
        }
    }

    fn pick(self, cp: f64, s: f64, h: f64) -> f64 {
        match self {
            Self::HeatCapacity => cp,
            Self::Entropy => s,
            Self::Enthalpy => h,
        }
    }
}

pub(super) fn show(ui: &mut Ui, view: &View<'_>, record: &PlannedRecord) {
    let PlannedRecord { substance, data } = record;
    let Some(shomate) = Shomate::new(data.ranges.as_slice().into()) else { return };
    kit::card(ui, "", |ui| kit::weak(ui, format!("Source of {}: {}", record.name(), data.source)));

    let mut charts = Vec::new();
    for curve in FitCurve::ALL {
        charts.push(curve_chart(view, curve, &shomate, data));
    }
    let is_fitted = !data.points.is_empty();
    if is_fitted {
        charts.push(residual_chart(view, data));
    }
    let least_width = if is_fitted { LEAST_WIDTH_OF_FOUR } else { LEAST_WIDTH_OF_THREE };
    let subject = format!("{} {}", substance.key, data.phase);
    kit::grid(ui, charts.len(), least_width, |ui, index| {
        charts[index].show(ui, &subject, CHART_HEIGHT);
    });
}

fn curve_chart(view: &View<'_>, curve: FitCurve, shomate: &Shomate, data: &PhaseData) -> Chart {
    let mut chart = empty_chart(view, data, curve.title(), &format!("{} ({})", curve.symbol(), curve.unit()));
    let line = shomate.curve().map(|(at, state)| [view.scale.value(at), curve.pick(state.cp, state.s, state.h)]);
    chart.series.push(Series::new("Shomate form", Ink::Spare(0), line));
    if !data.points.is_empty() {
        let points = data.points.iter().map(|fitted| fitted.point);
        let dots = points.map(|point| [x_of(view, point.kelvin), curve.pick(point.cp, point.s, point.h)]);
        chart.series.push(Series::new("Source", Ink::Plain, dots).traced(Trace::Dots));
    }
    chart
}

fn residual_chart(view: &View<'_>, data: &PhaseData) -> Chart {
    let mut chart = empty_chart(view, data, "Residuals", "Share of the tolerance");
    chart.has_zero_line = true;
    for (number, curve) in (1..).zip(FitCurve::ALL) {
        let mut dots = Vec::new();
        for &FittedPoint { point, range } in &data.points {
            let residuals = point.residuals(&data.ranges[range]);
            dots.push([x_of(view, point.kelvin), curve.pick(residuals.cp, residuals.s, residuals.h)]);
        }
        chart.series.push(Series::new(curve.symbol(), Ink::Spare(number), dots).traced(Trace::Dots));
    }
    chart
}

/// A chart against the temperature, with a line wherever two ranges meet.
fn empty_chart(view: &View<'_>, data: &PhaseData, title: &str, y_label: &str) -> Chart {
    let edges = data.ranges.iter().skip(1).map(|range| x_of(view, range.t_min)).collect();
    Chart { edges, ..Chart::new(title, view.scale.axis(), y_label) }
}

/// A series leaves out what is not a number.
fn x_of(view: &View<'_>, kelvin: f64) -> f64 {
    Kelvin::new(kelvin).map_or(f64::NAN, |at| view.scale.value(at))
}
