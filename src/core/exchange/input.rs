//! What is to be imported, before anything is known of its content.

use std::sync::Arc;

use super::catalogs::other_game::OtherGame;

pub(crate) const MAX_IMPORT_MEBIBYTES: u64 = 32;

pub(crate) enum Input {
    File(InputFile),
    Folder(InputFolder),
    /// A folder that has catalog files.
    Catalogs(Arc<OtherGame>),
}

pub(crate) struct InputFile {
    /// For messages and citations, and to tell which table a sheet is.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Both lists are in order of name.
#[derive(Default)]
pub(crate) struct InputFolder {
    pub tables: Vec<InputFile>,
    /// The names of its other files and its folders, which were not read.
    pub others: Vec<String>,
}

impl Input {
    pub fn file(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self::File(InputFile { name: name.to_owned(), bytes: bytes.into() })
    }
}
