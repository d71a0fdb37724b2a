//! Finds the files that matter in a catalog folder, without reading any.

use std::collections::HashSet;
use std::fs::{self, DirEntry, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use super::interrupted::{copy_behind_link, copy_named};
use super::shown_path::shown;
use crate::core::index::leftover::Leftover;
use crate::core::index::sources::{FileRole, catalog_holding};
use crate::core::text::phrase::quoted;

/// More entries than this mean that a link leads somewhere it should not.
const MAX_ENTRIES: usize = 1_000_000;
pub(super) const MAX_FOLDER_DEPTH: usize = 64;
/// Notes and editors' leftovers. A broken link with such a name was never a folder.
const ENDINGS_OF_OTHER_FILES: [&str; 7] = ["~", ".bak", ".md", ".orig", ".swp", ".tmp", ".txt"];

pub(super) fn may_be_folder(name: &str) -> bool {
    !ENDINGS_OF_OTHER_FILES.iter().any(|ending| name.ends_with(ending))
}

/// A digest of what the system says about a file. It changes when the content may have.
pub(super) fn stamp(metadata: &Metadata) -> u64 {
    let mut hasher = DefaultHasher::new();
    metadata.len().hash(&mut hasher);
    metadata.modified().ok().hash(&mut hasher);
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;

        metadata.ino().hash(&mut hasher);
        metadata.ctime().hash(&mut hasher);
        metadata.ctime_nsec().hash(&mut hasher);
    }
    hasher.finish()
}

#[derive(Debug)]
pub(super) struct ListedFile {
    /// The path within the catalog folder, with `/` between its parts.
    pub relative: String,
    pub path: PathBuf,
    pub role: FileRole,
    pub metadata: io::Result<Metadata>,
}

/// What a name in a folder is, before any link is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PathType {
    Folder,
    Link,
    Other,
}

impl PathType {
    fn of(entry: &DirEntry) -> Self {
        match entry.file_type() {
            Ok(found) if found.is_symlink() => Self::Link,
            Ok(found) if found.is_dir() => Self::Folder,
            _ => Self::Other,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Listing {
    pub files: Vec<ListedFile>,
    pub folders: Vec<PathBuf>,
    /// The texts that interrupted saves have left.
    pub copies: Vec<Leftover>,
    /// Each link is followed once, so that links among folders cannot multiply the walk.
    followed_links: HashSet<PathBuf>,
    entry_count: usize,
}

impl Listing {
    pub fn of(root: &Path) -> io::Result<Self> {
        let mut listing = Self::default();
        listing.walk(root, "", &mut vec![root.canonicalize()?])?;
        if listing.entry_count > MAX_ENTRIES {
            return Err(io::Error::other(format!("it holds more than {MAX_ENTRIES} files, which is the limit")));
        }
        Ok(listing)
    }

    /// `ancestors` holds the real path of each folder from the root down to `folder`.
    fn walk(&mut self, folder: &Path, prefix: &str, ancestors: &mut Vec<PathBuf>) -> io::Result<()> {
        if ancestors.len() > MAX_FOLDER_DEPTH {
            let message = format!("folders are nested more than {MAX_FOLDER_DEPTH} deep, which is the limit");
            return Err(io::Error::other(message));
        }
        let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_cached_key(DirEntry::file_name);
        self.folders.push(folder.to_owned());
        self.entry_count += entries.len();
        for entry in entries {
            if self.entry_count > MAX_ENTRIES {
                break;
            }
            self.add_entry(&entry, prefix, ancestors);
        }
        Ok(())
    }

    fn add_entry(&mut self, entry: &DirEntry, prefix: &str, ancestors: &mut Vec<PathBuf>) {
        let name = entry.file_name();
        let shown_name = name.to_string_lossy();
        if let Some(copy) = copy_named(prefix, &shown_name) {
            self.copies.push(copy);
        }
        // Editors' leftovers either start with a dot, or end in something other than a known extension.
        if shown_name.starts_with('.') {
            return;
        }
        let relative = format!("{prefix}{shown_name}");
        let path = entry.path();
        let in_real_parent = || ancestors.last().map(|parent| parent.join(&name)).unwrap_or_default();
        match PathType::of(entry) {
            PathType::Folder => {
                let real_path = in_real_parent();
                self.add_folder(relative, path, real_path, ancestors);
            }
            PathType::Link if path.is_dir() => {
                let is_first_visit = self.followed_links.insert(in_real_parent());
                if is_first_visit && let Ok(real_path) = path.canonicalize() {
                    self.add_folder(relative, path, real_path, ancestors);
                }
            }
            path_type @ (PathType::Link | PathType::Other) => self.add_file(relative, path, path_type),
        }
    }

    fn add_folder(&mut self, relative: String, path: PathBuf, real_path: PathBuf, ancestors: &mut Vec<PathBuf>) {
        if ancestors.contains(&real_path) {
            // Further down, such a link hides nothing. In the root it stands for a whole catalog.
            let is_in_root = ancestors.len() == 1;
            if is_in_root {
                self.add_unreadable_folder(relative, path, io::Error::other("it is a link to the folder it is in"));
            }
            return;
        }
        ancestors.push(real_path);
        let walked = self.walk(&path, &format!("{relative}/"), ancestors);
        ancestors.pop();
        if let Err(error) = walked {
            self.add_unreadable_folder(relative, path, error);
        }
    }

    fn add_file(&mut self, relative: String, path: PathBuf, path_type: PathType) {
        let is_link = path_type == PathType::Link;
        if is_link && let Some(copy) = copy_behind_link(&path, &relative) {
            self.copies.push(copy);
        }
        if let Some(role) = FileRole::of(&relative) {
            let metadata = fs::metadata(&path).map_err(|error| with_destination(error, &path));
            self.files.push(ListedFile { relative, path, role, metadata });
            return;
        }
        if !is_link || !may_be_folder(&relative) {
            return;
        }
        // A link that leads nowhere may stand for a folder full of definitions.
        if let Err(error) = fs::metadata(&path) {
            let error = with_destination(error, &path);
            self.add_unreadable_folder(relative, path, error);
        }
    }

    /// Outside the catalogs, a folder that cannot be read is no concern of ours.
    fn add_unreadable_folder(&mut self, relative: String, path: PathBuf, error: io::Error) {
        if let Some(kind) = catalog_holding(&relative) {
            self.files.push(ListedFile { relative, path, role: FileRole::Catalog(kind), metadata: Err(error) });
        }
    }
}

/// Adds where `path` points, if it is a link.
fn with_destination(error: io::Error, path: &Path) -> io::Error {
    let Ok(destination) = path.read_link() else {
        return error;
    };
    let destination = quoted(&shown(&destination));
    io::Error::new(error.kind(), format!("it is a link to {destination}, which cannot be followed: {error}"))
}
