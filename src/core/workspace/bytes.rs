//! Reads one file's bytes, and makes text of them.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::lfs::is_lfs_pointer;
use crate::core::index::sources::{Content, MAX_FILE_MEBIBYTES};
use crate::core::index::unreadable::Unreadable;
use crate::core::text::document::{Document, EncodingError};

pub(crate) const BYTES_PER_MEBIBYTE: u64 = 1024 * 1024;
pub(crate) const MAX_FILE_BYTES: u64 = MAX_FILE_MEBIBYTES * BYTES_PER_MEBIBYTE;

/// The bytes of a regular file that is within a size limit. A pipe is never opened, since that could wait forever.
pub(crate) fn read_bytes(path: &Path, max_mebibytes: u64) -> Result<Vec<u8>, Unreadable> {
    let limit = max_mebibytes * BYTES_PER_MEBIBYTE;
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(Unreadable::NotRegular);
    }
    if metadata.len() > limit {
        return Err(Unreadable::TooLarge(max_mebibytes));
    }
    // The file may have grown since it was measured, which one more byte will show.
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(Unreadable::TooLarge(max_mebibytes));
    }
    Ok(bytes)
}

/// The text of a file, or the reason why it has none.
pub(crate) fn text_content(bytes: Result<Vec<u8>, Unreadable>) -> Content {
    let bytes = bytes?;
    if is_lfs_pointer(&bytes) {
        return Err(Unreadable::LfsPointer);
    }
    let document = Document::decode(bytes)?;
    let first_line = document.text().lines().next().unwrap_or_default();
    if first_line.trim_end().contains('\r') {
        return Err(EncodingError::CarriageReturns.into());
    }
    Ok(Arc::new(document))
}
