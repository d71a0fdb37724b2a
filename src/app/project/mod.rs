//! The folder that is open, and its working copy.
//!
//! Each disk state comes from the [`watcher`] into [`Project::merge_disk_state`], and the user's edits come into
//! [`Project::edit`]. Both run on the UI thread, and end in [`Project::update_from_session`], which makes the
//! revision that the panels show.

mod baking;
pub(super) mod export_on_save;
pub(super) mod saving;
mod slow_checks;
mod unsaved;
pub(super) mod watcher;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Context;

use self::baking::TrialBake;
use self::export_on_save::{ExportOnSave, KeptExport};
use self::slow_checks::SlowCheckRunner;
use self::unsaved::UnsavedWork;
use self::watcher::FolderWatcher;
use super::command::Command;
use super::draft::Draft;
use super::images::ImageCache;
use super::preferences::TemperatureScale;
use super::revision::{LastGood, Revision};
use super::view::View;
use crate::core::edit::EditError;
use crate::core::edit::gesture::Gesture;
use crate::core::edit::identity::handles::Author;
use crate::core::edit::intent::Intent;
use crate::core::edit::session::{Session, Unsaved};
use crate::core::index::issue::Issue;
use crate::core::index::sources::Sources;
use crate::core::snapshot::Snapshot;
use crate::core::workspace::journal::{LeftBehind, left_behind};
use crate::core::workspace::starter_in_memory;

pub(super) struct Project {
    /// `None` for the built-in starter.
    pub folder: Option<PathBuf>,
    /// `None` for the built-in starter.
    pub watcher: Option<FolderWatcher>,
    /// `None` for the built-in starter.
    pub export_on_save: Option<ExportOnSave>,
    /// Whether the first disk state is still to come.
    pub is_loading: bool,
    /// Change it through [`Self::edit`], which keeps the rest in step.
    pub session: Session,
    /// What the panels show: the session's snapshot, with the scenarios' failures once they are known.
    pub current: Revision,
    /// The session's snapshot alone.
    without_failures: Revision,
    pub last_good: LastGood,
    /// Change it through [`Self::keep_draft`] and [`Self::take_draft`].
    pub draft: Option<Draft>,
    pub unsaved: UnsavedWork,
    /// Whether there may be conflicts that the user has not been asked about.
    pub has_new_conflict: bool,
    /// Work that an earlier run never saved, until it is offered to the user.
    pub left_behind: Option<LeftBehind>,
    pub images: ImageCache,
    /// Who changed the text last. The Workshop's own save changes none.
    pub latest_author: Author,
    /// Whether the bake has refused the current revision, for a reason that no rule foresaw.
    pub is_bake_refused: bool,
    slow_checks: SlowCheckRunner,
    trial_bake: TrialBake,
}

impl Project {
    pub fn starter(context: &Context, journal_store: Option<&Path>) -> Self {
        let mut project = Self::empty(context, None, journal_store);
        project.merge_disk_state(&Arc::new(Snapshot::new(starter_in_memory::sources(), None)));
        project
    }

    /// The project is empty until the watcher has read the folder.
    pub fn open(context: &Context, folder: &Path, journal_store: Option<&Path>) -> io::Result<Self> {
        let export_on_save = ExportOnSave::start(context, folder)?;
        let watcher = FolderWatcher::start(context, folder, export_on_save.feed().clone())?;
        let mut project = Self::empty(context, Some(folder), journal_store);
        project.watcher = Some(watcher);
        project.export_on_save = Some(export_on_save);
        Ok(project)
    }

    fn empty(context: &Context, folder: Option<&Path>, journal_store: Option<&Path>) -> Self {
        let empty = Revision::empty();
        Self {
            folder: folder.map(Path::to_owned),
            watcher: None,
            export_on_save: None,
            is_loading: true,
            session: Session::new(empty.snapshot.clone()),
            current: empty.clone(),
            without_failures: empty,
            last_good: LastGood::default(),
            draft: None,
            left_behind: journal_store.and_then(|store| left_behind(store, folder)),
            unsaved: UnsavedWork::new(journal_store, folder),
            has_new_conflict: false,
            images: ImageCache::new(context, folder.map(Path::to_owned)),
            latest_author: Author::Outside,
            is_bake_refused: false,
            slow_checks: SlowCheckRunner::new(context),
            trial_bake: TrialBake::new(context),
        }
    }

    /// Merges the snapshot of a disk state with any unsaved edits, and makes the result the current revision.
    pub fn merge_disk_state(&mut self, disk: &Arc<Snapshot>) {
        let known_conflicts = self.session.conflicts().to_vec();
        let saved_before = self.session.saved().clone();
        self.session.merge_disk_state(disk);
        if self.session.has_unsaved() {
            self.last_good.before_outside_change = None;
        } else if !self.is_loading && saved_before.sources != self.session.saved().sources {
            self.last_good.note_outside_change(saved_before);
        }
        self.update_from_session(Author::Outside);
        self.is_loading = false;
        if self.session.conflicts() != known_conflicts {
            self.has_new_conflict = true;
        }
    }

