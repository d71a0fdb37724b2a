//! The stages of the process, one of which is in the sidebar, and its fuel.

use eframe::egui::Ui;

use super::stage_inputs::{StageInputs, sound_snapshot};
use crate::app::kit::{self, Icon};
use crate::app::view::View;
use crate::app::widgets::picker;
use crate::core::edit::rebasing::pair_stages;
use crate::core::index::definition::Definition;
use crate::core::kinds::scenario::MOST_STAGES;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::kinds::scenario::stage::{Stage, USUALLY_KEPT};
use crate::core::kinds::scenario::typed::Process;
use crate::core::lab::process::study::StudyRequest;
use crate::core::schema::kind::Kind;
use crate::core::vessel::fuel::{charcoal, oxygen_to_burn};
use crate::core::words::name_of;

pub(super) struct ProcessInputs {
    /// There is at least one.
    stages: Vec<KnownStage>,
    selected: usize,
    last_serial: u64,
    /// The stage that was removed last, until it is put back.
    removed: Option<RemovedStage>,
    /// The key of what the open scenario is for.
    pub wanted: Option<String>,
    /// A key. With none, it is the catalog's charcoal.
    pub fuel: Option<String>,
}

struct KnownStage {
    /// It stays with the stage when others come and go.
    serial: u64,
    inputs: StageInputs,
}

struct RemovedStage {
    stage: KnownStage,
    /// The serial of the stage that it followed.
    after: Option<u64>,
}

#[derive(Clone, Copy)]
enum StageAction {
    Select(usize),
    Remove,
    PutBack,
}

impl Default for ProcessInputs {
    fn default() -> Self {
        let first = KnownStage { serial: 0, inputs: StageInputs::default() };
        Self { stages: vec![first], selected: 0, last_serial: 0, removed: None, wanted: None, fuel: None }
    }
}

impl ProcessInputs {
    pub fn charged_with(charge: ChargeSpec) -> Self {
        let mut inputs = Self::default();
        inputs.selected_mut().charge = charge;
        inputs
    }

    pub fn of(process: &Process, fuel: Option<String>) -> Self {
        let mut inputs = Self { fuel, ..Self::default() };
        inputs.stages = process.stages().map(|stage| inputs.known(StageInputs::of(stage))).collect();
        inputs
    }

    /// Takes a later version of its process. A stage that is still there keeps the selection and its half-typed text.
    pub fn follow(&mut self, process: &Process) {
        let Some(before) = self.process() else { return };
        let pairing = pair_stages(&before, process);
        let serials: Vec<_> = self.stages.iter().map(|known| known.serial).collect();
        self.stages.clear();
        for (index, stage) in process.stages().enumerate() {
            let mut known = self.known(StageInputs::of(stage));
            if let Some(earlier) = pairing.predecessor(index) {
                known.serial = serials[earlier];
            }
            self.stages.push(known);
        }
        self.select(pairing.successor(self.selected).unwrap_or(self.selected));
    }

    /// Each key that it names, with its kind.
    pub fn keys_mut(&mut self) -> impl Iterator<Item = (Kind, &mut String)> {
        let stages = self.stages.iter_mut().chain(self.removed.as_mut().map(|removed| &mut removed.stage));
        let of_charges = stages.flat_map(|known| known.inputs.charge.keys_mut());
        of_charges.chain(self.fuel.iter_mut().map(|key| (Kind::Substance, key)))
    }

    fn known(&mut self, inputs: StageInputs) -> KnownStage {
        self.last_serial += 1;
        KnownStage { serial: self.last_serial, inputs }
    }

    pub fn process(&self) -> Option<Process> {
        let mut stages = self.stages.iter().map(|known| known.inputs.stage()).collect::<Option<Vec<_>>>()?;
        let first = Stage { keep: USUALLY_KEPT.into(), ..stages.remove(0) };
        Some(Process { first, later: stages })
    }

    /// Whether a stage's index in this request still means the same stage.
    pub fn is_asked_by(&self, request: &StudyRequest) -> bool {
        self.request().as_ref() == Some(request)
    }

    /// `None` while there is nothing but an empty vessel.
    pub fn request(&self) -> Option<StudyRequest> {
        let process = self.process()?;
        let is_empty = process.later.is_empty() && process.first.charge == ChargeSpec::default();
        if is_empty {
            None
        } else {
            Some(StudyRequest { process, wanted: self.wanted.clone(), fuel: self.fuel.clone() })
        }
    }

