//! Questions whose answer is another definition, which the game may not have yet.

use eframe::egui::Ui;

use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit::{self, Icon, Tone};
use crate::app::view::View;
use crate::app::widgets::browser::Admits;
use crate::app::widgets::picker::Phases;
use crate::app::widgets::{amount, definition_row, picker};
use crate::core::edit::identity::handles::Handle;
use crate::core::index::definition::Definition;
use crate::core::schema::kind::Kind;

/// The room that the button for clearing takes beside a picker.
const CLEAR_WIDTH: f32 = 30.0;
const MOLES_WIDTH: f32 = 110.0;
const USUAL_MOLES: f64 = 100.0;
const LEAST_MOLES: f64 = 1e-6;

/// Whether the definition can be made without a choice. Only then can one be cleared.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    Required,
    Optional,
}

pub(super) struct Choice {
    need: Need,
    label: &'static str,
    kind: Kind,
    admits: Admits,
    phases: Phases,
    chosen: Option<Handle>,
}

impl Choice {
    pub fn new(label: &'static str, need: Need, kind: Kind, admits: Admits) -> Self {
        Self { need, label, kind, admits, phases: Phases::Apart, chosen: None }
    }

    pub fn of_any_phase(self) -> Self {
        Self { phases: Phases::Together, ..self }
    }

    pub fn has_any_to_offer(&self, view: &View<'_>) -> bool {
        view.snapshot.definitions(self.kind).iter().any(|definition| (self.admits)(&definition))
    }

    /// Gives what is chosen.
    pub fn ask<'a>(&mut self, ui: &mut Ui, view: &mut View<'a>, caption: &str, width: f32) -> Option<Definition<'a>> {
        let chosen = self.chosen.and_then(|handle| view.definition(handle));
        let name = match (chosen, self.phases) {
            (Some(chosen), Phases::Apart) => definition_row::name(view.snapshot, chosen),
            (Some(chosen), Phases::Together) => chosen.title().to_owned(),
            (None, _) => String::new(),
        };
        kit::with_id(ui, self.label, |ui| {
            kit::captioned(ui, caption, width, |ui| {
                // It is as wide with its button for clearing as without, so that nothing beside it moves.
                ui.set_min_width(width);
                let is_optional = self.need == Need::Optional;
                let picker_width = if is_optional { width - CLEAR_WIDTH } else { width };
                let button = picker::button(ui, self.label, picker_width, &name);
                if let Some(picked) = picker::definition_with(&button, view, self.kind, self.admits, self.phases) {
                    self.chosen = Some(view.handles.of(picked.at));
                }
                let clearing = format!("Clear {}", self.label.to_lowercase());
                if is_optional && chosen.is_some() && kit::icon_button(ui, Icon::CLOSE, &clearing).clicked() {
                    self.chosen = None;
                }
            });
        });
        view.definition(self.chosen?)
    }
}

/// A substance, and how much of it.
pub(super) struct Portion {
    substance: Choice,
    pub moles: f64,
}

impl Portion {
    pub fn new(label: &'static str, need: Need) -> Self {
        Self { substance: Choice::new(label, need, Kind::Substance, |_| true), moles: USUAL_MOLES }
    }

    /// Gives the record that is chosen.
    pub fn ask<'a>(
        &mut self,
        ui: &mut Ui,
        view: &mut View<'a>,
        caption: &str,
        heading: &str,
    ) -> Option<Definition<'a>> {
        let row = ui.horizontal_top(|ui| {
            let width = ui.available_width() - MOLES_WIDTH - ui.spacing().item_spacing.x;
            let chosen = self.substance.ask(ui, view, caption, width);
            let label = format!("{} moles", self.substance.label);
            let molar_mass = chosen.and_then(|record| record.entry.as_substance()?.molar_mass);
            kit::captioned(ui, heading, MOLES_WIDTH, |ui| {
                amount::moles_input(ui, &label, &mut self.moles, LEAST_MOLES, molar_mass);
            });
            chosen
        });
        row.inner
    }
}

/// Says what the game lacks, with a button that adds it. This dialog comes back afterwards.
pub(super) fn offer_first(ui: &mut Ui, view: &mut View<'_>, kind: Kind, reason: &str) {
    kit::banner_with(ui, Tone::Note, reason, |ui| {
        if kit::primary_button(ui, &format!("Add a {kind}…")).clicked() {
            view.send(Command::Do(Action::New(Some(kind))));
        }
    });
}

/// For a substance that the pickers turn out to lack.
pub(super) fn offer_another_substance(ui: &mut Ui, view: &mut View<'_>) {
    if kit::link(ui, "Add a substance…").clicked() {
        view.send(Command::Do(Action::New(Some(Kind::Substance))));
    }
}
