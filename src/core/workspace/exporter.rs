//! One export from start to end, with its images: once, or again after each save.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::export::{ExportWriteError, Rewriting, check_places, replace_in_turn};
use super::export_images::{ImageCopier, ImageReport};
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

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct ExportReport {
    pub written: Vec<PathBuf>,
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
    pub fn bring_up_to_date(&mut self, snapshot: &Snapshot) -> Result<ExportReport, NotExported> {
        snapshot.bake()?;
        self.export(snapshot, Rewriting::OnlyChanged)
    }

    fn export(&mut self, snapshot: &Snapshot, rewriting: Rewriting) -> Result<ExportReport, NotExported> {
        let files = self.request.target.files(snapshot, &self.request.out)?;
        check_places(self.catalog_folder.as_deref(), &files)?;
        // The images come first, so that a game that reloads at once finds all that the export names.
        let images = match (&self.catalog_folder, &self.request.images) {
            (Some(from), Some(to)) => self.image_copier.copy(snapshot, from, to)?,
            _ => ImageReport::default(),
        };
        let written = replace_in_turn(files, rewriting)?;
        Ok(ExportReport { written, images })
    }
}
