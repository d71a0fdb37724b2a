//! Reads what is to be imported: a file, another catalog folder, or the tables in a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bytes::read_bytes;
use super::folder::{FolderError, load};
use crate::core::exchange::catalogs::error::OtherGameError;
use crate::core::exchange::catalogs::other_game::OtherGame;
use crate::core::exchange::error::ImportError;
use crate::core::exchange::input::{Input, InputFile, InputFolder, MAX_IMPORT_MEBIBYTES};
use crate::core::index::unreadable::Unreadable;
use crate::core::schema::kind::Kind;

const TABLE_EXTENSIONS: [&str; 2] = ["csv", "tsv"];

pub(crate) fn read_input(path: &Path) -> Result<Input, ImportError> {
    if path.is_dir() {
        return match read_catalogs(path)? {
            Some(other) => Ok(Input::Catalogs(Arc::new(other))),
            None => Ok(Input::Folder(read_folder(path)?)),
        };
    }
    Ok(Input::file(&name_of(path), read_bytes(path, MAX_IMPORT_MEBIBYTES)?))
}

#[cfg(feature = "gui")]
pub(crate) fn holds_tables(folder: &Path) -> bool {
    paths_in(folder).is_ok_and(|paths| paths.iter().any(|path| is_table(path)))
}

/// What changes whenever a file is saved, or a file at the top of a folder.
#[cfg(feature = "gui")]
#[derive(Clone, PartialEq)]
pub(crate) struct InputVersion(Vec<Option<std::time::SystemTime>>);

#[cfg(feature = "gui")]
impl InputVersion {
    /// It is taken in every frame, so a large folder is known by its first files.
    const MOST_FILES: usize = 100;

    pub fn of(path: &Path) -> Self {
        let modified = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
        let mut times = vec![modified(path)];
        for entry in fs::read_dir(path).into_iter().flatten().flatten().take(Self::MOST_FILES) {
            times.push(modified(&entry.path()));
        }
        Self(times)
    }
}

/// What messages and citations call a file.
pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `None` for a folder with no catalog files, even if it has a subfolder of a catalog's name.
fn read_catalogs(path: &Path) -> Result<Option<OtherGame>, OtherGameError> {
    let snapshot = match load(path) {
        Ok(snapshot) => snapshot,
        Err(FolderError::NotCatalogs(_)) => return Ok(None),
        Err(error) => return Err(OtherGameError::Folder(error.into())),
    };
    if Kind::ALL.into_iter().all(|kind| snapshot.sources.files_of(kind).next().is_none()) {
        return Ok(None);
    }
    OtherGame::of_folder(path.to_owned(), snapshot).map(Some)
}

/// The limit on an import's size holds for all the tables together.
fn read_folder(path: &Path) -> Result<InputFolder, ImportError> {
    let mut folder = InputFolder::default();
    let mut total_bytes = 0;
    for path in paths_in(path)? {
        let name = name_of(&path);
        if !is_table(&path) {
            folder.others.push(name);
            continue;
        }
        let bytes = match read_bytes(&path, MAX_IMPORT_MEBIBYTES) {
            Ok(bytes) => bytes,
            Err(reason) => return Err(ImportError::UnreadableTable { name, reason }),
        };
        total_bytes += bytes.len() as u64;
        if total_bytes > MAX_IMPORT_MEBIBYTES << 20 {
            return Err(Unreadable::TooLarge(MAX_IMPORT_MEBIBYTES).into());
        }
        folder.tables.push(InputFile { name, bytes });
    }
    Ok(folder)
}

fn paths_in(folder: &Path) -> Result<Vec<PathBuf>, Unreadable> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.sort();
    Ok(paths)
}

fn is_table(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_named_as_table = TABLE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
    // macOS leaves `._items.csv` beside a table, and Excel `~$items.csv` while it is open.
    let is_leftover = name_of(path).starts_with(['.', '~']);
    is_named_as_table && !is_leftover && !path.is_dir()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_gives_its_tables_and_names_the_rest() {
        let scratch = tempfile::tempdir().unwrap();
        for name in ["items.CSV", "blocks.tsv", "._items.csv", "notes.txt"] {
            fs::write(scratch.path().join(name), name).unwrap();
        }
        fs::create_dir(scratch.path().join("old.csv")).unwrap();

        let folder = read_folder(scratch.path()).unwrap();
        let tables: Vec<_> = folder.tables.iter().map(|table| table.name.as_str()).collect();
        assert_eq!(tables, ["blocks.tsv", "items.CSV"]);
        assert_eq!(folder.tables[0].bytes, b"blocks.tsv");
        assert_eq!(folder.others, ["._items.csv", "notes.txt", "old.csv"]);
    }
}
