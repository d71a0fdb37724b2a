//! One export from start to end, with its images: once, or again after each save.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::export::{ExportWriteError, Rewriting, check_image_places, check_places, make_folder, replace_in_turn};
use super::export_images::{ImageCopier, ImageReport};
#[cfg(feature = "gui")]
use super::exported_file::ExportedFile;
use crate::core::exchange::export::{ExportError, ExportTarget};
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

/// The time before an export that follows the saves tries a failed write again.
pub(crate) const RETRY_PAUSE: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ExportRequest {
    pub target: ExportTarget,
    pub out: PathBuf,
    /// The folder to copy the images in use to.
    pub images: Option<PathBuf>,
}

impl ExportRequest {
    /// Readies an export that is to follow the saves: refuses a place that no save could write, and makes the folders
    /// that lead to the others.
    pub fn set_up(&self, snapshot: &Snapshot, catalog_folder: &Path) -> Result<(), ExportWriteError> {
        check_places(Some(catalog_folder), [self.out.as_path()])?;
        if let Some(image_folder) = &self.images {
            let copies: Vec<_> = snapshot.images_in_use().iter().map(|name| image_folder.join(name)).collect();
            let places: Vec<_> = copies.iter().map(PathBuf::as_path).collect();
            check_image_places(catalog_folder, image_folder, &places)?;
        }
        for folder in self.enclosing_folders() {
            make_folder(folder)?;
        }
        Ok(())
    }

    /// The folders that hold the export and its folder of images. The working directory is not among them.
    fn enclosing_folders(&self) -> impl Iterator<Item = &Path> {
        let places = [Some(&self.out), self.images.as_ref()].into_iter().flatten();
        places.filter_map(|place| place.parent()).filter(|folder| !folder.as_os_str().is_empty())
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct ExportReport {
    pub written: Vec<PathBuf>,
    /// Every file of the export, whether it had to be written or not.
    #[cfg(feature = "gui")]
    pub files: Vec<ExportedFile>,
    pub images: ImageReport,
}

impl ExportReport {
    pub fn has_changed_anything(&self) -> bool {
        !self.written.is_empty() || !self.images.copied.is_empty()
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum NotExported {
    #[error(transparent)]
    Blocked(#[from] Blocked),
    #[error(transparent)]
    Making(ExportError),
    #[error(transparent)]
    Writing(#[from] ExportWriteError),
}

impl From<ExportError> for NotExported {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Blocked(blocked) => Self::Blocked(blocked),
            _ => Self::Making(error),
        }
    }
}

impl NotExported {
    /// Whether the same catalogs may be exported at another try.
    pub fn may_pass(&self) -> bool {
        matches!(self, Self::Writing(error) if !error.is_refused_place())
    }
}

#[derive(Debug)]
pub(crate) struct Exporter {
    pub request: ExportRequest,
    /// `None` for the built-in starter, which has no images on disk to copy.
    catalog_folder: Option<PathBuf>,
    image_copier: ImageCopier,
}

impl Exporter {
    pub fn new(request: ExportRequest, catalog_folder: Option<&Path>) -> Self {
        Self { request, catalog_folder: catalog_folder.map(Path::to_owned), image_copier: ImageCopier::default() }
    }

    /// Writes every file of the export.
    pub fn export_once(mut self, snapshot: &Snapshot) -> Result<ExportReport, NotExported> {
        if self.request.images.is_some() {
            // A broken definition would not tell which images it uses.
            snapshot.bake()?;
        }
        self.export(snapshot, Rewriting::All)
    }

    /// Writes the files whose bytes have changed. Whatever the target reads, all must bake, so that several exports of
    /// one game stay in step.
    ///
    /// The request must have been [set up](ExportRequest::set_up) at some time. A folder that has gone since is not
    /// made again: the game's project may have been renamed, and would then miss every save without a word.
    pub fn bring_up_to_date(&mut self, snapshot: &Snapshot) -> Result<ExportReport, NotExported> {
        snapshot.bake()?;
        if let Some(gone) = self.request.enclosing_folders().find(|folder| !folder.exists()) {
            return Err(ExportWriteError::FolderGone(gone.to_owned()).into());
        }
        self.export(snapshot, Rewriting::OnlyChanged)
    }

    fn export(&mut self, snapshot: &Snapshot, rewriting: Rewriting) -> Result<ExportReport, NotExported> {
        let files = self.request.target.files(snapshot, &self.request.out)?;
        check_places(self.catalog_folder.as_deref(), files.iter().map(|(path, _)| path.as_path()))?;
        // The images come first, so that a game that reloads at once finds all that the export names.
        let images = match (&self.catalog_folder, &self.request.images) {
            (Some(from), Some(to)) => self.image_copier.copy(snapshot, from, to)?,
            _ => ImageReport::default(),
        };
        #[cfg(feature = "gui")]
        let exported_files = files.iter().map(|(path, bytes)| ExportedFile::new(path, bytes)).collect();
        let written = replace_in_turn(files, rewriting)?;
        Ok(ExportReport {
            written,
            #[cfg(feature = "gui")]
            files: exported_files,
            images,
        })
    }
}
