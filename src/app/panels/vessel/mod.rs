//! What a charge becomes: at equilibrium, and by the authored reactions.

mod answer;
mod charge;
mod charts;
mod inputs;
mod notes;
mod products;
mod saving;
mod solving;

use eframe::egui::Ui;

use self::charts::VesselCharts;
use self::inputs::VesselInputs;
use self::saving::SaveAsScenario;
use self::solving::{VesselAnswers, VesselJobs};
use crate::app::kit::{self, Icon, Memo};
use crate::app::revision::sound_parts::Reads;
use crate::app::view::View;
use crate::app::widgets::{first_definition, stale};
use crate::core::index::definition::Definition;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::lab::vessel::outcome::Outcome;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

const HEADLINE_SIZE: f32 = 16.0;

#[derive(Default)]
pub(in crate::app) struct VesselLab {
    inputs: VesselInputs,
    jobs: VesselJobs,
    outcome: Memo<VesselAnswers, Option<Outcome>>,
    charts: VesselCharts,
    saving: SaveAsScenario,
    unsound: stale::UnsoundProducts,
}

impl VesselLab {
    pub fn take(&mut self, charge: ChargeSpec) {
        self.inputs.charge = charge;
    }

    pub fn select(&mut self, definition: Definition<'_>) {
        if definition.at.kind == Kind::Scenario {
            self.inputs.load(definition);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        kit::scrolling_sidebar(ui, |ui| self.inputs.show(ui, view));
        kit::page(ui, "vessel", |ui| self.page(ui, view));
    }

    fn page(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let Some(request) = self.inputs.request() else {
            self.empty_vessel(ui, view);
            return;
        };
        let Some(good) = stale::revision_for(ui, view, Reads::Charge(&request.charge)) else { return };
        self.unsound.show(ui, good, &request.charge);
        let latest = self.jobs.latest(ui.ctx(), good, &request);
        self.heading(ui);
        kit::card(ui, "", |ui| self.inputs.temperature_control(ui, view));
        match latest {
            None => {}
            Some(Err(fault)) => notes::fault_of_charge(ui, &good.snapshot, &fault),
            Some(Ok(answers)) => {
                self.results(ui, view, &answers, &good.snapshot);
                if !self.jobs.are_running() {
                    self.saving.show(ui, view, &request, answers.side_by_side());
                }
            }
        }
    }

    fn empty_vessel(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        if first_definition::is_needed(view, Kind::Substance) {
            return first_definition::offer(ui, view, Icon::CRUCIBLE, Kind::Substance);
        }
        let advice = "Add a block or a substance, or send a charge over from the Assay Lab or Bulk Matter.";
        kit::empty_state(ui, Icon::CRUCIBLE, "The vessel is empty", advice, |ui| {
            let Some(first) = view.snapshot.definitions(Kind::Scenario).iter().next() else { return };
            if kit::primary_button(ui, &format!("Try “{}”", first.title())).clicked() {
                self.inputs.load(first);
            }
        });
    }

    fn heading(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            kit::title(ui, "Vessel Lab");
            kit::chip(ui, "Reference calculation");
            if self.jobs.are_running() {
                kit::weak(ui, "Solving…");
            }
        });
        ui.add_space(4.0);
    }

    fn results(&mut self, ui: &mut Ui, view: &mut View<'_>, answers: &VesselAnswers, snapshot: &Snapshot) {
        let reactions = snapshot.reactions().unwrap_or_default();
        let outcome = self.outcome.get(answers.clone(), || Outcome::of(answers.side_by_side(), reactions));
        notes::failures(ui, snapshot, answers);
        kit::card(ui, "", |ui| {
            if let Some(outcome) = outcome {
                ui.label(kit::strong(answer::headline(&outcome.answer)).size(HEADLINE_SIZE));
            }
            products::recoveries(ui, &answers.side_by_side().recoveries());
        });
        if let Some(outcome) = outcome {
            answer::what_holds_it_back(ui, view.scale, outcome, answers.equilibria.schedule.unfinished_ramp());
        }
        if let Some(done) = answers.finished_run() {
            notes::lack_of_data(ui, view.scale, snapshot, &done.run, &mut self.inputs);
        }
        products::show(ui, view, answers.side_by_side());
        self.charts.show(ui, view.scale, answers, &mut self.inputs.at);
        notes::sweep_failures(ui, view.scale, answers);
        if let Some(outcome) = outcome {
            answer::by_products(ui, outcome);
        }
        notes::twins(ui, answers);
        notes::left_out(ui, answers);
    }
}
