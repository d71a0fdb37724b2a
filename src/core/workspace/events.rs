//! The system's word that something in a folder has changed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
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

/// On Windows a watch keeps its folder open, and no folder above an open one can be renamed. So there one watch covers
/// a whole tree. Elsewhere each folder has its own, which leaves out the hidden ones, such as `.git`.
const DEPTH: RecursiveMode = if cfg!(windows) { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };

/// The watches that cover a catalog folder and its subfolders.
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

    /// Covers `folders`, and ends the watches that they do not need.
    pub fn watch(&mut self, folders: &[PathBuf]) {
        let folders = needing_a_watch(folders, DEPTH);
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
            if let Err(refusal) = watcher.watch(folder, DEPTH)
                && folder.is_dir()
            {
                return Err(refusal);
            }
        }
        Ok(())
    }
}

fn needing_a_watch(folders: &[PathBuf], depth: RecursiveMode) -> HashSet<PathBuf> {
    let all: HashSet<_> = folders.iter().cloned().collect();
    if depth == RecursiveMode::NonRecursive {
        return all;
    }
    // The watch of a tree does not reach through a link or a junction.
    let is_covered = |folder: &Path| folder.parent().is_some_and(|parent| all.contains(parent)) && !folder.is_symlink();
    folders.iter().filter(|folder| !is_covered(folder)).cloned().collect()
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    /// The root, `blocks` and `blocks/ores`.
    fn nested_folders(root: &Path) -> [PathBuf; 3] {
        let blocks = root.join("blocks");
        let ores = blocks.join("ores");
        fs::create_dir_all(&ores).unwrap();
        [root.to_owned(), blocks, ores]
    }

    #[test]
    fn the_watch_of_a_tree_leaves_its_subfolders_unopened() {
        let scratch = tempfile::tempdir().unwrap();
        let folders = nested_folders(scratch.path());
        assert_eq!(needing_a_watch(&folders, RecursiveMode::Recursive), HashSet::from([scratch.path().to_owned()]));
        assert_eq!(needing_a_watch(&folders, RecursiveMode::NonRecursive), HashSet::from(folders));
    }

    #[test]
    #[cfg(unix)]
    fn a_linked_folder_has_a_watch_of_its_own() {
        let scratch = tempfile::tempdir().unwrap();
        let elsewhere = tempfile::tempdir().unwrap();
        let link = scratch.path().join("items");
        std::os::unix::fs::symlink(elsewhere.path(), &link).unwrap();
        let folders = [scratch.path().to_owned(), link];
        assert_eq!(needing_a_watch(&folders, RecursiveMode::Recursive), HashSet::from(folders));
    }

    #[test]
    fn a_file_in_a_subfolder_is_heard_of_and_the_folder_above_can_be_renamed() {
        let scratch = tempfile::tempdir().unwrap();
        let folders = nested_folders(scratch.path());
        let (sender, signals) = mpsc::channel();
        let mut events = FolderEvents::sending_to(sender);
        events.watch(&folders);
        // Wine hears of a subfolder only once it has been listed, as each poll does.
        for folder in &folders {
            fs::read_dir(folder).unwrap().for_each(drop);
        }

        let [root, blocks, ores] = folders;
        fs::write(ores.join("copper.ron"), "[]").unwrap();
        loop {
            if let Signal::Touched(paths) = signals.recv_timeout(Duration::from_secs(60)).unwrap()
                && paths.iter().any(|path| path.ends_with("ores/copper.ron"))
            {
                break;
            }
        }
        fs::rename(blocks, root.join("old blocks")).unwrap();
    }
}
