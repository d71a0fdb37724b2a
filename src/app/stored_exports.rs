//! The exports on save of every catalog folder, as the preferences keep them.

use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::core::exchange::export::ExportTarget;
use crate::core::workspace::exporter::ExportRequest;

/// A catalog folder. Its path alone would not do, since a new game in the place of an old one would then replace the
/// old one's exports as soon as it was opened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct KnownFolder {
    /// With its links followed, so that it is the same however the folder was opened.
    path: PathBuf,
    /// When it was made, since 1970. Not every file system tells.
    made_at: Option<Duration>,
}

impl KnownFolder {
    pub fn at(path: &Path) -> Self {
        let made = path.metadata().and_then(|metadata| metadata.created());
        Self {
            path: path.canonicalize().unwrap_or_else(|_| path.to_owned()),
            made_at: made.ok().and_then(|made| made.duration_since(UNIX_EPOCH).ok()),
        }
    }
}

/// The names and shapes of the fields in this file are what is stored.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct StoredExports(Vec<StoredExport>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct StoredExport {
    folder: KnownFolder,
    /// The word of the command line. An unknown one, from a later release, is kept and passed over.
    target: String,
    out: PathBuf,
    images: Option<PathBuf>,
}

impl StoredExports {
    pub fn of(&self, folder: &KnownFolder) -> Vec<ExportRequest> {
        let mut requests = Vec::new();
        for stored in &self.0 {
            if stored.folder == *folder
                && let Some(target) = ExportTarget::from_word(&stored.target)
            {
                requests.push(ExportRequest { target, out: stored.out.clone(), images: stored.images.clone() });
            }
        }
        requests
    }

    /// It takes the place of the folder's other export to the same path.
    pub fn remember(&mut self, folder: &KnownFolder, request: &ExportRequest) {
        self.forget(folder, &request.out);
        self.0.push(StoredExport {
            folder: folder.clone(),
            target: request.target.word().to_owned(),
            out: request.out.clone(),
            images: request.images.clone(),
        });
    }

    pub fn forget(&mut self, folder: &KnownFolder, out: &Path) {
        self.0.retain(|stored| stored.folder != *folder || stored.out != out);
    }

    /// Forgets the exports of any earlier folder at the path of `folder`, and gives the paths that they wrote.
    pub fn forget_predecessors(&mut self, folder: &KnownFolder) -> Vec<PathBuf> {
        let is_earlier = |stored: &mut StoredExport| stored.folder.path == folder.path && stored.folder != *folder;
        self.0.extract_if(.., is_earlier).map(|stored| stored.out).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(path: &str, made_at_second: u64) -> KnownFolder {
        KnownFolder { path: path.into(), made_at: Some(Duration::from_secs(made_at_second)) }
    }

    fn request(target: ExportTarget, out: &str) -> ExportRequest {
        ExportRequest { target, out: out.into(), images: Some("art".into()) }
    }

    #[test]
    fn each_folder_has_its_own_exports_and_one_for_each_path() {
        let ours = folder("ours", 1);
        let theirs = folder("theirs", 1);
        let mut exports = StoredExports::default();
        exports.remember(&ours, &request(ExportTarget::Schema, "a.json"));
        exports.remember(&ours, &request(ExportTarget::Json, "a.json"));
        exports.remember(&theirs, &request(ExportTarget::Json, "a.json"));
        exports.forget(&theirs, Path::new("a.json"));

        let restored: StoredExports = ron::from_str(&ron::to_string(&exports).unwrap()).unwrap();
        assert_eq!(restored.of(&ours), [request(ExportTarget::Json, "a.json")]);
        assert_eq!(restored.of(&theirs), []);
    }

    #[test]
    fn a_new_folder_in_the_place_of_an_old_one_does_not_take_over_its_exports() {
        let old = folder("game", 1);
        let new = folder("game", 2);
        let other = folder("other", 1);
        let mut exports = StoredExports::default();
        exports.remember(&old, &request(ExportTarget::Json, "a.json"));
        exports.remember(&other, &request(ExportTarget::Json, "b.json"));
        assert!(exports.forget_predecessors(&old).is_empty());

        assert_eq!(exports.of(&new), []);
        assert_eq!(exports.forget_predecessors(&new), [Path::new("a.json")]);
        assert_eq!(exports.of(&old), []);
        assert_eq!(exports.of(&other), [request(ExportTarget::Json, "b.json")]);
    }
}
