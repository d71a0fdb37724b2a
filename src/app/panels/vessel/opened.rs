//! The scenario that is open in the lab: how the lab's process fares against it, and its update.

use std::ops::RangeInclusive;

use eframe::egui::Ui;

use super::board::{margin_text, verdict_cell};
use super::inputs::ProcessInputs;
use super::row_ids::{RowId, RowIds};
use super::wording::expected_name;
use crate::app::kit::{self, TableRow, Tone};
use crate::app::typed_values::units_for;
use crate::app::view::View;
use crate::core::edit::identity::handles::Handle;
use crate::core::edit::intent::Intent;
use crate::core::edit::rebasing::rebased;
use crate::core::kinds::scenario::typed::{Expectation, Process, Scenario, wanted_by};
use crate::core::lab::process::study::Study;
use crate::core::lab::scenario::verdict::{Bound, Verdict};
use crate::core::schema::kind::Kind;

const MOST_KILOGRAMS: f64 = 1e12;
/// In points.
const BOUND_WIDTH: f32 = 84.0;

pub(super) struct OpenedScenario {
    pub handle: Handle,
    /// What the lab's process and expectations were taken from.
    origin: Scenario,
    /// What the catalog has in `revision`. `None` while it is gone, or has errors.
    stored: Option<Scenario>,
    revision: u64,
    expectations: Vec<Expectation>,
}

#[derive(PartialEq)]
pub(super) enum Wish {
    Nothing,
    OpenAgain,
}

impl OpenedScenario {
    /// `None` if it is gone, or has errors.
    pub fn new(view: &View<'_>, handle: Handle) -> Option<Self> {
        let origin = read(view, handle)?;
        let expectations = origin.expectations.clone();
        Some(Self { handle, stored: Some(origin.clone()), origin, revision: view.revision, expectations })
    }

    pub fn process(&self) -> &Process {
        &self.origin.process
    }

    pub fn wanted(&self) -> Option<&str> {
        wanted_by(&self.expectations)
    }

    /// Each key that it names, with its kind.
    pub fn keys_mut(&mut self) -> impl Iterator<Item = (Kind, &mut String)> {
        let expected = self.expectations.iter_mut().map(|row| (Kind::Substance, &mut row.substance));
        self.origin.keys_mut().chain(expected)
    }

    /// Takes up a change of the scenario in the catalog, unless the lab has changed the same value in another way.
    pub fn follow(&mut self, view: &View<'_>, inputs: &mut ProcessInputs) {
        if self.revision == view.revision {
            return;
        }
        self.revision = view.revision;
        self.stored = read(view, self.handle);
        let Some(stored) = self.stored.clone().filter(|stored| *stored != self.origin) else { return };
        let Some(draft) = self.draft(inputs) else { return };
        let merged = if draft == stored || draft == self.origin {
            Some(stored.clone())
        } else {
            view.handles.find(self.handle).and_then(|at| rebased(view.session.snapshot(), at, &self.origin, &draft))
        };
        let Some(merged) = merged else { return };
        if merged.process != draft.process {
            inputs.follow(&merged.process);
        }
        self.expectations = merged.expectations;
        self.origin = stored;
    }

    pub fn is_changed_by(&self, inputs: &ProcessInputs) -> bool {
        self.draft(inputs).is_some_and(|draft| draft != self.origin)
    }

    /// What an update would store.
    fn draft(&self, inputs: &ProcessInputs) -> Option<Scenario> {
        Some(Scenario { process: inputs.process()?.without_empty_additions(), expectations: self.expectations.clone() })
    }

    /// The buttons that settle a difference between the lab and the scenario. They go in a row.
    pub fn update_buttons(&self, ui: &mut Ui, view: &mut View<'_>, inputs: &ProcessInputs, has_result: bool) -> Wish {
        let (Some(draft), Some(stored)) = (self.draft(inputs), &self.stored) else { return Wish::Nothing };
        if draft == *stored {
            return Wish::Nothing;
        }
        let obstacle = if has_result { None } else { Some("The process has no result.") };
        if kit::primary_button_unless(ui, "Update the scenario", obstacle).clicked()
            && let Some(definition) = view.definition(self.handle)
        {
            view.edit(Intent::UpdateScenario { at: definition.at, scenario: Box::new(draft) });
        }
        let way_back = ui.button("Go back to the scenario").on_hover_text("Discards the changes made in the lab.");
        if way_back.clicked() { Wish::OpenAgain } else { Wish::Nothing }
    }

