//! What `check --watch` and `export --watch` share: the changes of a folder, and the slow checks of the latest.
//!
//! The watcher and each run of the slow checks have a thread of their own. All send their news down one channel to the
//! main thread, which alone prints.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use super::failure::{Failure, MessageLevel, tell};
use crate::core::cancellation::IsCancelled;
use crate::core::index::issue::Issue;
use crate::core::snapshot::Snapshot;
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::watch::{DiskState, Watch};

pub(super) enum WatchEvent {
    /// The folder as it is at the start, or after a change of content.
    Changed(Arc<Snapshot>),
    /// The folder has not changed since these checks were started.
    SlowChecksEnded { snapshot: Arc<Snapshot>, failures: Vec<Issue> },
}

type SlowCheck = fn(&Snapshot, IsCancelled<'_>) -> Vec<Issue>;

enum News {
    FolderChanged(DiskState),
    /// `failures` holds the panic, if the run ended in one.
    SlowChecksEnded {
        run: Arc<SlowCheckRun>,
        failures: thread::Result<Vec<Issue>>,
    },
}

/// The slow checks of one snapshot, while they run.
struct SlowCheckRun {
    snapshot: Arc<Snapshot>,
    is_cancelled: AtomicBool,
}

impl SlowCheckRun {
    fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

fn send(sender: &Sender<News>, news: News) {
    // Sending fails only once the command has ended, and then no one is left to tell.
    let _ = sender.send(news);
}

pub(super) struct WatchedFolder {
    _watch: Watch,
    sender: Sender<News>,
    inbox: Receiver<News>,
    running: Option<Arc<SlowCheckRun>>,
    has_told_of_polling: bool,
}

impl WatchedFolder {
    /// The folder must be there now. Later it may go and come back.
    pub fn start(folder: &Path) -> Result<Self, Failure> {
        require_catalogs(folder)?;
        let (sender, inbox) = mpsc::channel();
        let for_watcher = sender.clone();
        let on_disk_state = move |disk_state| send(&for_watcher, News::FolderChanged(disk_state));
        let watch = Watch::start(folder, on_disk_state).map_err(Failure::refused)?;
        Ok(Self { _watch: watch, sender, inbox, running: None, has_told_of_polling: false })
    }

    pub fn next_event(&mut self) -> WatchEvent {
        loop {
            if let Some(event) = self.event_within(Duration::MAX) {
                return event;
            }
        }
    }

    /// `None` once there has been no news for as long as `patience`.
    pub fn event_within(&mut self, patience: Duration) -> Option<WatchEvent> {
        loop {
            match self.inbox.recv_timeout(patience).ok()? {
                News::FolderChanged(disk_state) => return Some(self.note_change(disk_state)),
                // It ends the command as it would without `--watch`, so that no one waits for a result that never comes.
                News::SlowChecksEnded { failures: Err(panic), .. } => panic::resume_unwind(panic),
                // The folder has changed since, and the run may have been cut short.
                News::SlowChecksEnded { run, .. } if run.is_cancelled() => {}
                News::SlowChecksEnded { run, failures: Ok(failures) } => {
                    return Some(WatchEvent::SlowChecksEnded { snapshot: run.snapshot.clone(), failures });
                }
            }
        }
    }

    fn note_change(&mut self, disk_state: DiskState) -> WatchEvent {
        if let Some(reason) = &disk_state.polling_because
            && !self.has_told_of_polling
        {
            tell(MessageLevel::Warning, &format!("the system cannot watch the folder ({reason}), so it is polled"));
            self.has_told_of_polling = true;
        }
        if let Some(previous) = self.running.take() {
            previous.cancel();
        }
        WatchEvent::Changed(disk_state.snapshot)
    }

    /// The next change of the folder cancels them.
    pub fn start_slow_checks(&mut self, snapshot: Arc<Snapshot>, check: SlowCheck) -> Result<(), Failure> {
        let run = Arc::new(SlowCheckRun { snapshot, is_cancelled: AtomicBool::new(false) });
        self.running = Some(run.clone());
        let sender = self.sender.clone();
        let started = thread::Builder::new().name("scenarios".to_owned()).spawn(move || {
            let failures = panic::catch_unwind(AssertUnwindSafe(|| check(&run.snapshot, &|| run.is_cancelled())));
            send(&sender, News::SlowChecksEnded { run, failures });
        });
        match started {
            Ok(_) => Ok(()),
            Err(error) => Err(Failure::refused(format!("the scenarios cannot be started: {error}"))),
        }
    }
}
