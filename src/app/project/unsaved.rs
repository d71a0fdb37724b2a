//! What differs from the saved files, and the journal that keeps it through a crash.

use std::collections::HashSet;
use std::path::Path;

use crate::core::edit::discard::Edited;
use crate::core::edit::session::{Session, Unsaved, unsaved_files};
use crate::core::index::sources::Sources;
use crate::core::schema::identity::DefinitionRef;
use crate::core::workspace::journal::RecoveryJournal;

pub(in crate::app) struct UnsavedWork {
    /// The definitions that differ from what is saved, or will when the draft settles.
    pub definitions: HashSet<DefinitionRef>,
    /// How many files do.
    pub file_count: usize,
    /// Whether the definitions, the count and the journal lag behind the last edit.
    is_outdated: bool,
    journal: Option<RecoveryJournal>,
    has_told_of_journal_failure: bool,
}

impl UnsavedWork {
    /// Without a store, no journal is kept.
    pub(super) fn new(journal_store: Option<&Path>, folder: Option<&Path>) -> Self {
        Self {
            definitions: HashSet::new(),
            file_count: 0,
            is_outdated: false,
            journal: journal_store.map(|store| RecoveryJournal::new(store, folder)),
            has_told_of_journal_failure: false,
        }
    }

    pub(super) fn mark_outdated(&mut self) {
        self.is_outdated = true;
    }

    pub(super) fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    pub(super) fn refresh(&mut self, session: &Session) {
        self.record(session, session.unsaved());
    }

    /// `settled` is the working copy as it will be when the draft has settled. `typed_in` is its definition, if any.
    pub(super) fn refresh_with_draft(&mut self, session: &Session, typed_in: Option<DefinitionRef>, settled: &Sources) {
        self.record(session, unsaved_files(&session.saved().sources, settled));
        self.definitions.extend(typed_in);
    }

    fn record(&mut self, session: &Session, files: Vec<Unsaved>) {
        self.definitions = session.edited().into_iter().filter_map(Edited::working).collect();
        self.file_count = files.len();
        self.is_outdated = false;
        if let Some(journal) = &self.journal {
            journal.keep(files);
        }
    }

    /// Empties and closes the journal, for work that the user has chosen to give up.
    pub fn give_up(&mut self) {
        if let Some(journal) = self.journal.take() {
            journal.keep(Vec::new());
        }
    }

    /// Why the journal cannot be written. It is given only once, since every keystroke would fail again.
    pub fn take_journal_failure(&mut self) -> Option<String> {
        if self.has_told_of_journal_failure {
            return None;
        }
        let failure = self.journal.as_ref()?.failure()?;
        self.has_told_of_journal_failure = true;
        Some(failure)
    }
}
