//! Works out which catalog folder a file that git is merging belongs to, and which of its files it is.
//!
//! Git hands over three temporary files, and at most the path that the file has in the repository.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{load, require_catalogs};
use super::git::load_revision;
use super::merge_driver::commit_being_merged;
use crate::core::edit::merge::fit::{count_signs_of_another_kind, path_that_fits};
use crate::core::edit::merge::one_file::{MergedFile, merge_file};
use crate::core::edit::merge::{Versions, WholeFolders};
use crate::core::index::sources::FileRole;
use crate::core::text::document::Document;
use crate::core::text::phrase::quoted;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileHomeError {
    #[error("{} is not a file of a catalog folder", quoted(.path))]
    NoCatalogPath { path: String },
    #[error("the content does not tell which catalog this is")]
    UnknownContent,
}

pub(crate) struct FileHome {
    folder: PathBuf,
    /// From the folder.
    path: Arc<str>,
}

impl FileHome {
    /// `items/blocks.ron` may be a file of items, or the blocks of a folder named `items`. The content then decides.
    pub fn by_path(
        path: &str,
        documents: Versions<&Arc<Document>>,
        usual_folder: &Path,
    ) -> Result<Self, FileHomeError> {
        let path = path.replace('\\', "/");
        let mut homes = possible_homes(&path, usual_folder);
        // Judging the content means parsing it, which a single candidate does not need.
        if homes.len() > 1 {
            homes.sort_by_cached_key(|home| count_signs_of_another_kind(&home.path, documents));
        }
        homes.into_iter().next().ok_or(FileHomeError::NoCatalogPath { path })
    }

    pub fn by_content(documents: Versions<&Arc<Document>>, folder: &Path) -> Result<Self, FileHomeError> {
        let path = path_that_fits(documents).ok_or(FileHomeError::UnknownContent)?;
        Ok(Self { folder: folder.to_owned(), path })
    }

    /// The two branches' folders are read only where they can matter: for choosing a new id, and for a conflict, which
    /// may be gone once the rows of an own field can be told apart.
    pub fn merge(&self, documents: Versions<&Arc<Document>>) -> MergedFile {
        let merged = merge_file(&self.path, documents, WholeFolders::default());
        if merged.renumbered.is_empty() && merged.conflicts.is_empty() {
            return merged;
        }
        // Either folder may be out of reach, as in a rebase. The new id then avoids only the ids that are known.
        let ours = load(&self.folder).ok();
        let theirs = commit_being_merged().and_then(|commit| load_revision(&self.folder, &commit, Path::new(".")).ok());
        let theirs = theirs.map(|from_git| from_git.snapshot);
        merge_file(&self.path, documents, WholeFolders { resident: ours.as_ref(), incoming: theirs.as_ref() })
    }
}

/// Each way to cut `path` into a folder, and a file that a catalog folder can have.
fn possible_homes(path: &str, usual_folder: &Path) -> Vec<FileHome> {
    let mut cuts = vec![0];
    for (slash, _) in path.match_indices('/') {
        cuts.push(slash + 1);
    }
    let mut homes = Vec::new();
    for cut in cuts {
        let (folder, file) = path.split_at(cut);
        if !matches!(FileRole::of(file), Some(FileRole::Catalog(_) | FileRole::Settings | FileRole::IdLock)) {
            continue;
        }
        let names_no_folder = folder.is_empty() && require_catalogs(Path::new(".")).is_err();
        let folder = if names_no_folder { usual_folder.to_owned() } else { Path::new(".").join(folder) };
        homes.push(FileHome { folder, path: file.into() });
    }
    homes
}
