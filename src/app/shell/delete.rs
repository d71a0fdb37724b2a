//! The dialog that deletes a definition, or deprecates one that has been released.

use eframe::egui::{ScrollArea, Ui};

use crate::app::kit::{self, DialogAnswer, DialogState, Tone};
use crate::app::view::View;
use crate::core::edit::identity::handles::Handle;
use crate::core::edit::intent::Intent;
use crate::core::edit::phases::{all_records, users_of_all_phases};
use crate::core::schema::identity::DefinitionRef;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, counted};
use crate::core::words::declaration::settings_naming;

const USER_ROW_HEIGHT: f32 = 16.0;

pub(super) fn show(ui: &Ui, view: &mut View<'_>, handle: Handle) -> DialogState {
    let snapshot = view.snapshot;
    let Some(definition) = view.definition(handle) else { return DialogState::Closed };
    kit::ask(ui, &format!("Delete {}?", definition.title()), 420.0, |ui| {
        let phase_count = all_records(snapshot, definition).len();
        if phase_count > 1 {
            ui.label(format!("Its {phase_count} phases go together. Its page in the Library can remove just one."));
        }
        list_users(ui, snapshot, definition.at);
        let is_released = snapshot.index.id_lock.holds(handle.kind, &definition.identity);
        if is_released {
            let name = definition.title();
            let words =
                format!("{name} has been released, so saves may hold it. It can be deprecated, but not deleted.");
            kit::remark(ui, Tone::Error, &words);
        }
        let verb = if is_released { "Deprecate it" } else { "Delete it" };
        let answer = kit::confirm(ui, verb, None, &[]);
        if answer == Some(DialogAnswer::Confirmed) {
            let at = definition.at;
            let intent = if is_released { Intent::deprecation(at, true) } else { Intent::DeleteWithPhases(at) };
            view.edit(intent);
        }
        DialogState::after(answer)
    })
}

/// Lists the definitions that name the one at `at`.
fn list_users(ui: &mut Ui, snapshot: &Snapshot, at: DefinitionRef) {
    let users = users_of_all_phases(snapshot, at);
    let defaults = settings_naming(snapshot, at);
    for default in &defaults {
        kit::remark(ui, Tone::Warning, &format!("It is {default}."));
    }
    if users.is_empty() {
        if defaults.is_empty() {
            kit::weak(ui, "Nothing uses it.");
        }
        return;
    }
    let count = capitalised(&counted(users.len(), "definition"));
    kit::remark(ui, Tone::Warning, &format!("{count} would be left naming it:"));
    ScrollArea::vertical().max_height(200.0).show_rows(ui, USER_ROW_HEIGHT, users.len(), |ui, rows| {
        for &user in &users[rows] {
            ui.label(format!("{} ({})", snapshot.definition(user).title(), user.kind));
        }
    });
}
