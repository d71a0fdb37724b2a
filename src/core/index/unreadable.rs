use crate::core::text::document::EncodingError;

/// Why a file has no text.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("it is larger than the limit of {0} MiB")]
    TooLarge(u64),
    #[error("it is a pipe, a socket or a device, not a regular file")]
    NotRegular,
    #[error("it is a Git LFS pointer, and not the file itself (`git lfs pull` fetches that)")]
    LfsPointer,
    #[error(transparent)]
    Encoding(#[from] EncodingError),
    #[error("{0}")]
    System(String),
}

impl From<std::io::Error> for Unreadable {
    fn from(error: std::io::Error) -> Self {
        Self::System(error.to_string())
    }
}
