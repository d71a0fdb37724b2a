//! The system's word that something in a folder has changed.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::Sender;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

/// What wakes the thread that follows a folder.
pub(super) enum Signal {
    /// The system says that these files may have changed.
    Touched(Vec<PathBuf>),
    /// The system failed to deliver events, so anything may have changed, and a watch may be lost.
    EventsLost,
    Refresh,
    Stop,
}

/// A watch on each subfolder of a catalog folder.
pub(super) struct FolderEvents {
    /// Once the system has refused, it is not asked again.
    watcher: notify::Result<RecommendedWatcher>,
    watched: HashSet<PathBuf>,
    are_watches_in_doubt: bool,
}

impl FolderEvents {
    pub fn sending_to(signals: Sender<Signal>) -> Self {
        let on_event = move |event: notify::Result<Event>| {
            let signal = match event {
                Ok(event) => Signal::Touched(event.paths),
                Err(_) => Signal::EventsLost,
            };
            // This fails only when the folder is no longer followed.
            let _ = signals.send(signal);
        };
        // Access events are left out, or our own reads would wake us.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        Self::new(RecommendedWatcher::new(on_event, config))
    }

    pub fn new(watcher: notify::Result<RecommendedWatcher>) -> Self {
        Self { watcher, watched: HashSet::new(), are_watches_in_doubt: false }
    }

    /// Why no events can be had, if none can.
    pub fn refusal(&self) -> Option<&notify::Error> {
        self.watcher.as_ref().err()
    }

    /// Makes the next [`Self::watch`] renew every watch. A lasting failure then shows as a refusal.
    pub fn doubt_watches(&mut self) {
        self.are_watches_in_doubt = true;
    }

    /// Watches `folders`, and no others.
    pub fn watch(&mut self, folders: &[PathBuf]) {
        let folders: HashSet<_> = folders.iter().cloned().collect();
        if let Err(refusal) = self.move_watches_to(&folders) {
            self.watcher = Err(refusal);
        }
        self.watched = folders;
        self.are_watches_in_doubt = false;
    }

    fn move_watches_to(&mut self, folders: &HashSet<PathBuf>) -> notify::Result<()> {
        let Ok(watcher) = &mut self.watcher else { return Ok(()) };
        for gone in self.watched.difference(folders) {
            // The watch of a folder that was removed has ended already.
            let _ = watcher.unwatch(gone);
        }
        for folder in folders {
            if self.watched.contains(folder) && !self.are_watches_in_doubt {
                continue;
            }
            // A folder that has vanished since it was listed is no failure of the system's.
            if let Err(refusal) = watcher.watch(folder, RecursiveMode::NonRecursive)
                && folder.is_dir()
            {
                return Err(refusal);
            }
        }
        Ok(())
    }
}
