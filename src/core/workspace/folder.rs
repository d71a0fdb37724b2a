//! Reads a catalog folder into [`Sources`].

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io, iter, panic, thread};

use rayon::prelude::*;

use super::bytes::{read_bytes, text_content};
use super::file_content::{FileContent, ReadFile, gather};
use super::image::check_image_file;
use super::interrupted::Records;
use super::listing::{ListedFile, Listing, stamp};
use super::lock::{Busy, FolderLock, PATIENCE};
use super::shown_path::shown;
use crate::core::index::images::ImageHeader;
use crate::core::index::leftover::Leftover;
use crate::core::index::sources::{FileRole, MAX_FILE_MEBIBYTES, Sources};
use crate::core::index::unreadable::Unreadable;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;

/// Why a folder cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FolderError {
    /// Nothing is at this path.
    #[error("there is no folder {}", shown(.0))]
    NotFound(PathBuf),
    /// This path holds none of the four catalogs.
    #[error(
        "{} is not a catalog folder: it has no blocks.ron, items.ron, substances.ron or reactions.ron, and no folder \
         of those names",
        shown(.0)
    )]
    NotCatalogs(PathBuf),
    /// The system refused to list this folder.
    #[error("the folder {} cannot be read: {}", shown(.0), .1)]
    Unreadable(PathBuf, io::Error),
    /// Another program had this folder's lock for as long as a reader waits.
    #[error("another program that reads or saves {} has kept it locked for {} s", shown(.0), PATIENCE.as_secs())]
    Busy(PathBuf),
}

/// Reads and validates a catalog folder. Faults in its files are issues of the snapshot, not errors of this call.
///
/// It never writes. It waits up to 10 s for a save that is under way, and sees only whole saves.
pub fn load(folder: impl AsRef<Path>) -> Result<Snapshot, FolderError> {
    let sources = FolderReader::new(folder.as_ref()).read(&HashSet::new())?;
    Ok(Snapshot::new(sources, None))
}

pub(crate) fn require_catalogs(folder: &Path) -> Result<(), FolderError> {
    match fs::metadata(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(FolderError::NotFound(folder.to_owned())),
        Err(error) => Err(FolderError::Unreadable(folder.to_owned(), error)),
        Ok(_) if Kind::BASIC.iter().any(|&kind| has_catalog(folder, kind)) => Ok(()),
        Ok(_) => Err(FolderError::NotCatalogs(folder.to_owned())),
    }
}

/// A link that leads nowhere counts, so that it is reported as unreadable.
pub(super) fn has_catalog(folder: &Path, kind: Kind) -> bool {
    let subfolder = folder.join(kind.plural());
    let file = subfolder.with_extension("ron");
    subfolder.is_dir() || subfolder.is_symlink() || file.symlink_metadata().is_ok()
}

/// Reads a folder again and again, opening only the files that have changed.
#[derive(Debug)]
pub(crate) struct FolderReader {
    root: PathBuf,
    patience: Duration,
    /// The files as they were last read, by their paths within the folder.
    known: HashMap<Arc<str>, KnownFile>,
    folders: Vec<PathBuf>,
}

#[derive(Debug, Clone)]
struct KnownFile {
    /// `None` if it must be read again whatever the system says.
    stamp: Option<u64>,
    content: FileContent,
}

/// All that has to be read under the lock. Decoding it can wait until the lock is free again.
struct RawFolder {
    files: Vec<RawFile>,
    copies: Vec<Leftover>,
    records: Records,
}

struct RawFile {
    relative: Arc<str>,
    stamp: Option<u64>,
    content: RawContent,
}

enum RawContent {
    /// Unchanged since it was last read, or never read at all.
    Ready(FileContent),
    Text(Result<Vec<u8>, Unreadable>),
    /// No save writes an image, so it is opened later.
    Image(Result<PathBuf, Unreadable>),
}

impl FolderReader {
    pub fn new(root: &Path) -> Self {
        Self::with_patience(root, PATIENCE)
    }

    pub(super) fn with_patience(root: &Path, patience: Duration) -> Self {
        Self { root: root.to_owned(), patience, known: HashMap::new(), folders: Vec::new() }
    }

    /// The folders that the last call of [`Self::read`] went through.
    #[cfg(feature = "authoring")]
    pub(super) fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// `touched` are files to read even if the system says that they are unchanged.
    pub fn read(&mut self, touched: &HashSet<PathBuf>) -> Result<Sources, FolderError> {
        let lock = FolderLock::take(&self.root, self.patience).map_err(|Busy| FolderError::Busy(self.root.clone()))?;
        self.read_and_unlock(touched, lock)
    }

