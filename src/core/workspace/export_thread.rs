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
    /// Another program has since changed or removed this file of the export. It is not written again before the next
    /// save, since two games that export to one path would otherwise take turns for ever.
    Altered(PathBuf),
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

enum Due {
    Nothing,
    FirstTry,
    AnotherTry,
    /// A look at whether the files of the last export are still as they were left.
    Look {
        report: ExportReport,
        altered: Option<PathBuf>,
    },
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
                    kept.do_what_is_due(&saved.snapshot, on_status);
                }
            }
        }
    }

    /// `None` when it is time for another try or another look.
    fn wait(&self, messages: &Receiver<Message>) -> Option<Message> {
        if self.kept.is_empty() {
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
    fn do_what_is_due(&mut self, snapshot: &Snapshot, on_status: &OnStatus) {
        let news = match &mut self.due {
            Due::Nothing => None,
            Due::FirstTry => {
                on_status(&self.exporter.request, ExportStatus::Exporting);
                Some(self.export(snapshot))
            }
            // The failure stays on show meanwhile.
            Due::AnotherTry => Some(self.export(snapshot)),
            Due::Look { report, altered } => look_again(report, altered),
        };
        if let Some(status) = news {
            on_status(&self.exporter.request, status);
        }
    }

    fn export(&mut self, snapshot: &Snapshot) -> ExportStatus {
        let status = match panic::catch_unwind(AssertUnwindSafe(|| self.exporter.bring_up_to_date(snapshot))) {
            Ok(Ok(report)) => ExportStatus::Exported(report),
            Ok(Err(reason)) => ExportStatus::NotExported(reason),
            Err(_) => ExportStatus::Crashed,
        };
        self.due = match &status {
            ExportStatus::Exported(report) => Due::Look { report: report.clone(), altered: None },
            ExportStatus::NotExported(reason) if reason.may_pass() => Due::AnotherTry,
            _ => Due::Nothing,
        };
        status
    }
}

/// Gives the export's status, if it is another than at the last look. `altered` is what that look found.
fn look_again(report: &mut ExportReport, altered: &mut Option<PathBuf>) -> Option<ExportStatus> {
    let found = report.files.iter_mut().find_map(|file| file.is_altered().then(|| file.path.clone()));
    if found == *altered {
        return None;
    }
    altered.clone_from(&found);
    Some(match found {
        Some(path) => ExportStatus::Altered(path),
        None => ExportStatus::Exported(report.clone()),
    })
}
