//! The catalog folder, as other programs read and change it.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use super::{CATALOG_FOLDER, Designer};
use crate::core::edit::session::unsaved_files;
use crate::core::index::sources::Sources;
use crate::core::snapshot::Snapshot;
use crate::core::workspace::folder::FolderReader;
use crate::core::workspace::save::save;

impl Designer {
    pub fn folder(&self) -> PathBuf {
        self.scratch_path(CATALOG_FOLDER)
    }

    /// A place beside the catalog folder, which is removed with it.
    pub fn scratch_path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder().join(file)).unwrap()
    }

    /// The files are read afresh each time, but checked again only if they differ.
    pub fn on_disk(&self) -> Arc<Snapshot> {
        let sources = FolderReader::new(&self.folder()).read(&HashSet::new()).unwrap();
        let mut last = self.last_on_disk.borrow_mut();
        match &*last {
            Some(snapshot) if snapshot.sources == sources => snapshot.clone(),
            _ => last.insert(Arc::new(Snapshot::new(sources, None))).clone(),
        }
    }

    /// Waits until a file beside the catalog folder has `text`, and gives all of it.
    #[track_caller]
    pub fn finds_exported(&mut self, name: &str, text: &str) -> String {
        let path = self.scratch_path(name);
        let read = || fs::read_to_string(&path).unwrap_or_default();
        self.wait_until(text, |_| read().contains(text));
        read()
    }

    /// Changes a file as a text editor would.
    #[track_caller]
    pub fn saves_outside(&mut self, file: &str, old: &str, new: &str) -> &mut Self {
        let text = self.read(file);
        assert!(text.contains(old), "{old} is not in {file}");
        fs::write(self.folder().join(file), text.replacen(old, new, 1)).unwrap();
        self
    }

    /// Saves `sources` as another Workshop would, and waits until the window has merged them or found a conflict.
    pub fn is_handed(&mut self, sources: &Sources) {
        save(&self.folder(), &unsaved_files(&self.on_disk().sources, sources)).unwrap();
        self.wait_until("the merge", |designer| {
            let session = &designer.project().session;
            !session.is_merged() || session.saved().sources.texts == sources.texts
        });
        self.settle();
    }
}
