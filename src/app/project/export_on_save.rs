//! The exports that follow each save of the open folder, and how each stands.

use std::io;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use eframe::egui::Context;

use crate::app::stored_exports::KnownFolder;
use crate::core::workspace::export_thread::{ExportStatus, ExportThread, SaveFeed};
use crate::core::workspace::exporter::{ExportRequest, NotExported};

pub(in crate::app) struct ExportOnSave {
    pub folder: KnownFolder,
    kept: Vec<KeptExport>,
    thread: ExportThread,
    news: Receiver<(ExportRequest, ExportStatus)>,
    /// Whether a failure has been told of, and its end not yet.
    awaits_recovery: bool,
}

/// A change for the worse or the better, which deserves a notice.
pub(in crate::app) enum Turn {
    Failed { reason: String },
    Recovered,
}

pub(in crate::app) struct KeptExport {
    pub request: ExportRequest,
    pub status: ExportStatus,
}

impl KeptExport {
    /// Why it has failed. Errors in the catalogs are no failure: they only hold it back.
    pub fn failure(&self) -> Option<String> {
        match &self.status {
            ExportStatus::Exporting | ExportStatus::Exported(_) | ExportStatus::Altered(_) => None,
            ExportStatus::NotExported(NotExported::Blocked(_)) => None,
            ExportStatus::NotExported(reason) => Some(reason.to_string()),
            ExportStatus::Crashed => Some("it has stopped, because of a fault in the Workshop".to_owned()),
        }
    }
}

impl ExportOnSave {
    pub(super) fn start(context: &Context, folder: &Path) -> io::Result<Self> {
        let (sender, news) = mpsc::channel();
        let context = context.clone();
        let send_to_ui_thread = move |request: &ExportRequest, status| {
            // The send fails only if the folder has been closed.
            if sender.send((request.clone(), status)).is_ok() {
                context.request_repaint();
            }
        };
        Ok(Self {
            folder: KnownFolder::at(folder),
            kept: Vec::new(),
            thread: ExportThread::start(folder, send_to_ui_thread)?,
            news,
            awaits_recovery: false,
        })
    }

    pub(super) fn feed(&self) -> &SaveFeed {
        &self.thread.feed
    }

    pub fn kept(&self) -> &[KeptExport] {
        &self.kept
    }

    /// From now on, these and no others follow the saves.
    pub fn keep(&mut self, requests: Vec<ExportRequest>) {
        // An export that was stopped has not recovered.
        self.awaits_recovery &= self.kept.iter().all(|kept| requests.contains(&kept.request));
        self.thread.keep(requests.clone());
        self.kept =
            requests.into_iter().map(|request| KeptExport { request, status: ExportStatus::Exporting }).collect();
    }

    /// Takes in the thread's news.
    pub fn receive(&mut self) -> Option<Turn> {
        let mut turn = None;
        for (request, status) in self.news.try_iter() {
            let Some(kept) = self.kept.iter_mut().find(|kept| kept.request == request) else { continue };
            let had_failed = kept.failure().is_some();
            kept.status = status;
            if !had_failed && let Some(reason) = kept.failure() {
                self.awaits_recovery = true;
                turn = Some(Turn::Failed { reason });
            }
        }
        if self.awaits_recovery && self.kept.iter().all(|kept| matches!(kept.status, ExportStatus::Exported(_))) {
            self.awaits_recovery = false;
            return Some(Turn::Recovered);
        }
        turn
    }
}
