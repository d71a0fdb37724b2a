//! What git cannot tell about a version of a folder.

use std::fmt;

use crate::core::text::phrase::quoted;

/// Why git has no history of a file or a folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoHistory {
    #[error("is ignored by git")]
    Ignored,
    #[error("leads out of the repository")]
    Outside,
    #[error("is left out of this sparse checkout")]
    Sparse,
    #[error("is in a submodule that is not checked out (`git submodule update --init` does that)")]
    SubmoduleNotCheckedOut,
    #[error("is in a submodule whose commit this clone does not have (`git fetch` in the submodule may bring it)")]
    SubmoduleNotFetched,
}

/// Something that a reader of the comparison must be told.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Gap {
    /// The path is within the catalog folder.
    TakenAsItIsNow { path: String, reason: NoHistory },
    /// The version has no catalogs at the folder's place.
    NoCatalogs,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TakenAsItIsNow { path, reason } => {
                write!(f, "{} {reason}, so it is taken as it is now on disk", quoted(path))
            }
            Self::NoCatalogs => f.write_str("that version of the repository has no catalogs in this folder"),
        }
    }
}
