//! Leaving the folder that is open, to open another or to quit.

use std::path::PathBuf;

use eframe::egui::ViewportCommand;

use super::Workshop;
use crate::app::command::Departure;
use crate::app::kit::Tone;
use crate::app::nav_history::NavHistory;
use crate::app::panels::Panels;
use crate::app::project::Project;
use crate::app::shell::dialogs::Dialog;
use crate::app::shell::new_folder::NewFolderDialog;
use crate::app::shell::unsaved::UnsavedDialog;
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::new_folder::is_empty_folder;
use crate::core::workspace::shown_path::shown;

impl Workshop {
    pub(super) fn ask_to_open(&mut self, folder: PathBuf) {
        match require_catalogs(&folder) {
            Ok(()) => self.ask_to_depart(Departure::Open(folder)),
            Err(_) if is_empty_folder(&folder) => {
                self.dialog = Some(Dialog::NewFolder(NewFolderDialog::for_empty_folder(&folder)));
            }
            Err(error) => self.tell(Tone::Error, error),
        }
    }

    /// Leaves the folder, after asking about all that would be lost.
    pub(super) fn ask_to_depart(&mut self, departure: Departure) {
        if self.panels.vessel.would_be_missed() {
            self.dialog = Some(Dialog::LabWork(departure));
        } else {
            self.ask_about_unsaved(departure);
        }
    }

    pub(super) fn ask_about_unsaved(&mut self, departure: Departure) {
        if self.project.has_unsaved() {
            self.dialog = Some(Dialog::Unsaved(UnsavedDialog::new(Some(departure))));
        } else {
            self.depart(departure);
        }
    }

    /// Leaves the folder, and gives up anything unsaved.
    pub(super) fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Quit => self.quit(),
            Departure::Open(folder) => self.open(folder),
        }
    }

    fn quit(&mut self) {
        self.project.unsaved.give_up();
        self.may_close = true;
        self.context.send_viewport_cmd(ViewportCommand::Close);
    }

    fn open(&mut self, folder: PathBuf) {
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        let project = match Project::open(&self.context, &folder, self.journal_store.as_deref()) {
            Ok(project) => project,
            Err(error) => return self.tell(Tone::Error, format!("{} cannot be opened: {error}", shown(&folder))),
        };
        self.project.unsaved.give_up();
        self.project = project;
        self.resume_exports_on_save();
        self.panels = Panels::default();
        self.nav_history = NavHistory::default();
        self.selected = None;
        self.dialog = None;
        self.interrupted.clear();
        self.preferences.remember_folder(&folder);
        let title = format!("{} — Voxel Workshop", shown(&folder));
        self.context.send_viewport_cmd(ViewportCommand::Title(title));
    }
}
