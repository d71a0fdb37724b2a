//! Makes a catalog folder where there was none.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::require_catalogs;
use super::shown_path::shown;

/// Explorer hides these, and makes them unasked.
const MADE_BY_WINDOWS: [&str; 2] = ["desktop.ini", "Thumbs.db"];

#[derive(Debug, thiserror::Error)]
pub(crate) enum NewFolderError {
    #[error("{} already exists, and nothing is ever overwritten: choose another folder", shown(.0))]
    Occupied(PathBuf),
    #[error("{} is inside the folder that is open: choose one outside it", shown(.0))]
    #[cfg(feature = "gui")]
    Inside(PathBuf),
    #[error("{} cannot be written: {}", shown(.0), .1)]
    Write(PathBuf, io::Error),
}

pub(super) struct NewFile {
    /// Within the new folder.
    pub path: Arc<str>,
    pub bytes: Cow<'static, [u8]>,
}

/// Hidden files do not count, so a folder is still empty after `git init`.
pub(crate) fn is_empty_folder(folder: &Path) -> bool {
    let Ok(entries) = fs::read_dir(folder) else { return false };
    entries.flatten().all(|entry| {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        name.starts_with('.') || MADE_BY_WINDOWS.contains(&&*name)
    })
}

/// Writes all the files into `folder`, or none of them.
pub(super) fn write_new(folder: &Path, files: &[NewFile]) -> Result<(), NewFolderError> {
    for file in files {
        let path = folder.join(&*file.path);
        if path.symlink_metadata().is_ok() {
            return Err(NewFolderError::Occupied(path));
        }
    }
    if require_catalogs(folder).is_ok() {
        return Err(NewFolderError::Occupied(folder.to_owned()));
    }
    let mut created = Vec::new();
    for file in files {
        let path = folder.join(&*file.path);
        if let Err(error) = create(&path, &file.bytes, &mut created) {
            for unwanted in created {
                // The error that stopped the writing is the one to report.
                let _ = fs::remove_file(unwanted);
            }
            return Err(NewFolderError::Write(path, error));
        }
    }
    Ok(())
}

/// Adds `path` to `created` as soon as the file exists, even if it cannot be filled.
fn create(path: &Path, bytes: &[u8], created: &mut Vec<PathBuf>) -> io::Result<()> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    let mut file = File::create_new(path)?;
    created.push(path.to_owned());
    file.write_all(bytes)
}