    /// Brings back the unsaved work of an earlier run.
    pub fn restore(&mut self, files: Vec<Unsaved>) {
        self.session.restore(files);
        self.update_from_session(Author::Outside);
        self.has_new_conflict = true;
    }

    pub fn edit<T>(&mut self, work: impl FnOnce(&mut Session) -> T) -> T {
        // An edit that ends a conflict lets in all that was waiting on disk.
        let author = if self.session.is_merged() { Author::Workshop } else { Author::Outside };
        let outcome = work(&mut self.session);
        self.update_from_session(author);
        outcome
    }

    pub fn apply_intent(&mut self, intent: &Intent, gesture: Gesture) -> Result<(), EditError> {
        let change = intent.plan(&self.current.snapshot)?;
        let label = intent.label(&self.current.snapshot);
        self.edit(|session| session.apply(&label, gesture, &change))
    }

    /// Brings the rest of the project in step with the session. A new snapshot becomes the current revision.
    fn update_from_session(&mut self, author: Author) {
        let snapshot = self.session.snapshot();
        if !Arc::ptr_eq(snapshot, &self.without_failures.snapshot) {
            if snapshot.sources != self.without_failures.snapshot.sources {
                self.latest_author = author;
            }
            let revision = self.without_failures.next(snapshot.clone(), author);
            self.slow_checks.ask_for(&revision);
            self.trial_bake.ask_for(&revision);
            self.is_bake_refused = false;
            self.without_failures = revision.clone();
            self.make_current(revision);
        }
        if let Some(watcher) = &self.watcher {
            watcher.set_has_unsaved_edits(self.session.has_unsaved());
        }
        self.unsaved.mark_outdated();
    }

    fn make_current(&mut self, revision: Revision) {
        self.last_good.note(&revision);
        self.current = revision;
    }

    /// What the panels are given for one frame. They put what they ask for into `commands`.
    pub fn view<'a>(&'a mut self, scale: TemperatureScale, commands: &'a mut Vec<Command>) -> View<'a> {
        View {
            snapshot: &self.current.snapshot,
            revision: self.current.number,
            handles: &self.current.handles,
            draft: self.draft.as_ref(),
            session: &self.session,
            last_good: &self.last_good,
            edited: &self.unsaved.definitions,
            folder: self.folder.as_deref(),
            kept_exports: self.export_on_save.as_ref().map(ExportOnSave::kept).unwrap_or_default(),
            awaits_slow_checks: self.slow_checks.is_awaited(),
            scale,
            wants_search: false,
            images: &mut self.images,
            commands,
        }
    }

    pub fn kept_exports(&self) -> &[KeptExport] {
        self.export_on_save.as_ref().map(ExportOnSave::kept).unwrap_or_default()
    }

    pub fn awaits_slow_checks(&self) -> bool {
        self.slow_checks.is_awaited()
    }

    /// Adds the scenarios' failures to the current issues, if their run has just ended.
    pub fn receive_scenario_failures(&mut self) {
        let failures = self.slow_checks.take_failures();
        if failures.is_empty() {
            return;
        }
        let snapshot = Arc::new(self.without_failures.snapshot.with_failures(failures));
        self.make_current(self.without_failures.next(snapshot, Author::Workshop));
    }

    /// Adds what the bake has refused to the current issues, if it has just ended. It waits for the scenarios.
    pub fn receive_bake_refusals(&mut self) {
        if self.slow_checks.is_awaited() {
            return;
        }
        let refusals = self.trial_bake.take_refusals();
        if !refusals.is_empty() {
            self.add_refusals(&refusals);
        }
    }

    pub fn add_refusals(&mut self, refusals: &[Issue]) {
        let snapshot = Arc::new(self.current.snapshot.with_refusals(refusals));
        self.make_current(self.current.next(snapshot, Author::Workshop));
        self.is_bake_refused = true;
    }

    pub fn keep_draft(&mut self, draft: Draft) {
        self.draft = Some(draft);
        self.unsaved.mark_outdated();
    }

    pub fn take_draft(&mut self) -> Option<Draft> {
        self.unsaved.mark_outdated();
        self.draft.take()
    }

    /// The sources as they would be once the draft has settled, if it has a change still to make.
    pub fn sources_with_draft_settled(&self) -> Option<Sources> {
        let draft = self.draft.as_ref()?;
        if draft.is_applied {
            return None;
        }
        let change = draft.change(&self.current).ok()?;
        if change.is_empty() {
            return None;
        }
        change.apply(&self.current.snapshot.sources).ok()
    }

    /// Works out what is unsaved, with the draft as if it had settled. It does nothing unless something has changed.
    pub fn refresh_unsaved(&mut self) {
        if !self.unsaved.is_outdated() {
            return;
        }
        if let Some(draft) = &self.draft
            && let Some(settled) = self.sources_with_draft_settled()
        {
            let typed_in = draft.target.spot().and_then(|spot| self.current.handles.find(spot.definition));
            self.unsaved.refresh_with_draft(&self.session, typed_in, &settled);
        } else {
            self.unsaved.refresh(&self.session);
        }
    }

    pub fn has_unsaved(&self) -> bool {
        self.session.has_unsaved() || (self.draft.is_some() && self.unsaved.file_count > 0)
    }
}
