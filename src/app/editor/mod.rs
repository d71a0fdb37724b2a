//! Opens a file at a line in the user's own editor, and watches from another thread whether that fails.

mod error;
mod known;
mod launch;
mod search_path;
#[cfg(all(test, unix))]
mod tests;
#[cfg(all(test, windows))]
mod windows_tests;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use eframe::egui::Context;

use self::error::EditorError;
use self::launch::EditorSettings;
use crate::core::text::document::Position;

/// The editors that have been started. Any number may be running.
pub(super) struct Editors {
    report: Sender<EditorError>,
    failures: Receiver<EditorError>,
}

impl Editors {
    pub fn new() -> Self {
        let (report, failures) = mpsc::channel();
        Self { report, failures }
    }

    /// Runs the `preferred` command. Without one it takes `VISUAL`, `EDITOR`, a known editor or the system's default.
    pub fn open(&self, context: &Context, preferred: &str, file: PathBuf, position: Position) {
        let settings = EditorSettings::of_this_process(preferred);
        let report = self.report.clone();
        let context = context.clone();
        let watch = move || {
            // The send fails only if the window has closed.
            if let Err(error) = edit(&settings, &file, position)
                && report.send(error).is_ok()
            {
                context.request_repaint();
            }
        };
        if let Err(error) = thread::Builder::new().name("editor".to_owned()).spawn(watch) {
            // The receiver is in `self`, so this cannot fail.
            let _ = self.report.send(EditorError::NoThread(error));
        }
    }

    /// The next failure that the user has not been told of.
    pub fn take_failure(&self) -> Option<EditorError> {
        self.failures.try_recv().ok()
    }
}

fn edit(settings: &EditorSettings, file: &Path, position: Position) -> Result<(), EditorError> {
    match settings.choose(file, position)? {
        Some(launch) => launch.run(),
        None => open::that(file).map_err(EditorError::NoEditor),
    }
}
