//! The dialog that offers the work that an earlier run never saved.

use eframe::egui::Ui;

use crate::app::command::Command;
use crate::app::kit::{self, DialogState};
use crate::app::view::View;
use crate::app::widgets::change_list::{ChangeList, ChangeView};
use crate::core::diff::difference::OldAndNew;
use crate::core::diff::differences;
use crate::core::snapshot::Snapshot;
use crate::core::workspace::journal::LeftBehind;

pub(in crate::app) struct RecoveryDialog {
    work: LeftBehind,
    changes: ChangeList,
    shown: ChangeView,
}

impl RecoveryDialog {
    /// The files that the work did not touch are taken from `saved`, for the names in them.
    pub fn new(work: LeftBehind, saved: &Snapshot) -> Self {
        let mut sources = OldAndNew { old: saved.sources.clone(), new: saved.sources.clone() };
        for file in &work.files {
            sources.old.set(&file.path, file.saved.clone());
            sources.new.set(&file.path, file.current.clone());
        }
        let OldAndNew { old, new } = sources.map(|sources| Snapshot::new(sources, Some(saved)));
        let changes = ChangeList::new(&differences(&old, &new), OldAndNew { old: &old, new: &new });
        Self { work, changes, shown: ChangeView::default() }
    }

    pub(super) fn show(&mut self, ui: &Ui, view: &mut View<'_>) -> DialogState {
        kit::ask(ui, "Unsaved work was found", 780.0, |ui| {
            kit::weak(ui, "The Workshop stopped before these changes were saved.");
            self.changes.show(ui, &mut self.shown);
            kit::dialog_buttons(ui, |ui| self.buttons(ui, view))
        })
    }

    fn buttons(&self, ui: &mut Ui, view: &mut View<'_>) -> DialogState {
        let restore_button = kit::primary_button(ui, "Restore it");
        kit::focus_first(&restore_button);
        let discard_button = ui.button("Discard it");
        let later_button = ui.button("Ask me next time");
        if restore_button.clicked() {
            view.send(Command::RestoreLeftBehind(self.work.clone()));
        } else if discard_button.clicked() {
            view.send(Command::DiscardLeftBehind(self.work.clone()));
        }
        DialogState::closed_by(&[restore_button, discard_button, later_button])
    }
}
