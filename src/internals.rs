//! What the benchmarks measure. None of this is public API, and it may change in any release.

use std::collections::HashSet;
use std::path::Path;

use crate::Snapshot;
use crate::core::workspace::folder::FolderReader;

/// A folder that is read again and again, as the watcher reads it.
pub struct Reloader {
    reader: FolderReader,
    snapshot: Snapshot,
}

impl Reloader {
    /// All that `check` does but print: read, parse, every rule, bake.
    pub fn cold(folder: &Path) -> Self {
        let mut reader = FolderReader::new(folder);
        let snapshot = Snapshot::new(reader.read(&HashSet::new()).unwrap_or_default(), None);
        let _ = snapshot.bake();
        Self { reader, snapshot }
    }

    /// Reads what has changed, and gives the number of issues.
    pub fn reload(&mut self) -> usize {
        self.snapshot = Snapshot::new(self.reader.read(&HashSet::new()).unwrap_or_default(), Some(&self.snapshot));
        self.snapshot.issues().len()
    }
}
