//! What a charge becomes, stage by stage, and how the scenarios fare.

mod answer;
mod board;
mod charge;
mod charts;
mod flows;
mod inputs;
mod missing;
mod notes;
mod opened;
mod products;
mod saving;
mod solving;
mod stage_details;
mod stage_inputs;
mod stage_row;
mod sweep;
mod wording;

use eframe::egui::Ui;

use self::board::Board;
use self::charts::VesselCharts;
use self::flows::Flows;
use self::inputs::ProcessInputs;
use self::missing::Missing;
use self::opened::OpenedScenario;
use self::saving::SaveAsScenario;
use self::solving::{Same, Solved, VesselJobs};
use self::sweep::Sweep;
use crate::app::command::Command;
use crate::app::kit::{self, Icon, Tone};
use crate::app::revision::Revision;
use crate::app::revision::sound_parts::Reads;
use crate::app::view::View;
use crate::app::widgets::{first_definition, lab_heading, picker, stale};
use crate::core::edit::identity::handles::Handle;
use crate::core::index::definition::Definition;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::lab::process::study::Study;
use crate::core::schema::kind::Kind;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Process,
    Sweep,
    Scenarios,
}

const TABS: [(Tab, &str); 3] = [(Tab::Process, "Process"), (Tab::Sweep, "Sweep"), (Tab::Scenarios, "Scenario board")];

#[derive(Default)]
pub(in crate::app) struct VesselLab {
    tab: Tab,
    board: Board,
    flows: Flows,
    bench: Bench,
    /// The scenario that was asked for. It is opened in the next frame.
    wanted: Option<Handle>,
}

/// One process, and all that is known of it. Another process starts with none of this.
#[derive(Default)]
struct Bench {
    inputs: ProcessInputs,
    opened: Option<OpenedScenario>,
    jobs: VesselJobs,
    missing: Missing,
    charts: VesselCharts,
    sweep: Sweep,
    saving: SaveAsScenario,
    unsound: stale::UnsoundProducts,
}

impl VesselLab {
    pub fn take(&mut self, charge: ChargeSpec) {
        self.bench = Bench { inputs: ProcessInputs::charged_with(charge), ..Bench::default() };
        self.tab = Tab::Process;
    }