    pub fn selected_index(&self) -> usize {
        self.selected
    }

    pub fn selected_serial(&self) -> u64 {
        self.stages[self.selected].serial
    }

    pub fn selected_stage(&self) -> Option<Stage> {
        self.stages[self.selected].inputs.stage()
    }

    pub fn selected_mut(&mut self) -> &mut StageInputs {
        &mut self.stages[self.selected].inputs
    }

    pub fn stage_mut(&mut self, index: usize) -> Option<&mut StageInputs> {
        self.stages.get_mut(index).map(|known| &mut known.inputs)
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.stages.len() - 1);
    }

    /// The button that puts a new stage after the selected one.
    pub fn add_button(&mut self, ui: &mut Ui) {
        let limit = format!("A process has up to {MOST_STAGES} stages.");
        let obstacle = if self.stages.len() < MOST_STAGES { None } else { Some(limit.as_str()) };
        let button = kit::button_unless(ui, "Add a stage", obstacle);
        if button.on_hover_text(format!("It follows stage {}.", self.selected + 1)).clicked() {
            let sequel = self.selected_mut().sequel();
            let stage = self.known(sequel);
            self.selected += 1;
            self.stages.insert(self.selected, stage);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        let action = self.stage_heading(ui);
        let is_first = self.selected == 0;
        kit::with_id(ui, ("stage", self.selected_serial()), |ui| self.selected_mut().show(ui, view, is_first));
        self.fuel_choice(ui, view);
        // It acts last, so that a half-typed number goes to the stage that it was meant for.
        match action {
            Some(StageAction::Select(index)) => self.select(index),
            Some(StageAction::Remove) => self.remove_selected(),
            Some(StageAction::PutBack) => self.put_back(),
            None => {}
        }
    }

    fn remove_selected(&mut self) {
        let after = self.stages[..self.selected].last().map(|known| known.serial);
        self.removed = Some(RemovedStage { stage: self.stages.remove(self.selected), after });
        self.select(self.selected);
    }

    fn put_back(&mut self) {
        let Some(RemovedStage { stage, after }) = self.removed.take() else { return };
        let before = self.stages.iter().position(|known| Some(known.serial) == after);
        self.selected = before.map_or(0, |index| index + 1);
        self.stages.insert(self.selected, stage);
    }

    fn stage_heading(&self, ui: &mut Ui) -> Option<StageAction> {
        let count = self.stages.len();
        ui.add_space(kit::theme::SMALL_GAP);
        if self.removed.is_some() && count < MOST_STAGES && kit::link(ui, "Put the removed stage back").clicked() {
            return Some(StageAction::PutBack);
        }
        if count == 1 {
            return None;
        }
        let buttons = [
            (Icon::CLOSE, "Remove this stage", StageAction::Remove),
            (Icon::RIGHT, "Next stage", StageAction::Select((self.selected + 1) % count)),
            (Icon::LEFT, "Previous stage", StageAction::Select((self.selected + count - 1) % count)),
        ];
        let mut chosen = None;
        kit::heading_row(ui, &format!("Stage {} of {count}", self.selected + 1), |ui| {
            for (icon, label, action) in buttons {
                if kit::icon_button(ui, icon, label).clicked() {
                    chosen = Some(action);
                }
            }
        });
        chosen
    }

    fn fuel_choice(&mut self, ui: &mut Ui, view: &mut View<'_>) {
        kit::section(ui, "Fuel for the heat");
        let tables = sound_snapshot(view).substances().ok();
        let key = self.fuel.as_deref().or_else(|| Some(charcoal(tables?)?.key()));
        let name = key.map_or(kit::NOTHING_CHOSEN, |key| name_of(view.snapshot, Kind::Substance, key));
        let button = picker::button(ui, "Fuel", ui.available_width(), name);
        if let Some(fuel) = picker::definition(&button, view, Kind::Substance, can_burn) {
            self.fuel = Some(fuel.key().to_owned());
        }
    }
}

fn can_burn(record: &Definition<'_>) -> bool {
    let formula = record.as_substance().and_then(|substance| substance.formula.as_ref());
    formula.and_then(oxygen_to_burn).is_some() && record.identity.phase.is_some_and(|phase| phase.is_pure())
}