    pub fn warn_of_changes_elsewhere(&self, ui: &mut Ui) {
        let warning = match &self.stored {
            None => "The scenario is deleted or has errors, so it cannot be updated.",
            Some(stored) if *stored != self.origin => {
                "Something that you changed has been changed elsewhere too. An update replaces all the changes made there."
            }
            Some(_) => return,
        };
        kit::banner(ui, Tone::Warning, warning);
    }

    pub fn expectations_card(&mut self, ui: &mut Ui, view: &View<'_>, study: &Study) {
        kit::card(ui, "What the scenario expects", |ui| self.table(ui, view, study));
    }

    fn table(&mut self, ui: &mut Ui, view: &View<'_>, study: &Study) {
        let columns = [
            kit::text_column("Result", 0.6).at_least(BOUND_WIDTH),
            kit::text_column("Substance", 1.4),
            kit::number_column("At least (kg)", 0.8).at_least(BOUND_WIDTH),
            kit::number_column("At most (kg)", 0.8).at_least(BOUND_WIDTH),
            kit::number_column("Gives (kg)", 0.8).at_least(BOUND_WIDTH),
            kit::number_column("Margin (kg)", 0.8).at_least(BOUND_WIDTH),
        ];
        let mut rows = RowIds::default();
        let ids: Vec<_> = self.expectations.iter().map(|row| rows.next(&row.substance, row.phase)).collect();
        kit::form_table(ui, &columns, self.expectations.len(), |row| {
            let expected = &mut self.expectations[row.index];
            let verdict = Verdict::of(expected.clone(), &study.result);
            let name = expected_name(view.snapshot, expected);
            verdict_cell(row, &verdict);
            row.text(&name);
            let least = expected.at_least_kg.unwrap_or(0.0);
            let most = expected.at_most_kg.unwrap_or(MOST_KILOGRAMS);
            bound_cell(
                row,
                &ids[row.index],
                &format!("Least kilograms of {name}"),
                &mut expected.at_least_kg,
                0.0..=most,
            );
            bound_cell(
                row,
                &ids[row.index],
                &format!("Most kilograms of {name}"),
                &mut expected.at_most_kg,
                least..=MOST_KILOGRAMS,
            );
            row.text(kit::amount(verdict.kilograms, 3));
            row.text(margin_text(&verdict));
        });
        for expected in &mut self.expectations {
            offer_new_bound(ui, view, expected, study);
        }
    }
}

fn offer_new_bound(ui: &mut Ui, view: &View<'_>, expected: &mut Expectation, study: &Study) {
    let Some(offered) = Verdict::of(expected.clone(), &study.result).offered_bound() else { return };
    if kit::link(ui, format!("Expect {offered} of {}", expected_name(view.snapshot, expected))).clicked() {
        match offered {
            Bound::AtLeast(kilograms) => expected.at_least_kg = Some(kilograms),
            Bound::AtMost(kilograms) => expected.at_most_kg = Some(kilograms),
        }
    }
}

fn bound_cell(row: &mut TableRow<'_>, id: &RowId, label: &str, bound: &mut Option<f64>, range: RangeInclusive<f64>) {
    match bound {
        Some(kilograms) => row.cell(|ui| {
            kit::with_id(ui, (id, label), |ui| kit::number_in(ui, label, kilograms, range, 2, &units_for("kg")))
        }),
        None => row.weak(kit::NONE_OF_IT),
    };
}

/// The session's snapshot lacks the scenarios' failures, which are no reason to refuse one.
fn read(view: &View<'_>, handle: Handle) -> Option<Scenario> {
    let definition = view.definition(handle)?;
    let has_errors = view.session.snapshot().issues_of(definition.at).iter().any(|issue| issue.is_error());
    if has_errors { None } else { Scenario::read(&definition.value()).ok() }
}
