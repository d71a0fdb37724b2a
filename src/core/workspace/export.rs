//! Writes exports, and never onto a file that a catalog folder reads.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::disk::{WriteError, replace_files, require_free};
use super::lock::{Busy, FolderLock, PATIENCE};
use super::reach::{Reach, catalog_folder_above, catalog_folder_listing, real_path, spellings};
use super::shown_path::shown;
use crate::core::index::unreadable::Unreadable;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportWriteError {
    #[error(
        "{} is a file that the catalog folder {} reads, so nothing was exported: choose another place",
        shown(.path),
        shown(.folder)
    )]
    OntoCatalog { path: PathBuf, folder: PathBuf },
    #[error(
        "{} would be among the images of the catalog folder {}, so nothing was exported: copy the images to a folder \
         outside it",
        shown(.path),
        shown(.folder)
    )]
    AmongCatalogImages { path: PathBuf, folder: PathBuf },
    #[error("a link leads {} out of {}, so nothing was exported", shown(.path), shown(.folder))]
    OutOfImageFolder { path: PathBuf, folder: PathBuf },
    #[error("the image {} cannot be copied: {reason}", shown(.path))]
    UnreadableImage { path: PathBuf, reason: Unreadable },
    #[error("the folder {} cannot be made: {reason}", shown(.path))]
    NoFolder { path: PathBuf, reason: io::Error },
    #[error("the folder {} is gone, and may have been moved or renamed", shown(.0))]
    FolderGone(PathBuf),
    #[error("{} cannot be written, because another program holds it", shown(.0))]
    Held(PathBuf),
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl ExportWriteError {
    /// Whether the place is one that must not be written, as opposed to one that could not be.
    pub fn is_refused_place(&self) -> bool {
        matches!(self, Self::OntoCatalog { .. } | Self::AmongCatalogImages { .. } | Self::OutOfImageFolder { .. })
    }
}

/// Writes all of `files`, or none if any is or would become part of `catalog_folder` or of another catalog folder.
pub(crate) fn write_exports(
    catalog_folder: Option<&Path>,
    files: &[(PathBuf, Vec<u8>)],
) -> Result<(), ExportWriteError> {
    check_places(catalog_folder, files.iter().map(|(path, _)| path.as_path()))?;
    Ok(replace_files(files)?)
}

pub(super) fn check_places<'a>(
    catalog_folder: Option<&Path>,
    paths: impl IntoIterator<Item = &'a Path>,
) -> Result<(), ExportWriteError> {
    let own = catalog_folder.map(Reach::of);
    for path in paths {
        for spelling in spellings(path) {
            if let Some(own) = &own
                && own.includes(&spelling)
            {
                return Err(ExportWriteError::OntoCatalog { path: path.to_owned(), folder: own.root.clone() });
            }
            if let Some(folder) = catalog_folder_above(&spelling) {
                return Err(ExportWriteError::OntoCatalog { path: path.to_owned(), folder: folder.to_owned() });
            }
        }
    }
    Ok(())
}

/// A new image in a catalog folder is refused too. It would be one of the folder's own from then on, and so could
/// never be copied again.
pub(super) fn check_image_places(
    catalog_folder: &Path,
    image_folder: &Path,
    copies: &[&Path],
) -> Result<(), ExportWriteError> {
    if copies.is_empty() {
        return Ok(());
    }
    let own = Reach::of(catalog_folder);
    let real_image_folder = real_path(image_folder);
    for &copy in copies {
        let path = copy.to_owned();
        let real_copy = real_path(copy);
        if own.includes_image(&real_copy) {
            return Err(ExportWriteError::AmongCatalogImages { path, folder: own.root });
        }
        if let Some(folder) = catalog_folder_listing(&real_copy) {
            return Err(ExportWriteError::AmongCatalogImages { path, folder: folder.to_owned() });
        }
        if !real_copy.starts_with(&real_image_folder) {
            return Err(ExportWriteError::OutOfImageFolder { path, folder: image_folder.to_owned() });
        }
    }
    Ok(())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rewriting {
    All,
    /// An engine imports a file again whenever it is touched.
    OnlyChanged,
}

/// Replaces files whose places have been checked, and gives the paths that it wrote.
///
/// It takes the lock of the folder that they go to. One save sets off every window and command that follows the
/// catalogs, and two that staged the same file at once could put half of it in place.
pub(super) fn replace_in_turn(
    mut files: Vec<(PathBuf, Vec<u8>)>,
    rewriting: Rewriting,
) -> Result<Vec<PathBuf>, ExportWriteError> {
    if rewriting == Rewriting::OnlyChanged {
        files.retain(|(path, bytes)| !has_content(path, bytes));
        // The folder may be the catalogs' own, whose saves must not wait for as long as a game holds a file.
        for (path, _) in &files {
            require_free(path).map_err(|_| ExportWriteError::Held(path.clone()))?;
        }
    }
    let Some((first, _)) = files.first() else { return Ok(Vec::new()) };
    let _turn = take_turn_beside(first)?;
    replace_files(&files)?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

fn take_turn_beside(path: &Path) -> Result<FolderLock, ExportWriteError> {
    let real = real_path(path);
    let folder = real.parent().unwrap_or(&real);
    // A folder that does not exist has no lock.
    make_folder(folder)?;
    FolderLock::take(folder, PATIENCE).map_err(|Busy| ExportWriteError::Held(path.to_owned()))
}

pub(super) fn make_folder(folder: &Path) -> Result<(), ExportWriteError> {
    fs::create_dir_all(folder).map_err(|reason| ExportWriteError::NoFolder { path: folder.to_owned(), reason })
}

fn has_content(path: &Path, bytes: &[u8]) -> bool {
    // Only a regular file is opened, since a pipe could keep a reader waiting for ever.
    let is_alike = path.metadata().is_ok_and(|found| found.is_file() && found.len() == bytes.len() as u64);
    is_alike && fs::read(path).is_ok_and(|found| found == bytes)
}
