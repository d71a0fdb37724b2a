//! The commands that write to the disk: saving in place, and saving as a new folder.

use std::path::Path;

use super::Workshop;
use super::exporting::HOW_TO_SET_UP;
use crate::app::actions::Action;
use crate::app::command::Departure;
use crate::app::kit::Tone;
use crate::app::project::saving::SaveOutcome;
use crate::core::text::phrase::counted;
use crate::core::workspace::save_as::save_as;
use crate::core::workspace::{empty_game, save, starter};

impl Workshop {
    /// Saves, and departs only if all is then on disk.
    pub(super) fn save(&mut self, departure: Option<Departure>) {
        match self.project.save() {
            Ok(SaveOutcome::Saved) => {
                if let Some(departure) = departure {
                    self.depart(departure);
                }
            }
            Ok(SaveOutcome::NoFolder) => self.act(Action::SaveAs),
            Ok(SaveOutcome::NotMerged) => match self.project.session.out_of_reach_because() {
                Some(issue) => self.tell(Tone::Error, format!("Nothing was saved: {}.", issue.message())),
                None => self.act(Action::Resolve),
            },
            Err(error) => self.tell(Tone::Error, error),
        }
    }

    /// Settles an interrupted save. Every turn at writing begins with that, so taking a turn is enough.
    pub(super) fn clear_up(&mut self) {
        let Some(folder) = &self.project.folder else { return };
        if let Err(error) = save::Writer::begin(folder) {
            self.tell(Tone::Error, error);
        }
    }

    /// Writes the working copy as a new folder, and opens that. The old folder stays as it is.
    pub(super) fn save_as(&mut self, target: &Path) {
        let Some(folder) = &self.project.folder else { return self.copy_starter(target) };
        let not_copied = match save_as(folder, &self.project.session.snapshot().sources, target) {
            Ok(not_copied) => not_copied,
            Err(error) => return self.tell(Tone::Error, error),
        };
        let mut warnings = Vec::new();
        if let Some(first) = not_copied.first() {
            let files = counted(not_copied.len(), "file");
            warnings.push(format!("The catalogs are saved, but {files} could not be copied, such as `{first}`."));
        }
        if !self.project.kept_exports().is_empty() {
            warnings.push(format!("Saves in the new folder are not exported. {HOW_TO_SET_UP}"));
        }
        self.depart(Departure::Open(target.to_owned()));
        self.is_last_definition_due = true;
        if !warnings.is_empty() {
            self.tell(Tone::Warning, warnings.join(" "));
        }
    }

    pub(super) fn start_empty_game(&mut self, target: &Path) {
        match empty_game::write(target) {
            Ok(()) => self.ask_to_depart(Departure::Open(target.to_owned())),
            Err(error) => self.tell(Tone::Error, error),
        }
    }

    /// If the built-in starter is what is open, its copy takes along what was edited in it.
    pub(super) fn copy_starter(&mut self, target: &Path) {
        if let Err(error) = starter::write(target) {
            return self.tell(Tone::Error, error);
        }
        let departure = Departure::Open(target.to_owned());
        if self.project.folder.is_some() {
            return self.ask_to_depart(departure);
        }
        match save::save(target, &self.project.session.unsaved()) {
            Ok(()) => {
                self.depart(departure);
                self.is_last_definition_due = true;
            }
            Err(error) => self.tell(Tone::Error, error),
        }
    }
}
