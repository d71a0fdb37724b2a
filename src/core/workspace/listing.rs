//! Finds the files that matter in a catalog folder, without reading any.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::hash::{Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use crate::core::catalog::sources::{FileRole, catalog_holding};

/// More entries than this mean that a link leads somewhere it should not.
const MAX_ENTRIES: usize = 1_000_000;
const MAX_FOLDER_DEPTH: usize = 64;

/// A digest of what the system says about a file. It changes when the content may have.
pub(super) fn stamp(metadata: &Metadata) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    (metadata.len(), metadata.modified().ok()).hash(&mut hasher);
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()).hash(&mut hasher);
    }
    hasher.finish()
}

#[derive(Debug)]
pub(super) struct Listed {
    pub relative: String,
    pub path: PathBuf,
    pub role: FileRole,
    pub metadata: io::Result<Metadata>,
}

#[derive(Debug, Default)]
pub(super) struct Listing {
    pub files: Vec<Listed>,
    pub folders: Vec<PathBuf>,
    /// Each link is followed once, so that links among folders cannot multiply the walk.
    followed_links: HashSet<PathBuf>,
    entries: usize,
}

impl Listing {
    pub fn of(root: &Path) -> io::Result<Self> {
        let mut listing = Self::default();
        listing.walk(root, "", &mut vec![root.canonicalize()?])?;
        if listing.entries > MAX_ENTRIES {
            return Err(io::Error::other(format!("it holds more than {MAX_ENTRIES} files, which is the limit")));
        }
        Ok(listing)
    }

    /// `ancestors` holds the real path of each folder from the root down to `folder`.
    fn walk(&mut self, folder: &Path, prefix: &str, ancestors: &mut Vec<PathBuf>) -> io::Result<()> {
        if ancestors.len() > MAX_FOLDER_DEPTH {
            return Err(io::Error::other(format!(
                "folders are nested more than {MAX_FOLDER_DEPTH} deep, which is the limit"
            )));
        }
        let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        self.folders.push(folder.to_owned());
        self.entries += entries.len();
        for entry in entries {
            let name = entry.file_name();
            // Editors' leftovers either start with a dot, or end in something other than a known extension.
            if name.as_encoded_bytes().starts_with(b".") || self.entries > MAX_ENTRIES {
                continue;
            }
            let (relative, path) = (format!("{prefix}{}", name.to_string_lossy()), entry.path());
            let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
            if !(entry.file_type().is_ok_and(|kind| kind.is_dir()) || is_link && path.is_dir()) {
                self.files.extend(FileRole::of(&relative).map(|role| Listed {
                    metadata: fs::metadata(&path),
                    relative,
                    path,
                    role,
                }));
                continue;
            }
            let place = ancestors.last().map(|parent| parent.join(&name)).unwrap_or_default();
            let real = if is_link {
                path.canonicalize().ok().filter(|_| self.followed_links.insert(place))
            } else {
                Some(place)
            };
            let Some(real) = real.filter(|real| !ancestors.contains(real)) else { continue };
            ancestors.push(real);
            let walked = self.walk(&path, &format!("{relative}/"), ancestors);
            ancestors.pop();
            if let (Err(error), Some(kind)) = (walked, catalog_holding(&relative)) {
                self.files.push(Listed { relative, path, role: FileRole::Catalog(kind), metadata: Err(error) });
            }
        }
        Ok(())
    }
}
