//! One catalog folder that is being served: its files on disk, the buffers that stand in for them, and their issues.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use lsp_types::Uri;

use super::buffer::Buffer;
use super::error::RequestError;
use super::event::{self, Event, RunNumber};
use super::slow_checks::SlowChecker;
use super::uri::FolderUri;
use crate::core::assist::issues::{carried_over, encoding_issue};
use crate::core::index::file_rules::check_encoding;
use crate::core::index::issue::Issue;
use crate::core::index::sources::Sources;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::workspace::watch::Watch;
use crate::core::workspace::watch_thread::DiskFiles;

/// How long the whole server waits for another program's save to end.
const PATIENCE_AT_START: Duration = Duration::from_secs(10);
const PATIENCE_WHILE_TYPING: Duration = Duration::from_millis(500);

pub(super) struct Folder {
    uri: FolderUri,
    watch: Watch,
    disk: Sources,
    disk_read_at: Instant,
    /// By their paths in the folder.
    buffers: BTreeMap<Arc<str>, Buffer>,
    /// Whether the disk or a buffer may have changed since the snapshot was made.
    is_stale: bool,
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
        let folder = root.to_owned();
        let for_watch = events.clone();
        let on_files = move |files| event::send(&for_watch, Event::DiskChanged { folder: folder.clone(), files });
        let mut opened = Self {
            uri,
            disk: Sources::default(),
            disk_read_at: Instant::now(),
            watch: Watch::start_reading(root, on_files)?,
            buffers: BTreeMap::new(),
            is_stale: true,
            snapshot: Arc::new(Snapshot::unchecked(Sources::default(), None)),
            slow_checker: SlowChecker::start(root, events.clone())?,
            slow_issues: Vec::new(),
            issues: Vec::new(),
            news: News::default(),
        };
        // If the folder stays locked, its watcher says so.
        if let Some(files) = opened.watch.read_now(PATIENCE_AT_START) {
            opened.take_disk_files(files);
        }
        Ok(opened)
    }

    /// For when the watcher's next word would come too late.
    pub fn read_disk(&mut self) -> Result<(), RequestError> {
        let files = self.watch.read_now(PATIENCE_WHILE_TYPING).ok_or(RequestError::Busy)?;
        self.take_disk_files(files);
        Ok(())
    }

    pub fn take_disk_files(&mut self, files: DiskFiles) {
        if files.read_at < self.disk_read_at {
            return;
        }
        self.disk_read_at = files.read_at;
        if files.sources != self.disk {
            self.disk = files.sources;
            self.is_stale = true;
        }
    }

    pub fn buffer(&self, path: &str) -> Option<&Buffer> {
        self.buffers.get(path)
    }

    pub fn buffer_paths(&self) -> impl Iterator<Item = &Arc<str>> {
        self.buffers.keys()
    }

    pub fn buffers_mut(&mut self) -> impl Iterator<Item = &mut Buffer> {
        self.buffers.values_mut()
    }

    pub fn put_buffer(&mut self, path: Arc<str>, buffer: Buffer) {
        self.buffers.insert(path, buffer);
        self.is_stale = true;
    }

    pub fn take_buffer(&mut self, path: &str) -> Option<Buffer> {
        self.is_stale = true;
        self.buffers.remove(path)
    }

    pub fn uri_of(&self, path: &str) -> Uri {
        match self.buffer(path) {
            Some(buffer) => buffer.uri.clone(),
            None => self.uri.join(path),
        }
    }

    /// Brings the snapshot and the quick issues up to date.
    pub fn check(&mut self) {
        if !self.is_stale {
            return;
        }
        let mut sources = self.disk.clone();
        sources.texts.extend(self.buffers.iter().map(|(path, buffer)| (path.clone(), buffer.content())));
        if sources != self.snapshot.sources {
            let snapshot = Arc::new(Snapshot::unchecked(sources, Some(&self.snapshot)));
            let will_run = self.slow_checker.ask_for(&snapshot);
            self.slow_issues =
                if will_run { carried_over(&self.slow_issues, &self.snapshot, &snapshot) } else { vec![] };
            let old_substances = self.snapshot.definitions(Kind::Substance);
            let new_substances = snapshot.definitions(Kind::Substance);
            self.news.has_other_substances |= !std::ptr::eq(old_substances, new_substances);
            self.snapshot = snapshot;
        }
        self.gather_issues();
        // This comes last, so that a check which fails does not leave the old snapshot to pass for the new.
        self.is_stale = false;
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
        self.issues
            .extend(self.buffers.keys().filter_map(|path| encoding_issue(path, &self.disk, &self.snapshot.sources)));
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
        let first = self.issues.partition_point(|issue| issue.file() < path);
        let end = self.issues.partition_point(|issue| issue.file() <= path);
        &self.issues[first..end]
    }

    /// Whether the file on disk is in an encoding that an editor may guess wrongly.
    pub fn is_stored_badly(&self, path: &str) -> bool {
        self.disk.texts.get(path).and_then(check_encoding).is_some()
    }
}
