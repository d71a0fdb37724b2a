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
mod row_ids;
mod saving;
mod shelf;
mod solving;
mod stage_details;
mod stage_inputs;
mod stage_row;
mod sweep;
mod wording;
mod work;

use eframe::egui::Ui;

use self::board::Board;
use self::charts::VesselCharts;
use self::flows::Flows;
use self::missing::Missing;
use self::opened::{OpenedScenario, Wish};
use self::saving::SaveAsScenario;
use self::shelf::Shelf;
use self::solving::{Same, Solved, VesselJobs};
use self::sweep::Sweep;
use self::work::Work;
use crate::app::command::Command;
use crate::app::kit::{self, Icon, Tone};
use crate::app::revision::Revision;
use crate::app::revision::sound_parts::Reads;
use crate::app::view::View;
use crate::app::widgets::{first_definition, lab_heading, picker, stale};
use crate::core::edit::identity::handles::Handle;
use crate::core::index::definition::Definition;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::kinds::scenario::typed::Process;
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
    shelf: Shelf,
    /// The scenario that was asked for. It is opened in the next frame.
    wanted: Option<Handle>,
}

/// One process, and all that is known of it. Another process starts with none of this.
#[derive(Default)]
struct Bench {
    work: Work,
    jobs: VesselJobs,
    missing: Missing,
    charts: VesselCharts,
    sweep: Sweep,
    saving: SaveAsScenario,
    unsound: stale::UnsoundProducts,
}

impl VesselLab {
    pub fn take(&mut self, charge: ChargeSpec) {
        self.take_up(Work::on_charge(charge));
        self.tab = Tab::Process;
    }

    pub fn take_process(&mut self, process: &Process) {
        self.take_up(Work::on_process(process));
        self.tab = Tab::Process;
    }

    /// Whether closing the folder would lose work that took an effort.
    pub fn would_be_missed(&self) -> bool {
        self.bench.work.would_be_missed() || self.shelf.would_be_missed()
    }

    fn take_up(&mut self, work: Work) {
        let before = std::mem::replace(&mut self.bench, Bench { work, ..Bench::default() });
        self.shelf.set_aside(before.work);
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
        self.bench.follow_the_catalogs(view);
        kit::tab_bar(ui, &mut self.tab, &TABS);
        let mut brought_back = None;
        if self.tab == Tab::Scenarios {
            self.wanted = kit::page(ui, "board", |ui| self.board.show(ui, view));
        } else {
            kit::scrolling_sidebar(ui, |ui| {
                self.sidebar(ui, view);
                brought_back = self.shelf.show(ui, view);
            });
            let subject = (self.tab == Tab::Sweep, self.bench.work.scenario());
            kit::page(ui, subject, |ui| self.page(ui, view));
        }
        self.bench.work.note_keys(view);
        if self.wanted.is_some() || brought_back.is_some() {
            ui.ctx().request_repaint();
        }
        if let Some(work) = brought_back {
            self.take_up(work);
        }
    }

    /// A scenario that has changes in the lab comes back with them.
    fn open(&mut self, view: &mut View<'_>, handle: Handle) {
        if self.bench.work.scenario() != Some(handle) {
            let Some(work) = self.shelf.take_work_on(handle).or_else(|| self.fresh_work_on(view, handle)) else {
                let reason = "This scenario cannot be opened until its errors under Issues are mended.";
                return view.send(Command::Tell(Tone::Warning, reason.to_owned()));
            };
            self.take_up(work);
        }
        if self.tab == Tab::Scenarios {
            self.tab = Tab::Process;
        }
    }

    fn fresh_work_on(&self, view: &View<'_>, scenario: Handle) -> Option<Work> {
        Some(Work::on_scenario(OpenedScenario::new(view, scenario)?, self.bench.work.inputs.fuel.clone()))
    }

    fn sidebar(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let button = picker::button(ui, "Load a scenario", ui.available_width(), "Load a scenario");
        if let Some(scenario) = picker::definition(&button, view, Kind::Scenario, |_| true) {
            self.wanted = Some(view.handles.of(scenario.at));
        }
        self.bench.work.inputs.show(ui, view);
    }

