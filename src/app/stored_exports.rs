//! The exports on save of every catalog folder, as the preferences keep them.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::core::exchange::export::ExportTarget;
use crate::core::workspace::exporter::ExportRequest;

/// A catalog folder. Its path alone would not do, since a new game in the place of an old one would then replace the
/// old one's exports as soon as it was opened.
pub(super) struct KnownFolder {
    /// With its links followed, so that it is the same however the folder was opened.
    path: PathBuf,
    /// Since 1970. Not every file system tells.
    made_at: Option<Duration>,
    changed_at: Option<Duration>,
}

impl KnownFolder {
    pub fn at(path: &Path) -> Self {
        let metadata = path.metadata().ok();
        let since_1970 = |time: io::Result<SystemTime>| time.ok()?.duration_since(UNIX_EPOCH).ok();
        Self {
            path: path.canonicalize().unwrap_or_else(|_| path.to_owned()),
            made_at: metadata.as_ref().and_then(|metadata| since_1970(metadata.created())),
            changed_at: metadata.as_ref().and_then(|metadata| since_1970(metadata.modified())),
        }
    }

    /// A file system that keeps no time of making may give that of the last change instead, which each save moves.
    fn lasting_made_at(&self) -> Option<Duration> {
        if self.made_at == self.changed_at { None } else { self.made_at }
    }
}

/// The names and shapes of the fields in this file are what is stored.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct StoredExports(Vec<StoredExport>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct StoredExport {
    catalog_folder: PathBuf,
    folder_made_at: Option<Duration>,
    /// The word of the command line. An unknown one, from a later release, is kept and passed over.
    target: String,
    out: PathBuf,
    images: Option<PathBuf>,
}

impl StoredExport {
    fn is_of(&self, folder: &KnownFolder) -> bool {
        let is_as_old = self.folder_made_at.is_none() || self.folder_made_at == folder.made_at;
        self.catalog_folder == folder.path && is_as_old
    }
}

impl StoredExports {
    pub fn of(&self, folder: &KnownFolder) -> Vec<ExportRequest> {
        let mut requests = Vec::new();
        for stored in &self.0 {
            if stored.is_of(folder)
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
            catalog_folder: folder.path.clone(),
            folder_made_at: folder.lasting_made_at(),
            target: request.target.word().to_owned(),
            out: request.out.clone(),
            images: request.images.clone(),
        });
    }

    pub fn forget(&mut self, folder: &KnownFolder, out: &Path) {
        self.0.retain(|stored| !stored.is_of(folder) || stored.out != out);
    }

    /// Forgets the exports of any earlier folder at the path of `folder`, and gives the paths that they wrote.
    pub fn forget_predecessors(&mut self, folder: &KnownFolder) -> Vec<PathBuf> {
        let is_earlier = |stored: &mut StoredExport| stored.catalog_folder == folder.path && !stored.is_of(folder);
        self.0.extract_if(.., is_earlier).map(|stored| stored.out).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(path: &str, made_at_second: u64) -> KnownFolder {
        let at = |second| Some(Duration::from_secs(second));
        KnownFolder { path: path.into(), made_at: at(made_at_second), changed_at: at(100) }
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

    #[test]
    fn a_time_of_making_that_moves_with_each_change_is_not_relied_on() {
        let changed_at = |second| {
            let time = Some(Duration::from_secs(second));
            KnownFolder { path: "game".into(), made_at: time, changed_at: time }
        };
        let mut exports = StoredExports::default();
        exports.remember(&changed_at(1), &request(ExportTarget::Json, "a.json"));
        assert!(exports.forget_predecessors(&changed_at(2)).is_empty());
        assert_eq!(exports.of(&changed_at(2)), [request(ExportTarget::Json, "a.json")]);
    }
}
