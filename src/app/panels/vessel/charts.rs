//! The run against time, and the equilibrium against temperature.

use eframe::egui::Ui;

use super::solving::StageAnswers;
use crate::app::kit::{self, Chart, Memo, Series};
use crate::app::preferences::TemperatureScale;
use crate::app::widgets::links;
use crate::core::chemistry::substance::Substance;
use crate::core::chemistry::units::Kelvin;
use crate::core::lab::vessel::side_by_side::SideBySide;
use crate::core::vessel::analysis::{is_metal, moles_of};
use crate::core::vessel::charge::Amount;

/// In points.
const LEAST_WIDTH: f32 = 400.0;
const HEIGHT: f32 = 230.0;
/// The most substances in one chart.
const MOST_SUBSTANCES: usize = 24;
/// As a share of the substance's greatest amount.
const LEAST_PLOTTED_CHANGE: f64 = 0.01;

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

/// A run has both, an equilibrium only the second, and a vat neither.
struct ChartPair {
    by_time: Option<Chart>,
    by_temperature: Option<Chart>,
}

impl ChartPair {
    fn new(scale: TemperatureScale, answers: &StageAnswers, at: Kelvin) -> Self {
        let mut by_time = run_chart(answers.side_by_side());
        let mut by_temperature = sweep_chart(scale, answers, at);
        if let (Some(by_time), Some(by_temperature)) = (&mut by_time, &mut by_temperature) {
            by_time.neighbours = by_temperature.series.iter().map(|series| series.ink).collect();
            by_temperature.neighbours = by_time.series.iter().map(|series| series.ink).collect();
        }
        Self { by_time, by_temperature }
    }
}

#[derive(PartialEq)]
struct ChartInputs {
    answers: StageAnswers,
    scale: TemperatureScale,
    at: Kelvin,
}

impl VesselCharts {
    /// A click in the chart of the equilibrium sets `at`.
    pub fn show(&mut self, ui: &mut Ui, scale: TemperatureScale, answers: &StageAnswers, at: &mut Kelvin) {
        let inputs = ChartInputs { answers: answers.clone(), scale, at: *at };
        let pair = self.charts.get(inputs, || ChartPair::new(scale, answers, *at));
        let charts: Vec<_> = pair.by_time.iter().chain(&pair.by_temperature).collect();
        let subject = format!("stage {}", answers.index + 1);
        kit::grid(ui, charts.len(), LEAST_WIDTH, |ui, cell| {
            let chart = charts[cell];
            if let Some(clicked) = chart.show(ui, &subject, HEIGHT)
                && chart.cursor.is_some()
                && let Some(temperature) = scale.temperature(clicked.round())
            {
                *at = temperature;
            }
        });
    }
}

fn run_chart(sides: SideBySide<'_>) -> Option<Chart> {
    let mut points = Vec::new();
    for moment in &sides.run?.history {
        points.push(AmountsAt { x: moment.seconds, amounts: Some(&moment.amounts) });
    }
    let mut chart = Chart::new("The run against time", "Time (s)", "Amount (mol)");
    chart.series = lines(sides, &points);
    Some(chart)
}

fn sweep_chart(scale: TemperatureScale, answers: &StageAnswers, at: Kelvin) -> Option<Chart> {
    let mut points = Vec::new();
    for point in &answers.equilibria.as_ref()?.sweep.as_ref()?.points {
        let amounts = if point.is_doubtful { None } else { point.amounts.as_deref() };
        points.push(AmountsAt { x: scale.value(point.at), amounts });
    }
    let mut chart = Chart::new("Equilibrium against temperature", scale.axis(), "Amount (mol)");
    chart.cursor = Some(scale.value(at));
    chart.series = lines(answers.side_by_side(), &points);
    Some(chart)
}

fn takes_part(record: &Substance, points: &[AmountsAt<'_>]) -> bool {
    let moles = || points.iter().filter_map(|point| point.amounts).map(|amounts| moles_of(amounts, record.id()));
    let least = moles().fold(f64::INFINITY, f64::min);
    let most = moles().fold(0.0, f64::max);
    most - least > LEAST_PLOTTED_CHANGE * most
}

/// One line for each substance that matters anywhere, broken where there is no result.
fn lines(sides: SideBySide<'_>, points: &[AmountsAt<'_>]) -> Vec<Series> {
    let all_amounts = points.iter().filter_map(|point| point.amounts).flatten();
    let mut records = sides.worth_plotting(all_amounts);
    // The nitrogen of the air would flatten every other line.
    if records.iter().any(|record| takes_part(record, points)) {
        records.retain(|record| is_metal(record) || takes_part(record, points));
    }
    let mut lines = Vec::new();
    for record in records.into_iter().take(MOST_SUBSTANCES) {
        let position = |point: &AmountsAt<'_>| [point.x, moles_of(point.amounts.unwrap_or_default(), record.id())];
        for stretch in points.split(|point| point.amounts.is_none()) {
            if !stretch.is_empty() {
                lines.push(Series::new(record.name(), links::ink_of(record), stretch.iter().map(position)));
            }
        }
    }
    lines
}
