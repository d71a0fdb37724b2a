//! Watches a folder from another thread, and passes its files on each time that their content changes.
//!
//! They go to the function that the watch was started with, which runs on the watching thread. The window and
//! `check --watch` take each as a [`DiskState`], with a snapshot. The language server takes the [`DiskFiles`], and makes
//! a snapshot of its own, in which the editor's text stands in for some of them.

use std::path::{self, Path};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::events::{FolderEvents, Signal};
use super::watch_thread::{DiskFiles, SharedReader, WatchThread};
use crate::core::index::progress::Progress;
use crate::core::snapshot::Snapshot;

/// The folder as it was on disk at one moment.
#[derive(Debug, Clone)]
pub(crate) struct DiskState {
    /// The rules that cross entries have not run on it yet: see [`Snapshot::check`].
    pub snapshot: Arc<Snapshot>,
    /// Why the system's events cannot be had, which leaves only the poll.
    pub polling_because: Option<String>,
    /// When the files began to be read.
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window saves while it watches"))]
    pub read_at: Instant,
}

/// Watching ends when this is dropped.
#[derive(Debug)]
pub(crate) struct Watch {
    signals: Sender<Signal>,
    reader: SharedReader,
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window shows progress"))]
    progress: Arc<Progress>,
}

impl Watch {
    /// Calls `on_disk_state` with the folder as it is now, and again after each change of content.
    pub fn start(root: &Path, on_disk_state: impl FnMut(DiskState) + Send + 'static) -> io::Result<Self> {
        Self::start_with(root, FolderEvents::sending_to, on_disk_state)
    }

    /// The same, but it makes no snapshots.
    pub fn start_reading(root: &Path, on_files: impl FnMut(DiskFiles) + Send + 'static) -> io::Result<Self> {
        Self::spawn(root, FolderEvents::sending_to, Arc::default(), on_files)
    }

    fn start_with(
        root: &Path,
        events: impl FnOnce(Sender<Signal>) -> FolderEvents,
        mut on_disk_state: impl FnMut(DiskState) + Send + 'static,
    ) -> io::Result<Self> {
        let progress = Arc::new(Progress::default());
        let for_thread = progress.clone();
        let mut last: Option<Arc<Snapshot>> = None;
        let on_files = move |DiskFiles { sources, polling_because, read_at }| {
            let snapshot = match last.take() {
                Some(unchanged) if unchanged.sources == sources => unchanged,
                previous => Arc::new(Snapshot::unchecked_with_progress(sources, previous.as_deref(), &for_thread)),
            };
            last = Some(snapshot.clone());
            on_disk_state(DiskState { snapshot, polling_because, read_at });
        };
        Self::spawn(root, events, progress, on_files)
    }

    fn spawn(
        root: &Path,
        events: impl FnOnce(Sender<Signal>) -> FolderEvents,
        progress: Arc<Progress>,
        on_files: impl FnMut(DiskFiles) + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, signals) = mpsc::channel();
        let reader = SharedReader::new(path::absolute(root)?);
        let watch_thread = WatchThread::new(reader.clone(), events(sender.clone()), signals);
        thread::Builder::new().name("watch".to_owned()).spawn(move || watch_thread.run(on_files))?;
        Ok(Self { signals: sender, reader, progress })
    }

    /// Reads the files that have changed on the caller's thread, without waiting to hear of them. `None` if another
    /// program keeps the folder locked for longer than `patience`.
    pub fn read_now(&self, patience: Duration) -> Option<DiskFiles> {
        let files = self.reader.read(&Default::default(), patience);
        // The files may change back before the thread has seen them, and it would then have nothing to tell.
        self.refresh();
        files
    }

    /// Has the files passed on now, even if nothing seems to have changed.
    pub fn refresh(&self) {
        self.signal(Signal::Refresh);
    }

    /// How far the thread has come with the next disk state, from 0 to 1.
    #[cfg(feature = "gui")]
    pub fn progress(&self) -> f32 {
        self.progress.share()
    }

    fn signal(&self, signal: Signal) {
        // This fails only if the thread has ended early, and its last disk state has then said why.
        let _ = self.signals.send(signal);
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.signal(Signal::Stop);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::mpsc::Receiver;

    use super::*;
    use crate::core::index::file_rules::UNREADABLE_FILE;

    fn create_catalogs(root: &Path) {
        fs::create_dir(root).unwrap();
        fs::write(root.join("blocks.ron"), "[]").unwrap();
    }

    fn no_events(_signals: Sender<Signal>) -> FolderEvents {
        FolderEvents::new(Err(notify::Error::generic("no events")))
    }

    fn next_with_errors(count: usize, disk_states: &Receiver<DiskState>) -> DiskState {
        loop {
            let disk_state = disk_states.recv_timeout(Duration::from_secs(60)).unwrap();
            if disk_state.snapshot.error_count() == count {
                return disk_state;
            }
        }
    }

    #[test]
    fn polling_notices_a_folder_that_vanishes_and_returns() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().join("catalogs");
        create_catalogs(&root);
        let (sender, disk_states) = mpsc::channel();
        let _watch = Watch::start_with(&root, no_events, move |disk_state| drop(sender.send(disk_state))).unwrap();
        assert_eq!(next_with_errors(0, &disk_states).polling_because.as_deref(), Some("no events"));

        fs::remove_dir_all(&root).unwrap();
        let vanished = next_with_errors(1, &disk_states).snapshot;
        assert!(*vanished.issues()[0].rule_info() == UNREADABLE_FILE);

        create_catalogs(&root);
        next_with_errors(0, &disk_states);
    }

    #[test]
    fn a_panic_on_the_thread_is_passed_on() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().join("catalogs");
        create_catalogs(&root);
        let (sender, disk_states) = mpsc::channel();
        let on_disk_state = move |disk_state: DiskState| {
            assert!(disk_state.snapshot.is_unread(), "planted");
            sender.send(disk_state).unwrap();
        };
        let _watch = Watch::start(&root, on_disk_state).unwrap();
        let failed = next_with_errors(1, &disk_states).snapshot;
        assert!(failed.issues()[0].message().contains("planted"));
    }
}
