//! When a reaction works, and how fast.

use eframe::egui::Ui;

use crate::app::kit::{self, Chart, Ink, Series, Trace};
use crate::app::preferences::TemperatureScale;
use crate::app::widgets::meaning;
use crate::core::chemistry::half_time::Pace;
use crate::core::chemistry::rate_law::RateLaw;
use crate::core::chemistry::reaction::{Reaction, ReactionState};
use crate::core::chemistry::units::Kelvin;
use crate::core::lab::reaction_curve::ReactionCurveResult;

const LEAST_CHART_WIDTH: f32 = 310.0;
const CHART_HEIGHT: f32 = 210.0;

/// `None` if the reaction has a state at no temperature.
pub(super) fn verdict(curve: &ReactionCurveResult, scale: TemperatureScale) -> Option<String> {
    let low = scale.shown(curve.points.first()?.temperature);
    let high = scale.shown(curve.points.last()?.temperature);
    Some(format!("{} Its data goes from {low} to {high}.", meaning::verdict(scale, &curve.favourability)))
}

/// `law` is `None` while the setting has an error.
pub(super) fn show(
    ui: &mut Ui,
    scale: TemperatureScale,
    reaction: &Reaction,
    law: Option<RateLaw>,
    curve: &ReactionCurveResult,
    at: &mut Kelvin,
) {
    if curve.points.is_empty() {
        return;
    }
    let charts = ReactionCharts { curve, scale, cursor: *at };
    let against_temperature = [
        charts.against_temperature("Gibbs energy of reaction", "ΔG (kJ/mol)", |state| state.dg),
        charts.against_temperature("Equilibrium constant", "log₁₀ K", ReactionState::log10_k),
    ];
    let arrhenius_plot = charts.arrhenius_plot(law.map(|law| Pace::of(reaction, law)));
    kit::grid(ui, against_temperature.len() + 1, LEAST_CHART_WIDTH, |ui, index| {
        let Some(chart) = against_temperature.get(index) else {
            // Its axis is not the temperature, so a click on it chooses none.
            arrhenius_plot.show(ui, reaction.key(), CHART_HEIGHT);
            return;
        };
        if let Some(clicked) = chart.show(ui, reaction.key(), CHART_HEIGHT)
            && let Some(temperature) = scale.temperature(clicked.round())
        {
            *at = temperature;
        }
    });
}

/// What the charts are made from.
struct ReactionCharts<'a> {
    curve: &'a ReactionCurveResult,
    scale: TemperatureScale,
    cursor: Kelvin,
}

impl ReactionCharts<'_> {
    fn against_temperature(&self, title: &str, y_label: &str, y_of: fn(&ReactionState) -> f64) -> Chart {
        let scale = self.scale;
        let mut chart = Chart::new(title, scale.axis(), y_label);
        chart.has_zero_line = true;
        chart.cursor = Some(scale.value(self.cursor));

        let points = self.curve.points.iter().map(|point| [scale.value(point.temperature), y_of(&point.state)]);
        chart.series.push(Series::new("Allowing for melting", Ink::Spare(0), points));
        for turning in self.curve.favourability.turnings() {
            let name = format!("ΔG = 0 at {}", scale.shown(turning.at));
            let on_zero_line = [scale.value(turning.at), 0.0];
            chart.series.push(Series::new(name, Ink::Plain, [on_zero_line]).traced(Trace::Dots));
        }
        chart
    }

    fn arrhenius_plot(&self, pace: Option<Pace>) -> Chart {
        let mut chart = Chart::new("Speed (Arrhenius plot)", "1000 K / T", "log₁₀ k");
        chart.cursor = Some(self.cursor.thousand_over());

        let legend = match pace {
            Some(pace) => {
                let half_time = kit::duration(pace.half_time(self.cursor));
                format!("At {} it is half done in {half_time}", self.scale.shown(self.cursor))
            }
            None => "Mend the game's rate law to see a time".to_owned(),
        };
        let points = self
            .curve
            .points
            .iter()
            .map(|point| [point.temperature.thousand_over(), point.state.log10_rate_constant()]);
        chart.series.push(Series::new(legend, Ink::Spare(0), points));
        chart
    }
}
