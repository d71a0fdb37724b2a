//! Copies images from another game's folder, and never over a file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::bytes::read_bytes;
use super::shown_path::shown;
use crate::core::exchange::catalogs::images::{ImageCopy, Occupant};
use crate::core::index::sources::MAX_FILE_MEBIBYTES;

#[derive(Debug, thiserror::Error)]
#[error("{} cannot be copied to {}, so nothing was imported: {reason}", shown(.from), shown(.to))]
pub(crate) struct CopyError {
    from: PathBuf,
    to: PathBuf,
    reason: io::Error,
}

/// What `folder` has where the copy would go.
pub(crate) fn occupant(folder: &Path, copy: &ImageCopy) -> Occupant {
    let target = folder.join(&copy.to);
    if target.symlink_metadata().is_err() {
        return Occupant::Nothing;
    }
    match (read_bytes(&target, MAX_FILE_MEBIBYTES), read_bytes(&copy.from, MAX_FILE_MEBIBYTES)) {
        (Ok(ours), Ok(theirs)) if ours == theirs => Occupant::SameImage,
        _ => Occupant::SomethingElse,
    }
}

/// Files and folders that were just made. They are removed again unless they are kept.
#[derive(Default)]
#[must_use]
pub(crate) struct CopiedImages {
    files: Vec<PathBuf>,
    /// Each comes after the one that holds it.
    folders: Vec<PathBuf>,
}

impl CopiedImages {
    /// Makes all the copies, or none.
    pub fn make(folder: &Path, copies: &BTreeSet<ImageCopy>) -> Result<Self, CopyError> {
        let mut copied = Self::default();
        for copy in copies {
            let to = folder.join(&copy.to);
            if let Err(reason) = copied.add(&copy.from, &to) {
                return Err(CopyError { from: copy.from.clone(), to, reason });
            }
        }
        Ok(copied)
    }

    fn add(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let mut original = File::open(from)?;
        let missing: Vec<_> = to.ancestors().skip(1).take_while(|folder| is_missing(folder)).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.folders.push(folder.to_owned());
        }
        let mut copy = File::create_new(to)?;
        self.files.push(to.to_owned());
        io::copy(&mut original, &mut copy)?;
        copy.sync_all()
    }

    pub fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

/// The last ancestor of a relative path is empty, and means the working directory.
fn is_missing(folder: &Path) -> bool {
    !folder.as_os_str().is_empty() && !folder.exists()
}

impl Drop for CopiedImages {
    /// The error that stopped the import is the one to report, so those of the removal are dropped.
    fn drop(&mut self) {
        for file in &self.files {
            let _ = fs::remove_file(file);
        }
        for folder in self.folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_that_fails_takes_back_the_others_and_replaces_nothing() {
        let scratch = tempfile::tempdir().unwrap();
        let from = scratch.path().join("theirs.png");
        fs::write(&from, "theirs").unwrap();
        fs::write(scratch.path().join("ours.png"), "ours").unwrap();
        let copies = ["art/new/a.png", "ours.png"].map(|to| ImageCopy { from: from.clone(), to: to.to_owned() });

        assert_eq!(occupant(scratch.path(), &copies[0]), Occupant::Nothing);
        assert_eq!(occupant(scratch.path(), &copies[1]), Occupant::SomethingElse);
        assert!(CopiedImages::make(scratch.path(), &copies.into()).is_err());
        assert!(!scratch.path().join("art").exists());
        assert_eq!(fs::read(scratch.path().join("ours.png")).unwrap(), b"ours");
    }
}
