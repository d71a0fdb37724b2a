//! Keeps several exports in step with what is saved, on a thread of its own.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use super::exporter::{ExportReport, ExportRequest, Exporter, NotExported, RETRY_PAUSE};
use crate::core::snapshot::Snapshot;

/// How one export stands.
#[derive(Debug)]
pub(crate) enum ExportStatus {
    Exporting,
    Exported(ExportReport),
    NotExported(NotExported),
    /// The thread has caught a panic.
    Crashed,
}

enum Message {
    Saved(SavedState),
    Keep(Vec<ExportRequest>),
    Finish,
}

struct SavedState {
    snapshot: Arc<Snapshot>,
    /// When the disk was known to hold it.
    at: Instant,
}

/// Tells an [`ExportThread`] of saves, from any thread.
#[derive(Clone)]
pub(crate) struct SaveFeed(Sender<Message>);

impl SaveFeed {
    /// `snapshot` is what the disk held `at` that moment. It is passed over if a later state is known.
    pub fn offer(&self, snapshot: Arc<Snapshot>, at: Instant) {
        self.send(Message::Saved(SavedState { snapshot, at }));
    }

    fn send(&self, message: Message) {
        // This fails only once the folder has been closed.
        let _ = self.0.send(message);
    }
}

/// Dropping it waits for the exports that are due, so that a save just before quitting still reaches the game.
pub(crate) struct ExportThread {
    pub feed: SaveFeed,
    thread: Option<JoinHandle<()>>,
}

impl ExportThread {
    /// `on_status` is called on the new thread.
    pub fn start(
        catalog_folder: &Path,
        on_status: impl Fn(&ExportRequest, ExportStatus) + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, messages) = mpsc::channel();
        let worker = Worker { catalog_folder: catalog_folder.to_owned(), saved: None, kept: Vec::new() };
        let thread =
            thread::Builder::new().name("export".to_owned()).spawn(move || worker.run(&messages, &on_status))?;
        Ok(Self { feed: SaveFeed(sender), thread: Some(thread) })
    }

    /// From now on, these and no others are kept up to date. A new one is written at once.
    pub fn keep(&self, requests: Vec<ExportRequest>) {
        self.feed.send(Message::Keep(requests));
    }
}

impl Drop for ExportThread {
    fn drop(&mut self) {
        self.feed.send(Message::Finish);
        if let Some(thread) = self.thread.take() {
            // A panic in an export has been caught and told of already.
            let _ = thread.join();
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Due {
    Nothing,
    FirstTry,
    AnotherTry,
}

struct KeptExport {
    exporter: Exporter,
    due: Due,
}

type OnStatus = dyn Fn(&ExportRequest, ExportStatus);

struct Worker {
    catalog_folder: PathBuf,
    saved: Option<SavedState>,
    kept: Vec<KeptExport>,
}

impl Worker {
    fn run(mut self, messages: &Receiver<Message>, on_status: &OnStatus) {
        let mut is_finishing = false;
        while !is_finishing {
            let first = self.wait(messages);
            // Of the saves that came during the last export, only the latest is exported.
            for message in first.into_iter().chain(messages.try_iter()) {
                match message {
                    Message::Saved(state) => self.note_save(state),
                    Message::Keep(requests) => self.keep(requests),
                    Message::Finish => is_finishing = true,
                }
            }
            if let Some(saved) = &self.saved {
                for kept in &mut self.kept {
                    kept.export_if_due(&saved.snapshot, on_status);
                }
            }
        }
    }

    /// `None` when it is time for another try.
    fn wait(&self, messages: &Receiver<Message>) -> Option<Message> {
        if self.kept.iter().all(|kept| kept.due != Due::AnotherTry) {
            return Some(messages.recv().unwrap_or(Message::Finish));
        }
        match messages.recv_timeout(RETRY_PAUSE) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Message::Finish),
        }
    }

    fn note_save(&mut self, state: SavedState) {
        if self.saved.as_ref().is_some_and(|known| known.at > state.at) {
            return;
        }
        // The window's own save comes twice: from the window, and from the watcher.
        let is_news = self.saved.as_ref().is_none_or(|known| known.snapshot.sources != state.snapshot.sources);
        if is_news {
            for kept in &mut self.kept {
                kept.due = Due::FirstTry;
            }
        }
        self.saved = Some(state);
    }

    fn keep(&mut self, requests: Vec<ExportRequest>) {
        self.kept.clear();
        for request in requests {
            let exporter = Exporter::new(request, Some(&self.catalog_folder));
            self.kept.push(KeptExport { exporter, due: Due::FirstTry });
        }
    }
}

impl KeptExport {
    fn export_if_due(&mut self, snapshot: &Snapshot, on_status: &OnStatus) {
        match self.due {
            Due::Nothing => return,
            Due::FirstTry => on_status(&self.exporter.request, ExportStatus::Exporting),
            // The failure stays on show meanwhile.
            Due::AnotherTry => {}
        }
        let status = match panic::catch_unwind(AssertUnwindSafe(|| self.exporter.bring_up_to_date(snapshot))) {
            Ok(Ok(report)) => ExportStatus::Exported(report),
            Ok(Err(reason)) => ExportStatus::NotExported(reason),
            Err(_) => ExportStatus::Crashed,
        };
        self.due = match &status {
            ExportStatus::NotExported(reason) if reason.may_pass() => Due::AnotherTry,
            _ => Due::Nothing,
        };
        on_status(&self.exporter.request, status);
    }
}
