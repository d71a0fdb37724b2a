//! Tells whether a file of an export still has what the Workshop put there.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::listing::stamp;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ExportedFile {
    pub path: PathBuf,
    length: u64,
    digest: u64,
    last_reading: Option<Reading>,
}

/// While the stamp stays the same, the file need not be read again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Reading {
    stamp: u64,
    was_altered: bool,
}

impl ExportedFile {
    pub(super) fn new(path: &Path, bytes: &[u8]) -> Self {
        Self { path: path.to_owned(), length: bytes.len() as u64, digest: digest(bytes), last_reading: None }
    }

    /// Whether it has been removed, or has other bytes. One that cannot be read just now, as while a game holds it,
    /// does not count as altered.
    pub fn is_altered(&mut self) -> bool {
        let metadata = match self.path.metadata() {
            Ok(metadata) => metadata,
            Err(error) => return error.kind() == ErrorKind::NotFound,
        };
        if !metadata.is_file() || metadata.len() != self.length {
            return true;
        }
        let stamp = stamp(&metadata);
        if let Some(reading) = self.last_reading
            && reading.stamp == stamp
        {
            return reading.was_altered;
        }
        let Ok(bytes) = fs::read(&self.path) else { return false };
        let was_altered = digest(&bytes) != self.digest;
        self.last_reading = Some(Reading { stamp, was_altered });
        was_altered
    }
}

fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
