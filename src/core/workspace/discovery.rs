//! Finds the catalog folder that a file belongs to, from its path.
//!
//! Many games keep RON files, and some have an `items.ron`. So a folder needs a further sign of being the Workshop's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{has_catalog, require_catalogs};
use crate::core::index::sources::{FileRole, ID_LOCK_FILE, SETTINGS_FILE};
use crate::core::schema::common::{ID, KEY};
use crate::core::schema::kind::Kind;
use crate::core::text::salvage::salvage_word;

/// Where a game's repository has its catalog folder, unless that is the repository itself.
pub(crate) const USUAL_FOLDER: &str = "catalogs";

/// A file of a catalog folder.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct FileInFolder {
    pub folder: PathBuf,
    /// From the folder, with `/` between its parts.
    pub path: Arc<str>,
}

/// `text` is what the file holds, which need not be on disk. `is_known` says whether a folder was recognised before.
///
/// `items/blocks.ron` may be a file of items, or the blocks of a folder named `items`. The folder with more of a game
/// in it is taken, and of two equals the outer one.
pub(crate) fn folder_of(file: &Path, text: &str, is_known: impl Fn(&Path) -> bool) -> Option<FileInFolder> {
    let homes = file.ancestors().skip(1).filter_map(|folder| as_file_of(folder, file));
    let recognised = homes.filter(|home| is_known(&home.folder) || is_a_game(&home.folder, text));
    recognised.max_by_key(|home| (has_own_files(&home.folder), count_catalogs(&home.folder)))
}

/// The catalog folder of a project that an editor has opened, if it is in one of the usual places.
pub(crate) fn folder_in(project: &Path) -> Option<PathBuf> {
    [project.join(USUAL_FOLDER), project.to_owned()].into_iter().find(|folder| is_a_game(folder, ""))
}

/// Where a file is once all links are followed. One that is not on disk is where it is said to be.
pub(crate) fn real_path(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or_else(|_| file.to_owned())
}

fn as_file_of(folder: &Path, file: &Path) -> Option<FileInFolder> {
    let mut names = Vec::new();
    for name in file.strip_prefix(folder).ok()? {
        // Hidden files are never read.
        names.push(name.to_str().filter(|name| !name.starts_with('.'))?);
    }
    let path = names.join("/");
    match FileRole::of(&path)? {
        FileRole::Catalog(_) | FileRole::Settings | FileRole::IdLock => {
            Some(FileInFolder { folder: folder.to_owned(), path: path.into() })
        }
        FileRole::Image | FileRole::Stray => None,
    }
}

fn is_a_game(folder: &Path, text_of_file: &str) -> bool {
    let has_a_definition = || salvage_word(text_of_file, ID).is_some() && salvage_word(text_of_file, KEY).is_some();
    // Any folder may be called `substances`, but hardly one that has `blocks` beside it.
    let has_substances_and_more = has_catalog(folder, Kind::Substance) && count_catalogs(folder) > 1;
    require_catalogs(folder).is_ok() && (has_own_files(folder) || has_substances_and_more || has_a_definition())
}

fn has_own_files(folder: &Path) -> bool {
    folder.join(SETTINGS_FILE).exists() || folder.join(ID_LOCK_FILE).exists()
}

fn count_catalogs(folder: &Path) -> usize {
    Kind::ALL.into_iter().filter(|&kind| has_catalog(folder, kind)).count()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// The path that the first of `files` has in its catalog folder.
    fn path_in_folder(files: &[&str], text: &str) -> Option<String> {
        let scratch = tempfile::tempdir().unwrap();
        for file in files {
            let path = scratch.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        folder_of(&scratch.path().join(files[0]), text, |_| false).map(|home| home.path.to_string())
    }

    #[test]
    fn a_file_belongs_to_the_folder_with_most_of_a_game() {
        assert_eq!(
            path_in_folder(&["a/blocks/ores/items.ron", "a/workshop.ron"], "").unwrap(),
            "blocks/ores/items.ron"
        );
        assert_eq!(path_in_folder(&["items/blocks.ron", "items/workshop.ron"], "").unwrap(), "blocks.ron");
        assert_eq!(
            path_in_folder(&["a/substances/substances.ron", "a/items.ron"], "").unwrap(),
            "substances/substances.ron"
        );
        assert_eq!(path_in_folder(&["a/ids.lock", "a/items.ron"], "").unwrap(), "ids.lock");
    }

    #[test]
    fn other_ron_files_belong_to_none() {
        assert_eq!(path_in_folder(&["a/scene.ron", "a/blocks.ron", "a/workshop.ron"], ""), None);
        assert_eq!(path_in_folder(&["a/blocks/.old/ores.ron", "a/workshop.ron"], ""), None);
        assert_eq!(path_in_folder(&["a/workshop.ron"], ""), None);
        assert_eq!(path_in_folder(&["substances/project/config.ron"], "(a: 1)"), None);
        assert_eq!(path_in_folder(&["assets/items.ron"], "{\"sword\": (damage: 3)}"), None);
        assert_eq!(path_in_folder(&["assets/items.ron"], "[(id: 1, key: \"sword\")]").unwrap(), "items.ron");
    }
}
