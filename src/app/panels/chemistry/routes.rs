//! When a reaction works, and how fast.

use eframe::egui::Ui;

use crate::app::kit::{self, Chart, Ink, Series, Trace};
use crate::app::preferences::TemperatureScale;
use crate::core::chemistry::reaction::{Arrhenius, Reaction, ReactionState};
use crate::core::chemistry::transitions::{Favourability, Turning};
use crate::core::chemistry::units::Kelvin;
use crate::core::lab::reaction_curve::ReactionCurveResult;
use crate::core::text::phrase::listed;

const LEAST_CHART_WIDTH: f32 = 310.0;
const CHART_HEIGHT: f32 = 210.0;

/// `None` if the reaction has a state at no temperature.
pub(super) fn verdict(curve: &ReactionCurveResult, scale: TemperatureScale) -> Option<String> {
    let low = scale.shown(curve.points.first()?.temperature);
    let high = scale.shown(curve.points.last()?.temperature);
    let verdict = match &curve.favourability {
        Favourability::Turns(turnings) => {
            let side = |turning: &Turning| format!("{} {}", turning.favourable_side(), scale.shown(turning.at));
            let sides = listed(turnings.iter().map(side), "and");
            return Some(format!("It is favourable {sides}: there it goes mostly to its products, given time."));
        }
        Favourability::Throughout => "It is favourable all the way",
        Favourability::Nowhere => "It is not favourable anywhere",
        Favourability::NoData => return None,
    };
    Some(format!("{verdict} from {low} to {high}, where the data ends."))
}

pub(super) fn show(
    ui: &mut Ui,
    scale: TemperatureScale,
    reaction: &Reaction,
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
    let arrhenius_plot = charts.arrhenius_plot(reaction.arrhenius());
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
        chart.series.push(Series::new("Through melting", Ink::Spare(0), points));
        for turning in self.curve.favourability.turnings() {
            let name = format!("ΔG = 0 at {}", scale.shown(turning.at));
            let on_zero_line = [scale.value(turning.at), 0.0];
            chart.series.push(Series::new(name, Ink::Plain, [on_zero_line]).traced(Trace::Dots));
        }
        chart
    }

    fn arrhenius_plot(&self, rate: Arrhenius) -> Chart {
        let mut chart = Chart::new("Speed (Arrhenius plot)", "1000 K / T", "log₁₀ k");
        chart.cursor = Some(self.cursor.thousand_over());

        let half_life = kit::duration(rate.half_life(self.cursor));
        let legend = format!("Half-life at {}: {half_life}, if first order", self.scale.shown(self.cursor));
        let points = self
            .curve
            .points
            .iter()
            .map(|point| [point.temperature.thousand_over(), point.state.log10_rate_constant()]);
        chart.series.push(Series::new(legend, Ink::Spare(0), points));
        chart
    }
}