    fn page(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        if self.bench.work.inputs.request().is_none() && self.bench.work.opened.is_none() {
            return self.empty_vessel(ui, view);
        }
        self.heading(ui, view);
        let bench = &mut self.bench;
        let Some(request) = bench.work.inputs.request() else { return };
        let charge = request.process.whole_charge();
        let Some(good) = stale::revision_for(ui, view, Reads::Charge(&charge)) else { return };
        bench.unsound.show(ui, good, &charge);
        let Some(solved) = bench.jobs.solved(ui.ctx(), good, request) else { return };
        match (&solved.outcome, self.tab) {
            (Ok(study), Tab::Sweep) => {
                bench.jobs.drop_unfinished_equilibria();
                bench.sweep.show(ui, view, good, study, &mut bench.work.inputs);
            }
            (Ok(study), _) => {
                bench.answer(ui, view, &solved, study);
                self.flows.show(ui, study);
                bench.selected_stage(ui, view, good, &solved);
                bench.saving.show(ui, view, &solved, study, bench.jobs.is_solving());
            }
            (Err(error), _) => {
                notes::failure(ui, &solved.snapshot, error);
                stage_row::show(ui, view, &mut bench.work.inputs, &solved);
                bench.selected_stage(ui, view, good, &solved);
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
                self.wanted = Some(view.handles.of(first.at));
            }
        });
    }

    fn heading(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let scenario = self.bench.work.scenario().and_then(|handle| view.definition(handle));
        let name = scenario.as_ref().map_or("Vessel Lab", |scenario| scenario.title());
        lab_heading::show(ui, view, name, scenario, |ui, _| {
            if ui.button("Start over").clicked() {
                self.take_up(Work::default());
            }
        });
        let wish = ui.horizontal(|ui| self.bench.status_line(ui, view)).inner;
        ui.add_space(kit::theme::SMALL_GAP);
        let Some(opened) = &self.bench.work.opened else { return };
        opened.warn_of_changes_elsewhere(ui);
        if wish == Wish::OpenAgain
            && let Some(work) = self.fresh_work_on(view, opened.handle)
        {
            self.bench = Bench { work, ..Bench::default() };
        }
    }
}

impl Bench {
    fn follow_the_catalogs(&mut self, view: &View<'_>) {
        if let Some(handle) = self.saving.take_saved(view) {
            self.work.opened = OpenedScenario::new(view, handle);
        }
        self.work.follow_the_catalogs(view);
    }

    fn status_line(&self, ui: &mut Ui, view: &mut View<'_>) -> Wish {
        ui.set_min_height(kit::theme::CONTROL_HEIGHT);
        kit::chip(ui, "Reference calculation");
        let inputs = &self.work.inputs;
        let has_result = inputs.request().is_some() && !self.jobs.has_failed();
        let wish = self.work.opened.as_ref().map(|opened| opened.update_buttons(ui, view, inputs, has_result));
        if self.jobs.are_running() {
            kit::weak(ui, "Solving…");
        }
        wish.unwrap_or(Wish::Nothing)
    }

    /// What the whole process gives, and what bears on that.
    fn answer(&mut self, ui: &mut Ui, view: &mut View<'_>, solved: &Same<Solved>, study: &Study) {
        let inputs = &mut self.work.inputs;
        notes::doubts(ui, view.scale, study);
        answer::show(ui, &solved.snapshot, study);
        notes::strong_liquors(ui, study);
        self.missing.show(ui, view, solved, inputs);
        notes::lack_of_data(ui, view.scale, solved, study, inputs);
        notes::barred_reactions(ui, &solved.snapshot, study);
        stage_row::show(ui, view, inputs, solved);
        if let Some(opened) = &mut self.work.opened {
            opened.expectations_card(ui, view, study);
        }
    }

    fn selected_stage(&mut self, ui: &mut Ui, view: &mut View<'_>, good: &Revision, solved: &Same<Solved>) {
        let inputs = &mut self.work.inputs;
        let Some(answers) = self.jobs.of_selected_stage(ui.ctx(), good, solved, inputs) else { return };
        stage_details::show(ui, view, &answers);
        self.charts.show(ui, view.scale, &answers, inputs.selected_mut().temperature_mut());
        notes::on_a_stage(ui, view.scale, &answers);
    }
}
