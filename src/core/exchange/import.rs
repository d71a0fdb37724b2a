//! Recognises a file by its content.

use super::data::{self, DataSource};
use crate::core::catalog::sources::Unreadable;
use crate::core::edit::EditError;
use crate::core::text::document::Document;

pub(crate) const MAX_IMPORT_MEBIBYTES: u64 = 32;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("the file cannot be read: {0}")]
    Unreadable(#[from] Unreadable),
    #[error("this is not a NIST WebBook table, a NIST-JANAF table or a Cantera YAML file")]
    Unrecognised,
    /// The file is of a known kind, and damaged or cut short.
    #[error("{0}")]
    Malformed(String),
    /// The user must say more, or something else.
    #[error("{0}")]
    NeedsChoice(String),
    #[error("the import was cancelled")]
    Cancelled,
    #[error(transparent)]
    Edit(#[from] EditError),
}

pub(crate) enum Incoming {
    Data(DataSource),
}

impl Incoming {
    pub fn read(bytes: Vec<u8>) -> Result<Self, ImportError> {
        if bytes.len() as u64 > MAX_IMPORT_MEBIBYTES << 20 {
            return Err(Unreadable::TooLarge(MAX_IMPORT_MEBIBYTES).into());
        }
        let document = Document::decode(bytes).map_err(Unreadable::from)?;
        data::recognise(document.text()).ok_or(ImportError::Unrecognised)?.map(Self::Data)
    }
}
