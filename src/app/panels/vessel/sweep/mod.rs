//! The recovery against one input of the selected stage, and the least of it that is enough.

mod axis;

use std::ops::RangeInclusive;
use std::sync::Arc;

use eframe::egui::Ui;

use self::axis::InputAxis;
use super::answer::show_headline;
use super::inputs::ProcessInputs;
use super::solving::InRevision;
use super::wording::{kilograms, percent};
use crate::app::kit::{self, Chart, Ink, Job, Series, Trace};
use crate::app::revision::Revision;
use crate::app::view::View;
use crate::core::kinds::scenario::stage::{Solver, Stage};
use crate::core::lab::process::input::Input;
use crate::core::lab::process::study::Study;
use crate::core::lab::process::sweep::{InputSweep, InputSweepRequest, Trial};
use crate::core::lab::process::yields::Goal;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, exact};

const USUAL_PERCENT: f64 = 90.0;
/// In points.
const CHOICE_WIDTH: f32 = 200.0;
const LEAST_CHART_WIDTH: f32 = 400.0;
const CHART_HEIGHT: f32 = 260.0;

pub(super) struct Sweep {
    choice: Option<Choice>,
    /// It follows the process until the user chooses one.
    goal: Option<Goal>,
    wanted_percent: f64,
    job: Job<InRevision<InputSweepRequest>, Swept>,
}

/// What is swept. Its range stands still while the input's own value moves.
struct Choice {
    stage_serial: u64,
    solver: Solver,
    input: Input,
    range: RangeInclusive<f64>,
}

struct Swept {
    request: InputSweepRequest,
    sweep: InputSweep,
}

impl Default for Sweep {
    fn default() -> Self {
        Self { choice: None, goal: None, wanted_percent: USUAL_PERCENT, job: Job::default() }
    }
}

impl Sweep {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, good: &Revision, study: &Study, inputs: &mut ProcessInputs) {
        let (Some(stage), Some(process)) = (inputs.selected_stage(), inputs.process()) else { return };
        let mut choice = self.take_choice(inputs.selected_serial(), &stage, &good.snapshot);
        let controls = kit::card(ui, "", |ui| {
            ui.horizontal_wrapped(|ui| choice.controls(ui, view, &stage, &good.snapshot));
            ui.horizontal_wrapped(|ui| self.goal_controls(ui, study)).inner
        });
        let input = choice.input.clone();
        let range = choice.range.clone();
        self.choice = Some(choice);
        let Some(goal) = controls else { return };

        // The swept input is set to one value here, so that moving it starts no new sweep.
        let index = inputs.selected_index();
        let Ok(settled) = input.set_in(&stage, *range.end()) else { return };
        let process = process.with_changed_stage(index, |stage| *stage = settled);
        let fuel = inputs.fuel.clone();
        let request =
            InputSweepRequest { process, stage: index, input, range, goal, wanted_percent: self.wanted_percent, fuel };
        let snapshot = Arc::clone(&good.snapshot);
        self.job.get(ui.ctx(), InRevision { revision: good.number, request }, move |wanted, is_cancelled| Swept {
            sweep: wanted.request.answer(&snapshot, is_cancelled),
            request: wanted.request,
        });

        let is_current = !self.job.is_running();
        let Some(swept) = self.job.latest() else {
            kit::weak(ui, "Sweeping…");
            return;
        };
        let axis = InputAxis::new(view, &swept.request.input);
        let offered = kit::card(ui, "", |ui| swept.answer(ui, &axis, is_current));
        let clicked = swept.charts(ui, &axis, swept.request.input.value_in(&stage));
        if is_current
            && let Some(value) = offered.or(clicked)
            && let Ok(changed) = swept.request.input.set_in(&stage, value)
        {
            inputs.selected_mut().set(changed);
        }
    }

    /// The choice as it was, if the selected stage still has it.
    fn take_choice(&mut self, stage_serial: u64, stage: &Stage, snapshot: &Snapshot) -> Choice {
        let still_holds = |choice: &Choice| {
            let is_of_this_stage = choice.stage_serial == stage_serial && choice.solver == stage.solver;
            is_of_this_stage && Input::all_of(stage, snapshot).contains(&choice.input)
        };
        self.choice.take().filter(still_holds).unwrap_or_else(|| {
            let range = Input::Temperature.usual_range(stage, snapshot);
            Choice { stage_serial, solver: stage.solver, input: Input::Temperature, range }
        })
    }

    /// It gives what the recovery is of. `None` if the process has no products.
    fn goal_controls(&mut self, ui: &mut Ui, study: &Study) -> Option<Goal> {
        let mut goals = study.goals.clone();
        let mut goal = self.goal.clone().or_else(|| goals.first().cloned())?;
        if !goals.contains(&goal) {
            goals.push(goal.clone());
        }
        let names: Vec<_> = goals.iter().map(|goal| capitalised(&goal.name())).collect();
        let choices: Vec<_> = goals.into_iter().zip(names.iter().map(String::as_str)).collect();
        ui.label("Find the least that recovers");
        kit::number(ui, "Wanted recovery", &mut self.wanted_percent, 0.0..=100.0, 1);
        ui.label("% of");
        if kit::dropdown(ui, "Recovered product", CHOICE_WIDTH, &mut goal, &choices) {
            self.goal = Some(goal.clone());
        }
        Some(goal)
    }
}

