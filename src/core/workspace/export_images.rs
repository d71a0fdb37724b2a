//! Copies the images in use to a folder of the game's, each to the path by which the export names it.

use std::collections::{BTreeSet, HashMap};
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::bytes::read_bytes;
use super::export::{ExportWriteError, Rewriting, check_image_places, replace_in_turn};
use super::image::check_image;
use super::listing::stamp;
use crate::core::index::images::ImageHeader;
use crate::core::index::sources::MAX_FILE_MEBIBYTES;
use crate::core::snapshot::Snapshot;

/// Paths within the folder of images.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct ImageReport {
    pub copied: Vec<String>,
    /// Those of them that took the place of a file which this copier had not written or seen.
    pub replaced: Vec<String>,
    /// Those that are missing or damaged. An earlier copy of one stays as it is.
    pub left_out: Vec<String>,
}

/// It remembers what it has copied, so that a save does not wait for every image to be read and compared.
#[derive(Debug, Default)]
pub(super) struct ImageCopier {
    known: HashMap<String, KnownCopy>,
}

/// An original and its copy, when they were last seen to be the same.
#[derive(Debug, PartialEq, Eq)]
struct KnownCopy {
    original_version: u64,
    copy_stamp: u64,
}

impl KnownCopy {
    fn now(header: &ImageHeader, copy: &Path) -> Option<Self> {
        let metadata = copy.metadata().ok()?;
        Some(Self { original_version: header.version, copy_stamp: stamp(&metadata) })
    }
}

/// An image whose copy may be missing or out of date.
struct DueCopy<'a> {
    name: &'a str,
    header: &'a ImageHeader,
    original: PathBuf,
    copy: PathBuf,
}

impl ImageCopier {
    /// Copies nothing if any place is refused.
    pub fn copy(
        &mut self,
        snapshot: &Snapshot,
        catalog_folder: &Path,
        image_folder: &Path,
    ) -> Result<ImageReport, ExportWriteError> {
        let names = snapshot.images_in_use();
        let images = &snapshot.sources.images;
        let mut left_out = BTreeSet::new();
        let mut due = Vec::new();
        for name in &names {
            // Where the letter case differs, the copy takes the export's spelling, so the game finds it on any system.
            let on_disk = images.as_spelled_here(name);
            let Some(header) = images.headers.get(on_disk) else {
                left_out.insert(name.clone());
                continue;
            };
            let copy = image_folder.join(name);
            if !self.is_up_to_date(name, header, &copy) {
                due.push(DueCopy { name, header, original: catalog_folder.join(on_disk), copy });
            }
        }
        let places: Vec<_> = due.iter().map(|image| image.copy.as_path()).collect();
        check_image_places(catalog_folder, image_folder, &places)?;

        let mut copied = Vec::new();
        let mut replaced = Vec::new();
        for image in due {
            let Some(bytes) = image.read_if_sound()? else {
                left_out.insert(image.name.to_owned());
                continue;
            };
            let is_another_s = image.copy.exists() && !self.is_as_it_was_left(image.name, &image.copy);
            let written = replace_in_turn(vec![(image.copy.clone(), bytes)], Rewriting::OnlyChanged)?;
            if !written.is_empty() {
                copied.push(image.name.to_owned());
                if is_another_s {
                    replaced.push(image.name.to_owned());
                }
            }
            if let Some(known) = KnownCopy::now(image.header, &image.copy) {
                self.known.insert(image.name.to_owned(), known);
            }
        }
        Ok(ImageReport { copied, replaced, left_out: left_out.into_iter().collect() })
    }

    fn is_as_it_was_left(&self, name: &str, copy: &Path) -> bool {
        let Some(known) = self.known.get(name) else { return false };
        copy.metadata().is_ok_and(|metadata| stamp(&metadata) == known.copy_stamp)
    }

    fn is_up_to_date(&self, name: &str, header: &ImageHeader, copy: &Path) -> bool {
        let Some(known) = self.known.get(name) else { return false };
        KnownCopy::now(header, copy).as_ref() == Some(known)
    }
}

impl DueCopy<'_> {
    /// The bytes are checked anew, because a paint program may be halfway through saving them.
    fn read_if_sound(&self) -> Result<Option<Vec<u8>>, ExportWriteError> {
        let bytes = match read_bytes(&self.original, MAX_FILE_MEBIBYTES) {
            Ok(bytes) => bytes,
            // It has its warning, and trying again would not help.
            Err(_) if self.header.fault.is_some() => return Ok(None),
            Err(reason) => return Err(ExportWriteError::UnreadableImage { path: self.original.clone(), reason }),
        };
        if check_image(Cursor::new(&bytes)).is_err() {
            return Ok(None);
        }
        Ok(Some(bytes))
    }
}