    pub(super) fn read_and_unlock(
        &mut self,
        touched: &HashSet<PathBuf>,
        lock: FolderLock,
    ) -> Result<Sources, FolderError> {
        let raw = self.read_raw(touched, &lock)?;
        drop(lock);
        Ok(self.decode(raw))
    }

    /// For a caller that has the lock already.
    #[cfg(feature = "authoring")]
    pub(super) fn read_under(&mut self, lock: &FolderLock) -> Result<Sources, FolderError> {
        let raw = self.read_raw(&HashSet::new(), lock)?;
        Ok(self.decode(raw))
    }

    fn read_raw(&mut self, touched: &HashSet<PathBuf>, _lock: &FolderLock) -> Result<RawFolder, FolderError> {
        self.folders.clear();
        require_catalogs(&self.root)?;
        let listing = Listing::of(&self.root).map_err(|error| FolderError::Unreadable(self.root.clone(), error))?;
        self.folders = listing.folders;
        let files = self.read_files(listing.files, touched);
        Ok(RawFolder { files, copies: listing.copies, records: Records::read(&self.root) })
    }

    /// Two threads share the files. The second is not one of the pool's, which might all be waiting for the same lock.
    fn read_files(&self, listed: Vec<ListedFile>, touched: &HashSet<PathBuf>) -> Vec<RawFile> {
        let unread = Mutex::new(listed);
        let take_next = || unread.lock().ok()?.pop();
        let read_the_rest = || iter::from_fn(take_next).map(|file| self.read_file(file, touched)).collect::<Vec<_>>();
        thread::scope(|scope| {
            let second_thread = thread::Builder::new().spawn_scoped(scope, read_the_rest);
            let mut files = read_the_rest();
            // Where no thread can be started, this one has read them all.
            if let Ok(second_thread) = second_thread {
                files.extend(second_thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
            }
            files
        })
    }

    fn read_file(&self, file: ListedFile, touched: &HashSet<PathBuf>) -> RawFile {
        let stamp = file.metadata.as_ref().ok().map(stamp);
        if let Some((relative, known)) = self.known.get_key_value(file.relative.as_str())
            && stamp.is_some()
            && known.stamp == stamp
            && !touched.contains(&file.path)
        {
            return RawFile { relative: relative.clone(), stamp, content: RawContent::Ready(known.content.clone()) };
        }
        let regular_file = match file.metadata {
            Ok(metadata) if metadata.is_file() => Ok(file.path),
            Ok(_) => Err(Unreadable::NotRegular),
            Err(error) => Err(error.into()),
        };
        let content = match file.role {
            FileRole::Stray => RawContent::Ready(FileContent::Stray),
            FileRole::Image => RawContent::Image(regular_file),
            FileRole::Catalog(_) | FileRole::Settings | FileRole::IdLock => {
                RawContent::Text(regular_file.and_then(|path| read_bytes(&path, MAX_FILE_MEBIBYTES)))
            }
        };
        RawFile { relative: file.relative.into(), stamp, content }
    }

    fn decode(&mut self, raw: RawFolder) -> Sources {
        self.known = raw.files.into_par_iter().map(|file| (file.relative.clone(), file.decode())).collect();
        let files =
            self.known.iter().map(|(path, known)| ReadFile { path: path.clone(), content: known.content.clone() });
        let mut sources = gather(files);
        sources.leftovers = raw.copies;
        raw.records.apply(&mut sources);
        sources
    }
}

impl RawFile {
    fn decode(self) -> KnownFile {
        let content = match self.content {
            RawContent::Ready(content) => content,
            RawContent::Text(bytes) => FileContent::Text(text_content(bytes)),
            RawContent::Image(path) => {
                let fault = match path {
                    Ok(path) => check_image_file(&path).err(),
                    Err(reason) => Some(reason.into()),
                };
                FileContent::Image(ImageHeader { fault, version: self.stamp.unwrap_or(0) })
            }
        };
        // A file that another program held can be read later, though nothing about it has changed.
        if matches!(content, FileContent::Text(Err(Unreadable::System(_)))) {
            return KnownFile { stamp: None, content };
        }
        KnownFile { stamp: self.stamp, content }
    }
}
