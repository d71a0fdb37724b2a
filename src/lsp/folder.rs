//! One catalog folder that is being served: its files, their snapshot, and its issues.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::event::{Event, RunNumber};
use super::files::Files;
use super::slow_checks::SlowChecker;
use super::uri::FolderUri;
use crate::core::assist::issues::{carried_over, encoding_issue};
use crate::core::index::issue::{Issue, of_file};
use crate::core::index::sources::Sources;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

pub(super) struct Folder {
    pub files: Files,
    snapshot: Arc<Snapshot>,
    slow_checker: SlowChecker,
    slow_issues: Vec<Issue>,
    /// The quick and the slow ones, sorted by file and position.
    issues: Vec<Issue>,
    news: News,
}

/// What the editor has not been told yet.
#[derive(Default)]
pub(super) struct News {
    pub may_have_other_issues: bool,
    /// Then the masses in other files may have changed too.
    pub has_other_substances: bool,
}

impl Folder {
    pub fn open(root: &Path, uri: FolderUri, events: &Sender<Event>) -> io::Result<Self> {
        Ok(Self {
            files: Files::open(root, uri, events.clone())?,
            snapshot: Arc::new(Snapshot::unchecked(Sources::default(), None)),
            slow_checker: SlowChecker::start(root, events.clone())?,
            slow_issues: Vec::new(),
            issues: Vec::new(),
            news: News::default(),
        })
    }

    /// Brings the snapshot and the quick issues up to date.
    pub fn check(&mut self) {
        if !self.files.may_have_changed {
            return;
        }
        let sources = self.files.sources();
        if sources != self.snapshot.sources {
            self.move_on_to(Arc::new(Snapshot::unchecked(sources, Some(&self.snapshot))));
        }
        self.gather_issues();
        // This comes last, so that a check which fails does not leave the old snapshot to pass for the new.
        self.files.may_have_changed = false;
    }

    fn move_on_to(&mut self, snapshot: Arc<Snapshot>) {
        let will_run = self.slow_checker.ask_for(&snapshot);
        self.slow_issues =
            if will_run { carried_over(&self.slow_issues, &self.snapshot, &snapshot) } else { Vec::new() };
        let old_substances = self.snapshot.definitions(Kind::Substance);
        let new_substances = snapshot.definitions(Kind::Substance);
        self.news.has_other_substances |= !std::ptr::eq(old_substances, new_substances);
        self.snapshot = snapshot;
    }

    pub fn take_slow_issues(&mut self, run: RunNumber, issues: Vec<Issue>) {
        if self.slow_checker.is_waiting_for(run) {
            self.slow_issues = issues;
            self.gather_issues();
        }
    }

    fn gather_issues(&mut self) {
        self.issues = self.snapshot.quick_issues();
        self.issues.extend_from_slice(&self.slow_issues);
        self.issues.extend(
            self.files
                .buffer_paths()
                .filter_map(|path| encoding_issue(path, self.files.disk(), &self.snapshot.sources)),
        );
        self.issues.sort_by(Issue::in_order);
        self.news.may_have_other_issues = true;
    }

    pub fn take_news(&mut self) -> News {
        std::mem::take(&mut self.news)
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub fn issues(&self) -> &[Issue] {
        &self.issues
    }

    pub fn issues_in(&self, path: &str) -> &[Issue] {
        of_file(&self.issues, path)
    }
}
