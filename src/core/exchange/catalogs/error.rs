//! Why nothing is taken from another game.

use std::sync::Arc;

use crate::core::edit::EditError;
use crate::core::index::settings::FORMAT;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{did_you_mean, quoted};

#[derive(Debug, thiserror::Error)]
pub(crate) enum OtherGameError {
    #[error("this looks like a JSON export, but it is damaged: {0}")]
    DamagedJson(#[from] serde_json::Error),
    /// A `FolderError`, which belongs to a later layer.
    #[error(transparent)]
    Folder(Box<dyn std::error::Error + Send + Sync>),
    #[error("the other game is in a later format, and this Workshop reads format {FORMAT}")]
    TooNew,
    #[error("the export's `format` is not a whole number from 1")]
    NoFormat,
    #[error("the export's `{}` is not a list", .0.plural())]
    NotAList(Kind),
    /// The position counts from 1.
    #[error("entry {position} of the export's `{}` is not an object", .kind.plural())]
    NotAnObject { kind: Kind, position: usize },
    #[error(
        "the other game has no {} {}{}",
        .kind.map_or("definition", Kind::name),
        quoted(.key),
        did_you_mean(.nearest.as_deref())
    )]
    UnknownKey { kind: Option<Kind>, key: Arc<str>, nearest: Option<String> },
    #[error(transparent)]
    Edit(#[from] EditError),
}
