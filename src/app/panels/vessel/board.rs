//! How every scenario fares: pass or fail, the amount that it gives, and its margin.

use std::sync::Arc;

use eframe::egui::Ui;

use super::solving::Same;
use super::wording::{expected_name, named};
use crate::app::kit::{self, Icon, Job, TableRow, Tone};
use crate::app::view::View;
use crate::core::cancellation::IsCancelled;
use crate::core::edit::identity::handles::{Handle, Handles};
use crate::core::edit::intent::Intent;
use crate::core::lab::scenario::verdict::Verdict;
use crate::core::lab::scenario::{ScenarioError, ScenarioResult, live_scenarios};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{counted, listed, sentence};

/// In points.
const RESULT_WIDTH: f32 = 84.0;
const OFFER_WIDTH: f32 = 150.0;

#[derive(Default)]
pub(super) struct Board {
    job: Job<Same<Snapshot>, Standings>,
}

#[derive(Default)]
struct Standings {
    /// Those that fail come first.
    lines: Vec<Line>,
    unsolved: Vec<Unsolved>,
    scenario_count: usize,
    passed_count: usize,
}

/// One expectation of one scenario.
struct Line {
    scenario: Handle,
    /// Its index among the scenario's expectations.
    row: usize,
    verdict: Verdict,
}

struct Unsolved {
    scenario: Handle,
    reason: String,
}

impl Standings {
    fn of(snapshot: &Snapshot, handles: &Handles, is_cancelled: IsCancelled<'_>) -> Self {
        let mut standings = Self::default();
        for definition in live_scenarios(snapshot).take_while(|_| !is_cancelled()) {
            let scenario = handles.of(definition.at);
            standings.scenario_count += 1;
            match ScenarioResult::of(definition, snapshot, is_cancelled) {
                Ok(result) => standings.add(scenario, result),
                Err(error) => standings.unsolved.push(Unsolved { scenario, reason: reason_for(snapshot, &error) }),
            }
        }
        standings.lines.sort_by_key(|line| line.verdict.has_passed());
        standings
    }

    fn add(&mut self, scenario: Handle, result: ScenarioResult) {
        if result.has_passed() {
            self.passed_count += 1;
        }
        for (row, verdict) in result.verdicts.into_iter().enumerate() {
            self.lines.push(Line { scenario, row, verdict });
        }
    }
}

fn reason_for(snapshot: &Snapshot, error: &ScenarioError) -> String {
    match error {
        ScenarioError::Process(failure) => sentence(&named(snapshot, &failure.reason, &error.to_string())),
        ScenarioError::Blocked(_) | ScenarioError::Unusable(_) => {
            "It has errors, or something that it reads has. They are under Issues.".to_owned()
        }
    }
}

impl Board {
    /// It gives the scenario that is to be opened.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Option<Handle> {
        // The session's snapshot lacks the scenarios' failures, which would keep them from being run.
        let snapshot = Same(Arc::clone(view.session.snapshot()));
        let handles = view.handles.clone();
        self.job
            .get(ui.ctx(), snapshot, move |snapshot, is_cancelled| Standings::of(&snapshot, &handles, is_cancelled));
        let is_current = !self.job.is_running();
        let Some(standings) = self.job.latest() else {
            kit::weak(ui, "Solving…");
            return None;
        };
        if standings.scenario_count == 0 {
            let advice = "A scenario tests a process after every change. Set one up under Process, and keep it there.";
            kit::empty_state(ui, Icon::CRUCIBLE, "There are no scenarios", advice, |_| {});
            return None;
        }
        ui.horizontal(|ui| {
            kit::title(
                ui,
                format!("{} of {} passed", standings.passed_count, counted(standings.scenario_count, "scenario")),
            );
            if !is_current {
                kit::weak(ui, "Solving…");
            }
        });
        ui.add_space(kit::theme::SMALL_GAP);

        let mut wanted = None;
        for unsolved in &standings.unsolved {
            let Some(definition) = view.definition(unsolved.scenario) else { continue };
            kit::banner_with(ui, Tone::Error, &format!("“{}” cannot be solved.", definition.title()), |ui| {
                kit::weak(ui, &unsolved.reason);
                scenario_link(ui, &format!("Open “{}”", definition.title()), unsolved.scenario, &mut wanted);
            });
        }
        if !standings.lines.is_empty() {
            kit::card(ui, "", |ui| table(ui, view, &standings.lines, is_current, &mut wanted));
        }
        wanted
    }
}

fn scenario_link(ui: &mut Ui, text: &str, scenario: Handle, wanted: &mut Option<Handle>) {
    if kit::link(ui, text).clicked() {
        *wanted = Some(scenario);
    }
}

fn table(ui: &mut Ui, view: &mut View<'_>, lines: &[Line], is_current: bool, wanted: &mut Option<Handle>) {
    let mut columns = vec![
        kit::text_column("Result", 0.5).at_least(RESULT_WIDTH),
        kit::text_column("Scenario", 2.0),
        kit::text_column("Substance", 1.3),
        kit::text_column("Expected", 1.4),
        kit::number_column("Gives (kg)", 0.8),
        kit::number_column("Margin (kg)", 0.8).explained("What there is to spare. Below zero, it is what is missed."),
    ];
    let has_offers = lines.iter().any(|line| line.verdict.offered_bound().is_some());
    if has_offers {
        columns.push(kit::number_column("If that is right", 1.0).at_least(OFFER_WIDTH));
    }
    kit::table(ui, &columns, lines.len(), |row| {
        let line = &lines[row.index];
        let verdict = &line.verdict;
        verdict_cell(row, verdict);
        let definition = view.definition(line.scenario);
        let name = definition.as_ref().map_or("", |definition| definition.title());
        row.cell(|ui| scenario_link(ui, name, line.scenario, wanted));
        row.text(expected_name(view.snapshot, &verdict.expected));
        row.text(listed(verdict.bounds(), "and"));
        row.text(kit::amount(verdict.kilograms, 3));
        row.text(margin_text(verdict));
        if has_offers {
            // A line knows its expectation by position, which holds only in the snapshot that was solved.
            row.cell(|ui| ui.add_enabled_ui(is_current, |ui| offer(ui, view, line)));
        }
    });
}

fn offer(ui: &mut Ui, view: &mut View<'_>, line: &Line) {
    let Some(offered) = line.verdict.offered_bound() else { return };
    if kit::link(ui, format!("Expect {offered}")).clicked()
        && let Some(definition) = view.definition(line.scenario)
    {
        let value = Value::Real(offered.kilograms());
        view.edit(Intent::Set { at: definition.at, path: offered.path(line.row), value });
    }
}

pub(super) fn verdict_cell(row: &mut TableRow<'_>, verdict: &Verdict) {
    if verdict.is_doubtful {
        marked_cell(row, if verdict.has_passed() { Tone::Warning } else { Tone::Error }, "Doubtful");
    } else if verdict.has_passed() {
        marked_cell(row, Tone::Good, "Pass");
    } else {
        marked_cell(row, Tone::Error, "Fail");
    }
}

fn marked_cell(row: &mut TableRow<'_>, tone: Tone, word: &str) {
    row.cell_copied_as(word, |ui| {
        kit::tone_mark(ui, tone);
        ui.label(word);
    });
}

pub(super) fn margin_text(verdict: &Verdict) -> String {
    let sign = if verdict.margin() > 0.0 { "+" } else { "" };
    format!("{sign}{}", kit::amount(verdict.margin(), 3))
}
