//! What comes up without being asked for, once the folder has loaded and nothing else is in the way.

use super::Workshop;
use crate::app::command::Command;
use crate::app::kit::{self, Tone};
use crate::app::shell::conflicts::ConflictDialog;
use crate::app::shell::dialogs::Dialog;
use crate::app::shell::recovery::RecoveryDialog;
use crate::app::shell::save_plot::SavePlotDialog;

impl Workshop {
    pub(super) fn raise_what_is_due(&mut self) {
        if self.project.is_loading {
            return;
        }
        if self.is_last_definition_due {
            self.is_last_definition_due = false;
            self.select_last_definition();
        }
        match kit::take_export(&self.context) {
            Some(Ok(plot)) => self.dialog = Some(Dialog::SavePlot(SavePlotDialog::new(plot))),
            Some(Err(error)) => self.tell(Tone::Error, error),
            None => {}
        }
        if let Some(report) = kit::take_copy_report(&self.context) {
            self.tell(Tone::Good, report);
        }
        self.tell_of_background_failures();
        if self.dialog.is_none() {
            self.dialog = self.next_dialog();
        }
    }

    fn select_last_definition(&mut self) {
        if let Some(definition) = self.preferences.find_last_definition(&self.project.current.snapshot) {
            self.apply(Command::Show(self.preferences.module, definition.at));
        }
    }

    fn tell_of_background_failures(&mut self) {
        if let Some(failure) = kit::take_job_failure(&self.context) {
            self.tell(Tone::Error, failure);
        }
        if let Some(failure) = self.editors.take_failure() {
            self.tell(Tone::Error, format!("{failure} You can name an editor in File › Preferences."));
        }
        if let Some(failure) = self.project.unsaved.take_journal_failure() {
            self.tell(Tone::Warning, format!("Unsaved work would not survive a crash, so save often: {failure}"));
        }
        // An image matters less than any other notice, so it waits its turn.
        if self.notice.is_none()
            && let Some(failure) = self.project.images.take_failure(&self.project.current.snapshot.sources.images)
        {
            self.tell(Tone::Warning, failure);
        }
    }

    fn next_dialog(&mut self) -> Option<Dialog> {
        if let Some(rescue) = self.rescues.pop_front() {
            return Some(Dialog::Rescue(rescue));
        }
        // A dialog would swallow the rest of a word. The banner tells of the conflict until the input is left.
        if self.context.text_edit_focused() {
            return None;
        }
        let has_new_conflict = std::mem::take(&mut self.project.has_new_conflict);
        if has_new_conflict && !self.project.session.conflicts().is_empty() {
            return Some(Dialog::Conflicts(ConflictDialog::default()));
        }
        // Someone who has left work behind is not here for the first time.
        let is_welcome_due = std::mem::take(&mut self.is_welcome_due);
        let Some(work) = self.project.left_behind.take() else {
            return if is_welcome_due { Some(Dialog::Welcome) } else { None };
        };
        Some(Dialog::Recovery(RecoveryDialog::new(work, self.project.session.saved())))
    }
}
