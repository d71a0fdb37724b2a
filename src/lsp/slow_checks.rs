//! Runs progression and the scenarios of one folder on another thread, whenever the typing pauses.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::event::{self, Event, RunNumber};
use crate::core::index::issue::Issue;
use crate::core::lab::slow_checks::{has_slow_checks, run_slow_checks};
use crate::core::snapshot::Snapshot;

/// The silence after which the typing is taken to have paused.
const PAUSE: Duration = Duration::from_millis(200);
const NO_RUN: u64 = 0;

static NEXT_RUN: AtomicU64 = AtomicU64::new(NO_RUN + 1);

/// The thread ends when this is dropped.
pub(super) struct SlowChecker {
    runs: Sender<Run>,
    /// The number of the one run whose result is still of use.
    wanted: Arc<AtomicU64>,
}

struct Run {
    number: RunNumber,
    /// A run that waits its turn keeps no outdated text in memory.
    snapshot: Weak<Snapshot>,
}

impl SlowChecker {
    pub fn start(folder: &Path, events: Sender<Event>) -> io::Result<Self> {
        let (runs, inbox) = mpsc::channel();
        let wanted = Arc::new(AtomicU64::new(NO_RUN));
        let pool = ThreadPoolBuilder::new().num_threads(1).build().map_err(io::Error::other)?;
        let worker = Worker { folder: folder.to_owned(), events, wanted: wanted.clone(), pool };
        thread::Builder::new().name("slow checks".to_owned()).spawn(move || worker.run_each(&inbox))?;
        Ok(Self { runs, wanted })
    }

    /// Cancels any run that is under way. It says whether this snapshot has anything to run.
    pub fn ask_for(&self, snapshot: &Arc<Snapshot>) -> bool {
        let number = NEXT_RUN.fetch_add(1, Ordering::Relaxed);
        self.wanted.store(number, Ordering::Relaxed);
        let has_any = has_slow_checks(snapshot) || snapshot.settings.asks_for_progression;
        has_any && self.runs.send(Run { number: RunNumber(number), snapshot: Arc::downgrade(snapshot) }).is_ok()
    }

    pub fn is_waiting_for(&self, run: RunNumber) -> bool {
        self.wanted.load(Ordering::Relaxed) == run.0
    }
}

impl Drop for SlowChecker {
    fn drop(&mut self) {
        self.wanted.store(NO_RUN, Ordering::Relaxed);
    }
}

struct Worker {
    folder: PathBuf,
    events: Sender<Event>,
    wanted: Arc<AtomicU64>,
    /// In the pool that all else shares, the next keystroke's check would have to queue behind this work.
    pool: ThreadPool,
}

impl Worker {
    fn run_each(self, inbox: &Receiver<Run>) {
        while let Ok(mut run) = inbox.recv() {
            while let Ok(later) = inbox.recv_timeout(PAUSE) {
                run = later;
            }
            let Some(snapshot) = run.snapshot.upgrade() else { continue };
            let folder = self.folder.clone();
            let event = match panic::catch_unwind(AssertUnwindSafe(|| self.issues_of(&snapshot, run.number))) {
                Ok(issues) => Event::SlowChecksEnded { folder, run: run.number, issues },
                Err(_) => Event::SlowChecksFailed { folder },
            };
            event::send(&self.events, event);
        }
    }

    fn issues_of(&self, snapshot: &Snapshot, run: RunNumber) -> Vec<Issue> {
        let is_cancelled = || self.wanted.load(Ordering::Relaxed) != run.0;
        self.pool.install(|| [snapshot.issues_of_reach(), &run_slow_checks(snapshot, &is_cancelled)].concat())
    }
}