    pub fn select(&mut self, definition: Definition<'_>, handle: Handle) {
        if definition.at.kind == Kind::Scenario {
            self.wanted = Some(handle);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        if let Some(handle) = self.wanted.take() {
            self.open(view, handle);
        }
        self.bench.follow_the_scenario(view);
        kit::tab_bar(ui, &mut self.tab, &TABS);
        if self.tab == Tab::Scenarios {
            self.wanted = kit::page(ui, "board", |ui| self.board.show(ui, view));
        } else {
            kit::scrolling_sidebar(ui, |ui| self.sidebar(ui, view));
            let subject = (self.tab == Tab::Sweep, self.bench.opened.as_ref().map(|opened| opened.handle));
            kit::page(ui, subject, |ui| self.page(ui, view));
        }
        if self.wanted.is_some() {
            ui.ctx().request_repaint();
        }
    }

    fn open(&mut self, view: &mut View<'_>, handle: Handle) {
        let Some(opened) = OpenedScenario::new(view, handle) else {
            let reason = "This scenario cannot be opened until its errors under Issues are mended.";
            return view.send(Command::Tell(Tone::Warning, reason.to_owned()));
        };
        let inputs = ProcessInputs::of(opened.process(), self.bench.inputs.fuel.take());
        self.bench = Bench { inputs, opened: Some(opened), ..Bench::default() };
        if self.tab == Tab::Scenarios {
            self.tab = Tab::Process;
        }
    }

    fn sidebar(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let button = picker::button(ui, "Load a scenario", ui.available_width(), "Load a scenario");
        if let Some(scenario) = picker::definition(&button, view, Kind::Scenario, |_| true) {
            self.wanted = Some(view.handles.of(scenario.at));
        }
        self.bench.inputs.show(ui, view);
    }

    fn page(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let Some(request) = self.bench.inputs.request() else {
            return self.empty_vessel(ui, view);
        };
        self.heading(ui, view);
        let charge = request.process.whole_charge();
        let Some(good) = stale::revision_for(ui, view, Reads::Charge(&charge)) else { return };
        let bench = &mut self.bench;
        bench.unsound.show(ui, good, &charge);
        let Some(solved) = bench.jobs.solved(ui.ctx(), good, request) else { return };
        match (&solved.outcome, self.tab) {
            (Ok(study), Tab::Sweep) => {
                bench.jobs.drop_unfinished_equilibria();
                bench.sweep.show(ui, view, good, study, &mut bench.inputs);
            }
            (Ok(study), _) => self.answered_page(ui, view, good, &solved, study),
            (Err(error), _) => {
                notes::failure(ui, &solved.snapshot, error);
                self.opened_scenario(ui, view, None);
                stage_row::show(ui, view, &mut self.bench.inputs, &solved);
                self.bench.selected_stage(ui, view, good, &solved);
            }
        }
    }

    fn answered_page(
        &mut self,
        ui: &mut Ui,
        view: &mut View<'_>,
        good: &Revision,
        solved: &Same<Solved>,
        study: &Study,
    ) {
        let bench = &mut self.bench;
        notes::doubts(ui, view.scale, study);
        answer::show(ui, &solved.snapshot, study);
        notes::strong_liquors(ui, study);
        // A scenario says what it is for, and that need not be its ore's metal.
        if study.gives_nothing() && bench.opened.as_ref().is_some_and(|opened| opened.is_met_by(study)) {
            bench.missing = Missing::default();
        } else {
            bench.missing.show(ui, view, solved, &mut bench.inputs);
        }
        notes::lack_of_data(ui, view.scale, solved, study, &mut bench.inputs);
        notes::barred_reactions(ui, &solved.snapshot, study);
        stage_row::show(ui, view, &mut bench.inputs, solved);
        self.opened_scenario(ui, view, Some(study));
        self.flows.show(ui, study);

        let bench = &mut self.bench;
        bench.selected_stage(ui, view, good, solved);
        bench.saving.show(ui, view, solved, study, bench.jobs.is_solving());
    }

    fn opened_scenario(&mut self, ui: &mut Ui, view: &mut View<'_>, study: Option<&Study>) {
        if let Some(opened) = &mut self.bench.opened
            && opened.show(ui, view, &self.bench.inputs, study) == opened::Wish::OpenAgain
        {
            self.wanted = Some(opened.handle);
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
                self.wanted = Some(view.handles.of(first.at));
            }
        });
    }

    fn heading(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let scenario = self.bench.opened.as_ref().and_then(|opened| view.definition(opened.handle));
        let name = scenario.as_ref().map_or("Vessel Lab", |scenario| scenario.title());
        lab_heading::show(ui, view, name, scenario, |ui, _| {
            if ui.button("Start over").clicked() {
                self.bench = Bench::default();
            }
        });
        ui.horizontal(|ui| {
            kit::chip(ui, "Reference calculation");
            if self.bench.jobs.are_running() {
                kit::weak(ui, "Solving…");
            }
        });
        ui.add_space(kit::theme::SMALL_GAP);
    }
}

impl Bench {
    fn follow_the_scenario(&mut self, view: &View<'_>) {
        if let Some(handle) = self.saving.take_saved(view) {
            self.opened = OpenedScenario::new(view, handle);
        }
        if let Some(opened) = &mut self.opened {
            opened.follow(view, &mut self.inputs);
        }
    }

    fn selected_stage(&mut self, ui: &mut Ui, view: &mut View<'_>, good: &Revision, solved: &Same<Solved>) {
        let Some(answers) = self.jobs.of_selected_stage(ui.ctx(), good, solved, &self.inputs) else { return };
        stage_details::show(ui, view, &answers);
        self.charts.show(ui, view.scale, &answers, self.inputs.selected_mut().temperature_mut());
        notes::on_a_stage(ui, view.scale, &answers);
    }
}
