//! Carries each [`DiskState`] from the watching thread to the UI thread.
//!
//! Which thread runs the rules that cross entries depends on whether there are unsaved edits:
//!
//! - With none, the disk state's snapshot is shown as it is. Its rules run here, on the watching thread.
//! - With some, it is only an input of a merge, and its own rules are not run. The merge makes the snapshot that is
//!   shown, and runs the rules on that. Both happen on the UI thread, in `Session::merge_disk_state`.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use eframe::egui::Context;

use crate::core::workspace::export_thread::SaveFeed;
use crate::core::workspace::watch::{DiskState, Watch};

/// If the thread panics, its last disk state is a folder that cannot be read, with the reason among its issues.
pub(in crate::app) struct FolderWatcher {
    watch: Watch,
    disk_states: Receiver<DiskState>,
    /// Shared with the watching thread. If it lags behind an edit or a save, the rules run when they are first needed.
    has_unsaved_edits: Arc<AtomicBool>,
    /// When the Workshop itself last saved.
    own_save_at: Option<Instant>,
    /// Why the system's events cannot be had, which leaves only the poll.
    pub polling_because: Option<String>,
}

impl FolderWatcher {
    pub(super) fn start(context: &Context, folder: &Path, exports: SaveFeed) -> io::Result<Self> {
        let (sender, disk_states) = mpsc::channel();
        let has_unsaved_edits = Arc::new(AtomicBool::new(false));
        let will_be_merged = has_unsaved_edits.clone();
        let context = context.clone();
        let send_to_ui_thread = move |disk_state: DiskState| {
            if !will_be_merged.load(Ordering::Relaxed) {
                // The next frame then finds the issues ready.
                disk_state.snapshot.check();
            }
            // It does not go by way of a frame, since a window that is minimized may draw none.
            exports.offer(disk_state.snapshot.clone(), disk_state.read_at);
            // The send fails only if the folder has been closed.
            if sender.send(disk_state).is_ok() {
                context.request_repaint();
            }
        };
        let watch = Watch::start(folder, send_to_ui_thread)?;
        Ok(Self { watch, disk_states, has_unsaved_edits, own_save_at: None, polling_because: None })
    }

    /// The latest disk state, if any has come since the last call.
    pub fn take_disk_state(&mut self) -> Option<DiskState> {
        let latest = self.disk_states.try_iter().last()?;
        self.polling_because = latest.polling_because.clone();
        // A disk state from before our own save would take that save back.
        let is_outdated = self.own_save_at.is_some_and(|saved_at| latest.read_at <= saved_at);
        if is_outdated { None } else { Some(latest) }
    }

    /// How far the watching thread has come with the next disk state, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.watch.progress()
    }

    pub(super) fn set_has_unsaved_edits(&self, has_unsaved_edits: bool) {
        self.has_unsaved_edits.store(has_unsaved_edits, Ordering::Relaxed);
    }

    /// Passes over the disk states that have begun to be read by now, and asks for a new one in their place.
    pub(super) fn note_own_save(&mut self) {
        self.own_save_at = Some(Instant::now());
        self.watch.refresh();
    }
}
