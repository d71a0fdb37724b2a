//! The folder that is open, and its latest snapshot.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use eframe::egui::Context;

use super::images::ImageCache;
use super::kit::Job;
use crate::core::catalog::issue::Issue;
use crate::core::catalog::kind::Kind;
use crate::core::catalog::shelf::DefinitionRef;
use crate::core::catalog::snapshot::Snapshot;
use crate::core::catalog::sources::Sources;
use crate::core::edit::session::Session;
use crate::core::matter::grade_field::GradeField;
use crate::core::workspace::journal::{Journal, LeftBehind, left_behind};
use crate::core::workspace::save::{SaveError, save};
use crate::core::workspace::starter;
use crate::core::workspace::watch::{Update, Watch};

/// A snapshot with a number that no other has, for caches to be keyed by.
#[derive(Clone)]
pub(super) struct Revision {
    pub number: u64,
    pub snapshot: Arc<Snapshot>,
}

impl Revision {
    fn new(snapshot: Arc<Snapshot>) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self { number: NEXT.fetch_add(1, Ordering::Relaxed), snapshot }
    }
}

/// The latest revision in which each catalog, and the substances that it reads, had no errors.
#[derive(Default)]
pub(super) struct LastGood {
    revisions: [Option<Revision>; Kind::ALL.len()],
    /// The revision with good blocks before the latest, for showing what a change did.
    pub earlier_blocks: Option<Revision>,
    pub grade_field: Option<GradeField>,
}

impl LastGood {
    fn note(&mut self, revision: &Revision) {
        for kind in Kind::ALL.into_iter().filter(|&kind| revision.snapshot.is_clean(&[kind, Kind::Substance])) {
            let earlier = self.revisions[kind as usize].replace(revision.clone());
            if kind == Kind::Block
                && earlier.as_ref().is_some_and(|earlier| earlier.snapshot.sources != revision.snapshot.sources)
            {
                self.earlier_blocks = earlier;
            }
        }
        self.grade_field = revision.snapshot.grade_field().ok().or(self.grade_field);
    }

    pub fn get(&self, kind: Kind) -> Option<&Revision> {
        self.revisions[kind as usize].as_ref()
    }
}

pub(super) struct Project {
    /// `None` for the built-in starter.
    pub folder: Option<PathBuf>,
    /// Change it through [`Self::edit`], which keeps the rest in step.
    pub session: Session,
    /// The session's snapshot, with the scenarios' failures once they are known.
    pub current: Revision,
    /// The session's snapshot when it was last looked at.
    analysed: Revision,
    scenarios: Job<u64, Vec<Issue>>,
    pub awaits_scenarios: bool,
    context: Context,
    pub last_good: LastGood,
    pub edited: HashSet<DefinitionRef>,
    pub images: ImageCache,
    pub is_loading: bool,
    pub polling_because: Option<String>,
    pub has_new_conflict: bool,
    pub left_behind: Option<LeftBehind>,
    watch: Option<(Watch, Receiver<Update>)>,
    journal: Option<Journal>,
    has_told_of_journal: bool,
    saved_at: Option<Instant>,
}

impl Project {
    fn new(
        context: &Context,
        folder: Option<PathBuf>,
        watch: Option<(Watch, Receiver<Update>)>,
        journals: Option<&Path>,
    ) -> Self {
        let empty = Arc::new(Snapshot::new(Sources::default(), None));
        Self {
            session: Session::new(empty.clone()),
            current: Revision::new(empty.clone()),
            analysed: Revision::new(empty),
            scenarios: Job::default(),
            awaits_scenarios: false,
            context: context.clone(),
            last_good: LastGood::default(),
            edited: HashSet::new(),
            images: ImageCache::new(context, folder.clone()),
            is_loading: true,
            polling_because: None,
            has_new_conflict: false,
            left_behind: journals.and_then(|store| left_behind(store, folder.as_deref())),
            watch,
            journal: journals.map(|store| Journal::new(store, folder.as_deref())),
            has_told_of_journal: false,
            saved_at: None,
            folder,
        }
    }

    pub fn starter(context: &Context, journals: Option<&Path>) -> Self {
        let mut project = Self::new(context, None, None, journals);
        project.take_disk(&Arc::new(Snapshot::new(starter::sources(), None)));
        project
    }

    pub fn open(context: &Context, folder: PathBuf, journals: Option<&Path>) -> std::io::Result<Self> {
        let ((sender, updates), waker) = (mpsc::channel(), context.clone());
        let watch = Watch::start(&folder, move |update| {
            let _ = sender.send(update);
            waker.request_repaint();
        })?;
        Ok(Self::new(context, Some(folder), Some((watch, updates)), journals))
    }

    /// Takes in what other threads have finished.
    pub fn receive(&mut self) {
        self.images.receive();
        while let Some(update) = self.watch.as_ref().and_then(|(_, updates)| updates.try_recv().ok()) {
            self.polling_because = update.polling_because;
            // A reading from before our own save would take that save back.
            if Some(update.read_at) > self.saved_at {
                self.take_disk(&update.snapshot);
            }
        }
        if self.awaits_scenarios {
            self.follow_scenarios();
        }
    }

    pub fn progress(&self) -> f32 {
        self.watch.as_ref().map_or(1.0, |(watch, _)| watch.progress())
    }

    fn follow_scenarios(&mut self) {
        let snapshot = self.analysed.snapshot.clone();
        let failures = self
            .scenarios
            .get(&self.context, self.analysed.number, move |_, is_stale| snapshot.run_scenarios(is_stale))
            .cloned();
        self.awaits_scenarios = self.scenarios.is_running();
        if let Some(failures) = failures.filter(|failures| !failures.is_empty() && !self.awaits_scenarios) {
            self.current = Revision::new(Arc::new(self.analysed.snapshot.with_failures(failures)));
            self.last_good.note(&self.current);
        }
    }

    fn take_disk(&mut self, disk: &Arc<Snapshot>) {
        self.edit(|session| session.take_disk(disk));
        (self.is_loading, self.has_new_conflict) = (false, self.session.has_conflict());
    }

    pub fn edit<T>(&mut self, work: impl FnOnce(&mut Session) -> T) -> T {
        let outcome = work(&mut self.session);
        if !Arc::ptr_eq(self.session.snapshot(), &self.analysed.snapshot) {
            self.analysed = Revision::new(self.session.snapshot().clone());
            (self.current, self.awaits_scenarios) =
                (self.analysed.clone(), self.analysed.snapshot.count(Kind::Scenario) > 0);
            self.last_good.note(&self.current);
        }
        self.edited = self.session.edited();
        self.journal.iter().for_each(|journal| journal.keep(self.session.unsaved()));
        outcome
    }

    pub fn save(&mut self) -> Result<(), SaveError> {
        let saved = self.folder.as_ref().map_or(Ok(()), |folder| save(folder, &self.session.unsaved()));
        if saved.is_ok() {
            self.saved_at = Some(Instant::now());
            self.edit(Session::mark_saved);
        }
        self.watch.iter().for_each(|(watch, _)| watch.refresh());
        saved
    }

    /// Empties the journal, for work that the user has chosen to give up.
    pub fn forget_unsaved(&mut self) {
        self.journal.take().inspect(|journal| journal.keep(Vec::new()));
    }

    pub fn new_journal_failure(&mut self) -> Option<String> {
        self.journal.as_ref()?.failure().filter(|_| !std::mem::replace(&mut self.has_told_of_journal, true))
    }
}
