//! The thread that follows a folder.
//!
//! Events are only hints. After each, and on a slow poll that catches what events miss, the folder is listed again
//! and its content compared. [`WatchThread::watch_until_stopped`] is the loop.

use std::any::Any;
use std::collections::HashSet;
use std::convert::Infallible;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::events::{FolderEvents, Signal};
use super::folder::{FolderError, FolderReader};
use super::lock::{FolderLock, PATIENCE};
use crate::core::index::sources::Sources;

/// The silence after which a save is taken to be complete.
const QUIET: Duration = Duration::from_millis(50);
/// The longest that a stream of events can put off reading the folder.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const SHORTEST_POLL: Duration = Duration::from_secs(1);
const LONGEST_POLL: Duration = Duration::from_secs(10);
/// The pause between polls is this many times as long as one read took, so a slow folder is polled less often.
const PAUSE_PER_READ: u32 = 10;

/// A folder's files as they were on disk at one moment.
#[derive(Debug, Clone)]
pub(crate) struct DiskFiles {
    pub sources: Sources,
    /// Why the system's events cannot be had, which leaves only the poll.
    pub polling_because: Option<String>,
    /// When they began to be read.
    pub read_at: Instant,
}

/// The thread shares its reader with its owner, so that a file is read and kept only once.
#[derive(Debug, Clone)]
pub(super) struct SharedReader {
    root: PathBuf,
    reader: Arc<Mutex<FolderReader>>,
}

impl SharedReader {
    pub fn new(root: PathBuf) -> Self {
        Self { reader: Arc::new(Mutex::new(FolderReader::new(&root))), root }
    }

    fn lock(&self) -> MutexGuard<'_, FolderReader> {
        self.reader.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` if another program keeps the folder locked, which is no change to it.
    pub fn read(&self, touched: &HashSet<PathBuf>, patience: Duration) -> Option<DiskFiles> {
        // The folder's lock comes first, so that no one waits for the reader while it waits for that.
        let folder_lock = FolderLock::take(&self.root, patience).ok()?;
        let mut reader = self.lock();
        let read_at = Instant::now();
        let sources = reader.read_and_unlock(touched, folder_lock).unwrap_or_else(Sources::unreadable);
        Some(DiskFiles { sources, polling_because: None, read_at })
    }
}

/// The watch was dropped.
struct Stopped;

#[derive(PartialEq, Eq)]
enum Wakening {
    Signal,
    Timeout,
}

pub(super) struct WatchThread {
    reader: SharedReader,
    events: FolderEvents,
    signals: Receiver<Signal>,
    /// The files that events have named since the folder was last read.
    touched: HashSet<PathBuf>,
    is_refresh_owed: bool,
    /// The latest files, also if they were not passed on because nothing had changed.
    last: Option<DiskFiles>,
}

impl WatchThread {
    pub fn new(reader: SharedReader, events: FolderEvents, signals: Receiver<Signal>) -> Self {
        Self { reader, events, signals, touched: HashSet::new(), is_refresh_owed: false, last: None }
    }

    /// A panic is passed on as a folder that cannot be read. Otherwise the last files would pass for the present.
    pub fn run(mut self, mut on_files: impl FnMut(DiskFiles)) {
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| self.watch_until_stopped(&mut on_files)));
        if let Err(panic) = outcome {
            let sources = Sources::unreadable(WatchFailed::by(panic.as_ref()));
            on_files(DiskFiles { sources, polling_because: None, read_at: Instant::now() });
        }
    }

    fn watch_until_stopped(&mut self, on_files: &mut impl FnMut(DiskFiles)) -> Result<Infallible, Stopped> {
        loop {
            let is_refresh = mem::take(&mut self.is_refresh_owed);
            let first_files = self.read();
            let read_time = first_files.read_at.elapsed();
            let mut files = self.read_until_steady(first_files)?;

            let has_other_content = self.last.as_ref().is_none_or(|last| last.sources != files.sources);
            if has_other_content {
                // A folder may have been replaced by another of the same name.
                self.events.doubt_watches();
            }
            // This comes first, so that a save is noticed even while a large snapshot is made.
            self.events.watch(self.reader.lock().folders());
            files.polling_because = self.events.refusal().map(ToString::to_string);

            let has_other_manner = self.last.as_ref().is_some_and(|last| last.polling_because != files.polling_because);
            if is_refresh || has_other_content || has_other_manner {
                on_files(files.clone());
            }
            self.last = Some(files);

            let pause = (read_time * PAUSE_PER_READ).clamp(SHORTEST_POLL, LONGEST_POLL);
            if self.is_refresh_owed || self.wait(pause)? == Wakening::Signal {
                self.wait_for_quiet()?;
            }
        }
    }

    fn read(&mut self) -> DiskFiles {
        let read_at = Instant::now();
        if let Some(files) = self.reader.read(&self.touched, PATIENCE) {
            self.touched.clear();
            return files;
        }
        let sources = match &self.last {
            Some(last) => last.sources.clone(),
            None => Sources::unreadable(FolderError::Busy(self.reader.root.clone())),
        };
        DiskFiles { sources, polling_because: None, read_at }
    }

    /// A file that is still being written reads as cut short, so a change counts once two reads in a row agree.
    fn read_until_steady(&mut self, mut files: DiskFiles) -> Result<DiskFiles, Stopped> {
        while self.has_changed_to(&files.sources) && files.read_at.elapsed() < LONGEST_WAIT {
            let again = self.read();
            if again.sources == files.sources {
                files.read_at = again.read_at;
                break;
            }
            self.wait_for_quiet()?;
            files.sources = self.read().sources;
        }
        Ok(files)
    }

    fn has_changed_to(&self, sources: &Sources) -> bool {
        self.last.as_ref().is_some_and(|last| last.sources != *sources)
    }

    fn wait(&mut self, timeout: Duration) -> Result<Wakening, Stopped> {
        match self.signals.recv_timeout(timeout) {
            Ok(Signal::Touched(paths)) => self.touched.extend(paths),
            Ok(Signal::EventsLost) => self.events.doubt_watches(),
            Ok(Signal::Refresh) => self.is_refresh_owed = true,
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return Err(Stopped),
            Err(RecvTimeoutError::Timeout) => return Ok(Wakening::Timeout),
        }
        Ok(Wakening::Signal)
    }

    fn wait_for_quiet(&mut self) -> Result<(), Stopped> {
        let start = Instant::now();
        loop {
            if self.wait(QUIET)? == Wakening::Timeout || start.elapsed() >= LONGEST_WAIT {
                return Ok(());
            }
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the folder is no longer watched, because of a fault in the Workshop: {panic_message}")]
struct WatchFailed {
    panic_message: String,
}

impl WatchFailed {
    fn by(panic: &(dyn Any + Send)) -> Self {
        let literal = panic.downcast_ref::<&str>().copied();
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        Self { panic_message: literal.or(formatted).unwrap_or("its cause is unknown").to_owned() }
    }
}
