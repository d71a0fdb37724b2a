//! The run against time, and the equilibrium against temperature.

use eframe::egui::Ui;

use super::solving::VesselAnswers;
use crate::app::kit::{self, Chart, Memo, Series};
use crate::app::preferences::TemperatureScale;
use crate::app::widgets::links;
use crate::core::chemistry::units::Kelvin;
use crate::core::lab::vessel::side_by_side::SideBySide;
use crate::core::vessel::analysis::moles_of;
use crate::core::vessel::charge::Amount;

/// In points.
const LEAST_WIDTH: f32 = 400.0;
const HEIGHT: f32 = 230.0;
/// The most substances in one chart.
const MOST_SUBSTANCES: usize = 24;

/// What the vessel holds at one place on a chart's horizontal axis.
struct AmountsAt<'a> {
    x: f64,
    /// `None` where there is no result.
    amounts: Option<&'a [Amount]>,
}

#[derive(Default)]
pub(super) struct VesselCharts {
    charts: Memo<ChartInputs, ChartPair>,
}

struct ChartPair {
    by_time: Chart,
    by_temperature: Chart,
}

impl ChartPair {
    fn new(scale: TemperatureScale, answers: &VesselAnswers, at: Kelvin) -> Self {
        let mut by_time = run_chart(answers);
        let mut by_temperature = sweep_chart(scale, answers, at);
        by_time.neighbours = by_temperature.series.iter().map(|series| series.ink).collect();
        by_temperature.neighbours = by_time.series.iter().map(|series| series.ink).collect();
        Self { by_time, by_temperature }
    }
}

#[derive(PartialEq)]
struct ChartInputs {
    answers: VesselAnswers,
    scale: TemperatureScale,
    at: Kelvin,
}

impl VesselCharts {
    /// A click in the chart of the equilibrium sets `at`.
    pub fn show(&mut self, ui: &mut Ui, scale: TemperatureScale, answers: &VesselAnswers, at: &mut Kelvin) {
        let inputs = ChartInputs { answers: answers.clone(), scale, at: *at };
        let ChartPair { by_time, by_temperature } = self.charts.get(inputs, || ChartPair::new(scale, answers, *at));
        kit::grid(ui, 2, LEAST_WIDTH, |ui, cell| {
            if cell == 0 {
                by_time.show(ui, "", HEIGHT);
            } else if let Some(clicked) = by_temperature.show(ui, "", HEIGHT)
                && let Some(temperature) = scale.temperature(clicked.round())
            {
                *at = temperature;
            }
        });
    }
}

fn run_chart(answers: &VesselAnswers) -> Chart {
    let mut points = Vec::new();
    if let Some(done) = answers.finished_run() {
        for moment in &done.run.history {
            points.push(AmountsAt { x: moment.seconds, amounts: Some(&moment.amounts) });
        }
    }
    let mut chart = Chart::new("The run against time", "Time (s)", "Amount (mol)");
    chart.series = lines(answers.side_by_side(), &points);
    chart
}

fn sweep_chart(scale: TemperatureScale, answers: &VesselAnswers, at: Kelvin) -> Chart {
    let mut points = Vec::new();
    for point in &answers.equilibria.sweep.points {
        points.push(AmountsAt { x: scale.value(point.at), amounts: point.amounts.as_deref() });
    }
    let mut chart = Chart::new("Equilibrium against temperature", scale.axis(), "Amount (mol)");
    chart.cursor = Some(scale.value(at));
    chart.series = lines(answers.side_by_side(), &points);
    chart
}

/// One line for each substance that matters anywhere, broken where there is no result.
fn lines(sides: SideBySide<'_>, points: &[AmountsAt<'_>]) -> Vec<Series> {
    let all_amounts = points.iter().filter_map(|point| point.amounts).flatten();
    let mut lines = Vec::new();
    for record in sides.worth_plotting(all_amounts).into_iter().take(MOST_SUBSTANCES) {
        let position = |point: &AmountsAt<'_>| [point.x, moles_of(point.amounts.unwrap_or_default(), record.id())];
        for stretch in points.split(|point| point.amounts.is_none()) {
            if !stretch.is_empty() {
                lines.push(Series::new(record.name(), links::ink_of(record), stretch.iter().map(position)));
            }
        }
    }
    lines
}