impl Choice {
    fn controls(&mut self, ui: &mut Ui, view: &View<'_>, stage: &Stage, snapshot: &Snapshot) {
        let inputs = Input::all_of(stage, snapshot);
        let names: Vec<_> = inputs.iter().map(|input| InputAxis::new(view, input).name).collect();
        let choices: Vec<_> = inputs.into_iter().zip(names.iter().map(String::as_str)).collect();
        ui.label("Sweep");
        if kit::dropdown(ui, "Swept input", CHOICE_WIDTH, &mut self.input, &choices) {
            self.range = self.input.usual_range(stage, snapshot);
        }
        let axis = InputAxis::new(view, &self.input);
        let mut low = *self.range.start();
        let mut high = *self.range.end();
        ui.label("from");
        axis.number(ui, "Sweep from", &mut low);
        ui.label("to");
        axis.number(ui, "Sweep to", &mut high);
        ui.label(axis.unit);
        self.range = low.min(high)..=low.max(high);
    }
}

impl Swept {
    /// It gives the least value, if the user takes it.
    fn answer(&self, ui: &mut Ui, axis: &InputAxis, is_current: bool) -> Option<f64> {
        let wanted = format!("{}% of the {}", exact(self.request.wanted_percent), self.request.goal.name());
        let headline = match self.sweep.least {
            Some(least) if least.value <= *self.request.range.start() => {
                format!("Even {} recovers {wanted}.", axis.phrase(least.value))
            }
            Some(least) => format!("The least that recovers {wanted} is {}.", axis.phrase(least.value)),
            None => format!("Nothing in this range recovers {wanted}."),
        };
        show_headline(ui, headline);
        let row = ui.horizontal_wrapped(|ui| {
            let taken = self.working(ui, axis, is_current);
            if !is_current {
                kit::weak(ui, "Sweeping…");
            }
            taken
        });
        row.inner
    }

    fn working(&self, ui: &mut Ui, axis: &InputAxis, is_current: bool) -> Option<f64> {
        let Some(least) = self.sweep.least else {
            match self.sweep.best() {
                Some(best) => {
                    kit::weak(ui, format!("The most is {}, at {}.", percent(best.percent), axis.phrase(best.value)))
                }
                None => kit::weak(ui, "No value gives a result that can be trusted."),
            };
            return None;
        };
        let fuel = least.fuel_kilograms.map(|fuel| format!(", for {} of fuel", kilograms(fuel))).unwrap_or_default();
        kit::weak(ui, format!("It gives {}{fuel}.", kilograms(least.kilograms)));
        let obstacle = if is_current { None } else { Some("The sweep is not done yet.") };
        if kit::button_unless(ui, "Use it", obstacle).clicked() { Some(least.value) } else { None }
    }

    /// It gives the value that was clicked.
    fn charts(&self, ui: &mut Ui, axis: &InputAxis, present: f64) -> Option<f64> {
        let goal = self.request.goal.name();
        let mut recovery = Chart::new(format!("Recovery of {goal}"), axis.heading(), "Recovery (%)");
        recovery.series = self.lines(axis, "Recovery", |trial| Some(trial.percent));
        let ends = [self.request.range.start(), self.request.range.end()];
        let level = ends.map(|&end| [axis.shown(end), self.request.wanted_percent]);
        recovery.series.push(Series::new("Wanted", Ink::Plain, level).traced(Trace::Dashed));
        let mut fuel = Chart::new("Fuel in all", axis.heading(), "Fuel (kg)");
        fuel.series = self.lines(axis, "Fuel", |trial| trial.fuel_kilograms);

        let takes_fuel = self.sweep.points.iter().flatten().any(|trial| trial.fuel_kilograms > Some(0.0));
        let mut charts = if takes_fuel { vec![recovery, fuel] } else { vec![recovery] };
        let mut clicked = None;
        kit::grid(ui, charts.len(), LEAST_CHART_WIDTH, |ui, cell| {
            let chart = &mut charts[cell];
            chart.cursor = Some(axis.shown(present));
            chart.edges = self.sweep.least.iter().map(|least| axis.shown(least.value)).collect();
            clicked = chart.show(ui, &axis.name, CHART_HEIGHT).or(clicked);
        });
        clicked.map(|x| axis.value_near(x))
    }

    /// A line that is broken where there is no result. Doubtful results are only dots.
    fn lines(&self, axis: &InputAxis, name: &str, height: fn(&Trial) -> Option<f64>) -> Vec<Series> {
        let position = |trial: &Trial| Some([axis.shown(trial.value), height(trial)?]);
        let is_gap = |point: &Option<Trial>| point.is_none_or(|trial| trial.is_doubtful || height(&trial).is_none());
        let mut lines = Vec::new();
        for stretch in self.sweep.points.split(is_gap).filter(|stretch| !stretch.is_empty()) {
            lines.push(Series::new(name, Ink::Spare(0), stretch.iter().flatten().filter_map(position)));
        }
        let doubtful = self.sweep.points.iter().flatten().filter(|trial| trial.is_doubtful);
        let dots: Vec<_> = doubtful.filter_map(position).collect();
        if !dots.is_empty() {
            lines.push(Series::new("Doubtful", Ink::Spare(1), dots).traced(Trace::Dots));
        }
        lines
    }
}
