//! Why an import is refused.

use super::catalogs::error::OtherGameError;
use super::data::error::{CanteraError, DataChoiceError, FixedWidthError, HandbookError, JanafError, WebBookError};
use super::encoding::DecodingError;
use super::fences::TooManyBlocks;
use super::sheets::error::{SheetError, SheetFileError, UnclearTable};
use crate::core::edit::EditError;
use crate::core::index::unreadable::Unreadable;
use crate::core::text::phrase::quoted;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("the file cannot be read: {0}")]
    Unreadable(#[from] Unreadable),
    #[error("{} cannot be read: {reason}", quoted(.name))]
    UnreadableTable { name: String, reason: Unreadable },
    #[error(transparent)]
    Decoding(#[from] DecodingError),
    #[error("the file is empty")]
    Empty,
    #[error(
        "this is not a NIST WebBook table, a NIST-JANAF table, a Cantera, NASA Glenn or CHEMKIN file, the Workshop's \
         JSON export, or a sheet with the headings of a catalog table"
    )]
    Unrecognised,
    #[error(transparent)]
    TooManyBlocks(#[from] TooManyBlocks),
    #[error("the code block at line {line} holds a second file of species: import one at a time")]
    SeveralFiles { line: usize },
    #[error(transparent)]
    WebBook(#[from] WebBookError),
    #[error(transparent)]
    Janaf(#[from] JanafError),
    #[error(transparent)]
    Cantera(#[from] CanteraError),
    #[error("this NASA Glenn file cannot be read: {0}")]
    NasaGlenn(FixedWidthError),
    #[error("this CHEMKIN file cannot be read: {0}")]
    Chemkin(FixedWidthError),
    #[error(transparent)]
    Handbook(#[from] HandbookError),
    #[error(transparent)]
    DataChoice(#[from] DataChoiceError),
    #[error(transparent)]
    SheetFile(#[from] SheetFileError),
    #[error(transparent)]
    UnclearTable(#[from] UnclearTable),
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(transparent)]
    OtherGame(#[from] OtherGameError),
    #[error("the import was cancelled")]
    Cancelled,
    #[error(transparent)]
    Edit(#[from] EditError),
}

impl ImportError {
    /// Whether allowing renames would lift the refusal.
    pub fn needs_renames(&self) -> bool {
        match self {
            Self::Sheet(error) => error.cause.needs_renames(),
            _ => false,
        }
    }

    /// Whether another encoding might lift the refusal.
    pub fn needs_encoding(&self) -> bool {
        matches!(self, Self::Decoding(_))
    }
}
