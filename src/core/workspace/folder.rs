//! Reads a catalog folder into [`Sources`].

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::listing::{Listed, Listing, stamp};
use crate::core::catalog::kind::Kind;
use crate::core::catalog::snapshot::Snapshot;
use crate::core::catalog::sources::{Content, FileRole, ImageHeader, Images, MAX_FILE_MEBIBYTES, Sources, Unreadable};
use crate::core::text::document::{Document, EncodingError};

/// Why a folder cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FolderError {
    /// Nothing is at this path.
    #[error("there is no folder {}", .0.display())]
    NotFound(PathBuf),
    /// This path holds none of the four catalogs.
    #[error("{} is not a catalog folder: it has no blocks.ron, items.ron, substances.ron or reactions.ron, and no folder of those names", .0.display())]
    NotCatalogs(PathBuf),
    /// The system refused to list this folder.
    #[error("the folder {} cannot be read: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
}

/// Reads and validates a catalog folder. Faults in its files are issues of the snapshot, not errors of this call.
pub fn load(folder: impl AsRef<Path>) -> Result<Snapshot, FolderError> {
    Ok(Snapshot::new(FolderReader::new(folder.as_ref()).read(&HashSet::new())?, None))
}

pub(crate) fn require_catalogs(folder: &Path) -> Result<(), FolderError> {
    let holds = |kind: &Kind| {
        folder.join(kind.plural()).is_dir() || folder.join(format!("{}.ron", kind.plural())).symlink_metadata().is_ok()
    };
    match fs::metadata(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(FolderError::NotFound(folder.to_owned())),
        Err(error) => Err(FolderError::Unreadable(folder.to_owned(), error)),
        Ok(_) if Kind::CATALOGS.iter().any(holds) => Ok(()),
        Ok(_) => Err(FolderError::NotCatalogs(folder.to_owned())),
    }
}

/// The bytes of a regular file that is within a size limit. A pipe is never opened, since that could wait forever.
pub(crate) fn read_bytes(path: &Path, max_mebibytes: u64) -> Result<Vec<u8>, Unreadable> {
    let (metadata, limit) = (fs::metadata(path)?, max_mebibytes << 20);
    if !metadata.is_file() {
        return Err(Unreadable::NotRegular);
    }
    let mut bytes = Vec::new();
    if metadata.len() <= limit {
        bytes.reserve_exact(metadata.len() as usize + 1);
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    }
    if metadata.len().max(bytes.len() as u64) > limit { Err(Unreadable::TooLarge(max_mebibytes)) } else { Ok(bytes) }
}

pub(crate) fn text_content(bytes: Result<Vec<u8>, Unreadable>) -> Content {
    let document = Document::decode(bytes?)?;
    let first_line = document.text().split('\n').next().unwrap_or_default();
    if first_line.trim_end().contains('\r') {
        Err(EncodingError::CarriageReturns.into())
    } else {
        Ok(Arc::new(document))
    }
}

/// An image's size, from its header and without decoding it.
pub(crate) fn image_size(mut image: impl BufRead + Seek) -> Result<(usize, usize), String> {
    /// How far from a PNG's end its closing chunk is looked for. Some tools append data after it.
    const TAIL: u64 = 1 << 16;
    let is_png = image.fill_buf().is_ok_and(|start| start.starts_with(b"\x89PNG"));
    let size = imagesize::reader_size(&mut image)
        .map_err(|_| "it is not a PNG, JPEG, TGA or BMP image, or its header is damaged")?;
    if is_png {
        let mut tail = Vec::new();
        let length = image.seek(io::SeekFrom::End(0));
        let at_tail = length.and_then(|length| image.seek(io::SeekFrom::Start(length.saturating_sub(TAIL))));
        at_tail.and_then(|_| image.take(TAIL).read_to_end(&mut tail)).map_err(|error| error.to_string())?;
        if size.width.max(size.height) <= crate::core::catalog::sources::MAX_IMAGE_SIDE
            && !tail.windows(4).rev().any(|chunk| chunk == b"IEND")
        {
            return Err("it is cut short".to_owned());
        }
    }
    Ok((size.width, size.height))
}

/// What was read from one file.
#[derive(Debug, Clone)]
pub(crate) enum FileContent {
    Text(Content),
    Image(ImageHeader),
    Stray,
}

pub(crate) fn gather(files: impl IntoIterator<Item = (Arc<str>, FileContent)>) -> Sources {
    let (mut sources, mut headers) = (Sources::default(), BTreeMap::new());
    for (path, content) in files {
        match content {
            FileContent::Text(content) => drop(sources.texts.insert(path, content)),
            FileContent::Image(header) => drop(headers.insert(path, header)),
            FileContent::Stray => drop(sources.strays.insert(path)),
        }
    }
    Sources { images: Arc::new(Images::new(headers)), ..sources }
}

/// Reads a folder again and again, opening only the files that have changed.
#[derive(Debug)]
pub(crate) struct FolderReader {
    root: PathBuf,
    known: HashMap<Arc<str>, (Option<u64>, FileContent)>,
    /// The folders that the last reading went through.
    pub folders: Vec<PathBuf>,
}

impl FolderReader {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), known: HashMap::new(), folders: Vec::new() }
    }

    /// `named` are files to read even if the system says that they are unchanged.
    pub fn read(&mut self, named: &HashSet<PathBuf>) -> Result<Sources, FolderError> {
        self.folders.clear();
        require_catalogs(&self.root)?;
        let listing = super::commit::recover(&self.root)
            .and_then(|()| Listing::of(&self.root))
            .map_err(|error| FolderError::Unreadable(self.root.clone(), error))?;
        let read = |file: Listed| {
            let stamp = file.metadata.as_ref().ok().map(stamp);
            match self.known.get_key_value(file.relative.as_str()) {
                Some((path, known)) if stamp.is_some() && known.0 == stamp && !named.contains(&file.path) => {
                    (path.clone(), known.clone())
                }
                _ => (Arc::from(file.relative.as_str()), (stamp, read_listed(file, stamp))),
            }
        };
        self.known = listing.files.into_par_iter().map(read).collect();
        self.folders = listing.folders;
        Ok(gather(self.known.iter().map(|(path, (_, content))| (path.clone(), content.clone()))))
    }
}

fn read_listed(file: Listed, stamp: Option<u64>) -> FileContent {
    let regular = file
        .metadata
        .map_err(Unreadable::from)
        .and_then(|metadata| metadata.is_file().then_some(()).ok_or(Unreadable::NotRegular));
    match file.role {
        FileRole::Stray => FileContent::Stray,
        FileRole::Image => {
            let opened = regular.and_then(|()| Ok(File::open(&file.path)?)).map_err(|reason| reason.to_string());
            FileContent::Image(ImageHeader {
                size: opened.and_then(|image| image_size(BufReader::new(image))),
                version: stamp.unwrap_or(0),
            })
        }
        _ => FileContent::Text(text_content(regular.and_then(|()| read_bytes(&file.path, MAX_FILE_MEBIBYTES)))),
    }
}
