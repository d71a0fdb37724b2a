//! Writes the working copy to its folder.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::Project;
use crate::core::edit::session::Session;
use crate::core::index::sources::Sources;
use crate::core::snapshot::Snapshot;
use crate::core::workspace::save::{SaveError, Writer};

/// A save starts again when a program that takes no lock writes in the middle of it.
const MOST_ATTEMPTS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum SaveOutcome {
    Saved,
    /// Nothing was written, because the unsaved edits do not fit what is on disk.
    NotMerged,
    /// The built-in starter has nowhere to be written.
    NoFolder,
}

impl Project {
    pub fn save(&mut self) -> Result<SaveOutcome, SaveError> {
        let Some(folder) = self.folder.clone() else { return Ok(SaveOutcome::NoFolder) };
        let mut outcome = self.merge_and_write(&folder);
        let mut attempts = 1;
        while attempts < MOST_ATTEMPTS && outcome.as_ref().is_err_and(is_due_to_another_writer) {
            outcome = self.merge_and_write(&folder);
            attempts += 1;
        }
        if let Some(watcher) = &mut self.watcher {
            watcher.note_own_save();
        }
        outcome
    }

    /// Merges with what is on disk at this moment, and writes the result, all in one turn at the folder's lock.
    fn merge_and_write(&mut self, folder: &Path) -> Result<SaveOutcome, SaveError> {
        let writer = Writer::begin(folder)?;
        let sources = writer.read().unwrap_or_else(Sources::unreadable);
        let disk = Arc::new(Snapshot::unchecked(sources, Some(self.session.saved())));
        self.merge_disk_state(&disk);
        if !self.session.is_merged() {
            return Ok(SaveOutcome::NotMerged);
        }
        // The lock is still held, so whatever the watcher reads after this moment has the save.
        let saved_at = Instant::now();
        writer.save(&self.session.unsaved())?;
        self.edit(Session::mark_saved);
        if let Some(exports) = &self.export_on_save {
            // The watcher would tell of it too, but too late if the user saves in order to quit.
            exports.feed().offer(self.session.saved().clone(), saved_at);
        }
        self.last_good.before_outside_change = None;
        Ok(SaveOutcome::Saved)
    }
}

fn is_due_to_another_writer(error: &SaveError) -> bool {
    matches!(error, SaveError::ChangedOnDisk(_) | SaveError::Overwritten(_))
}
