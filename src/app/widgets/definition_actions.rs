//! What can be done with the selected definition. A page's toolbar and a row's context menu both show these.

use eframe::egui::containers::menu::is_in_menu;
use eframe::egui::{Response, Ui};

use crate::app::actions::Action;
use crate::app::command::Command;
use crate::app::kit;
use crate::app::module::Module;
use crate::app::view::View;
use crate::core::chemistry::substance::Phase;
use crate::core::edit::intent::Intent;
use crate::core::edit::phases::all_records;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Place;
use crate::core::kinds::{Body, has_phases};
use crate::core::schema::kind::Kind;
use crate::core::text::span::Span;

/// The toolbar of a page in the Library.
pub(in crate::app) fn toolbar(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    open_in_lab(ui, view, definition);
    let is_on_the_map = view.snapshot.settings.asks_for_progression && definition.at.kind != Kind::Scenario;
    if is_on_the_map && !definition.is_deprecated && is_chosen(ui, "Show on the map") {
        view.send(Command::Show(Module::Progression, definition.at));
    }
    edits(ui, view);
}

/// The context menu of a row in the Library.
pub(super) fn library_menu(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    toolbar(ui, view, definition);
    rest_of_menu(ui, view, definition);
}

/// The context menu of a row in a lab.
pub(super) fn lab_menu(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    if is_chosen(ui, "Open in Library") {
        view.reveal(definition.at);
    }
    edits(ui, view);
    rest_of_menu(ui, view, definition);
}

pub(in crate::app) fn open_in_editor(view: &mut View<'_>, definition: Definition<'_>) {
    view.send(Command::OpenInEditor(Place::within(definition, Span::default())));
}

/// Whether any of its phases has unsaved changes.
pub(in crate::app) fn is_edited(view: &View<'_>, definition: Definition<'_>) -> bool {
    all_records(view.snapshot, definition).iter().any(|record| view.edited.contains(&record.at))
}

fn is_chosen(ui: &mut Ui, text: &str) -> bool {
    let button = ui.button(text);
    closes_its_menu(ui, &button)
}

/// A click closes a menu by itself, but Enter does not.
pub(in crate::app) fn closes_its_menu(ui: &Ui, button: &Response) -> bool {
    if button.clicked() && is_in_menu(ui) {
        ui.close();
    }
    button.clicked()
}

fn open_in_lab(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    let lab = match &definition.body {
        Body::Block(block) if !block.composition.is_empty() => Module::Assay,
        Body::Substance(_) | Body::Reaction(_) => Module::Chemistry,
        Body::Scenario => Module::Vessel,
        _ => return,
    };
    if is_chosen(ui, &format!("Open in {}", lab.name())) {
        view.send(Command::Show(lab, definition.at));
    }
}

fn edits(ui: &mut Ui, view: &mut View<'_>) {
    if is_chosen(ui, "Duplicate") {
        view.send(Command::Do(Action::Duplicate));
    }
    if is_chosen(ui, "Delete…") {
        view.send(Command::Do(Action::Delete));
    }
}

fn rest_of_menu(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    if is_edited(view, definition) && is_chosen(ui, "Discard changes") {
        view.send(Command::Do(Action::Discard));
    }
    if !definition.is_broken() {
        if is_chosen(ui, if definition.is_deprecated { "Revive" } else { "Deprecate" }) {
            view.send(Command::Do(Action::Deprecate));
        }
        if has_phases(definition.at.kind) {
            add_a_phase(ui, view, definition);
        }
    }
    ui.separator();
    if is_chosen(ui, "Copy its key") {
        ui.ctx().copy_text(definition.key().to_owned());
    }
    if is_chosen(ui, "Open in editor") {
        open_in_editor(view, definition);
    }
}

/// A button that opens the choice of phases.
pub(in crate::app) fn add_a_phase(ui: &mut Ui, view: &mut View<'_>, definition: Definition<'_>) {
    ui.menu_button("Add a phase", |ui| {
        let catalog = view.snapshot.definitions(definition.at.kind);
        for phase in Phase::ALL {
            let has_record = catalog.find(definition.key(), Some(phase)).is_some();
            let obstacle = if has_record { Some("It has this phase") } else { None };
            let button = kit::button_unless(ui, phase.name(), obstacle);
            if closes_its_menu(ui, &button) {
                view.edit(Intent::AddPhase { at: definition.at, phase });
            }
        }
    });
}
