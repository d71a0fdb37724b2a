//! Why a save did not happen.

use std::io;
use std::path::PathBuf;

use crate::core::text::phrase::quoted;
use crate::core::workspace::disk::is_held;
use crate::core::workspace::lock::PATIENCE;
use crate::core::workspace::shown_path::shown;
use crate::core::workspace::undo::Stuck;

/// A file is given by its path within the folder.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("the folder {} is gone, so nothing was saved", shown(.0))]
    FolderGone(PathBuf),
    #[error(
        "another program that reads or saves {} has kept it locked for {} s, so nothing was saved",
        shown(.0),
        PATIENCE.as_secs()
    )]
    Busy(PathBuf),
    #[error("{} has changed on disk, so nothing was saved", quoted(.0))]
    ChangedOnDisk(String),
    #[error(
        "another program wrote {} just after it was replaced, so the save was taken back. That file is as the other \
         program left it, and any earlier text is kept beside it",
        quoted(.0)
    )]
    Overwritten(String),
    #[error("{} is read-only, so nothing was saved", quoted(.0))]
    ReadOnly(String),
    #[error("{} is held open by another program, or may not be replaced, so nothing was saved", quoted(.0))]
    Held(String),
    #[error("{} is not a catalog file, so nothing was saved", quoted(.0))]
    NotCatalogFile(String),
    #[error("{} and {} are links to one file, so nothing was saved", quoted(.first), quoted(.second))]
    SameFile { first: String, second: String },
    #[error("nothing was saved, because {} cannot be written: {error}", quoted(.file))]
    Failed { file: String, error: io::Error },
    #[error("nothing was saved, because the folder {} cannot be written to: {error}", shown(.folder))]
    FolderUnwritable { folder: PathBuf, error: io::Error },
    #[error("nothing was saved, because an interrupted save cannot be cleared away: {0}")]
    Unsettled(Stuck),
    #[error("the save failed half way, and the next one will undo it, since a file cannot be put back now: {0}")]
    NotPutBack(Stuck),
}

impl SaveError {
    pub(super) fn of_file(file: &str, error: io::Error) -> Self {
        let file = file.to_owned();
        if is_held(&error) { Self::Held(file) } else { Self::Failed { file, error } }
    }
}
