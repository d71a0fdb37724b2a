//! Which places a catalog folder reads, however a path is spelled and wherever its links lead.

use std::collections::HashSet;
use std::path::{self, Component, Path, PathBuf};

use super::commit::is_saved_file;
use super::folder::require_catalogs;
use super::listing::Listing;
use crate::core::index::sources::FileRole;
use crate::core::schema::kind::Kind;

/// More links than this in one path are a loop.
const MOST_LINKS: usize = 40;

/// `path` as it is written, with the links to its folder followed, and with all links followed.
pub(super) fn spellings(path: &Path) -> Vec<PathBuf> {
    let written = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut spellings = vec![real_path(&written)];
    if let Some(folder) = written.parent()
        && let Some(name) = written.file_name()
    {
        spellings.push(real_path(folder).join(name));
    }
    spellings.push(written);
    spellings
}

/// Like `canonicalize`, but also for a path that does not exist yet, and for a link to one.
pub(super) fn real_path(path: &Path) -> PathBuf {
    let absolute = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    follow(&absolute, &mut 0)
}

fn follow(path: &Path, followed_links: &mut usize) -> PathBuf {
    if let Ok(real) = path.canonicalize() {
        return real;
    }
    let mut real = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(part);
        if !real.has_root() {
            continue;
        }
        if let Ok(existing) = real.canonicalize() {
            real = existing;
        } else if let Ok(destination) = real.read_link()
            && *followed_links < MOST_LINKS
        {
            *followed_links += 1;
            real.pop();
            real = follow(&real.join(destination), followed_links);
        }
    }
    real
}

/// Letter case is ignored on every system, because a folder travels to systems that ignore it.
fn folded(path: &Path) -> PathBuf {
    PathBuf::from(path.to_string_lossy().to_lowercase())
}

/// Whether a catalog folder would read text from this path within it.
fn is_read_as_text(relative: &Path) -> bool {
    let names: Vec<_> = relative.iter().map(|name| name.to_string_lossy().to_lowercase()).collect();
    is_saved_file(&names.join("/"))
}

pub(super) fn catalog_folder_above(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| {
        let is_its_file = path.strip_prefix(folder).is_ok_and(is_read_as_text);
        is_its_file && require_catalogs(folder).is_ok()
    })
}

/// The catalog folder that would list an image at `path` among its own.
pub(super) fn catalog_folder_listing(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|folder| path.strip_prefix(folder).is_ok_and(is_listed) && has_catalog_text(folder))
}

/// A listing passes over all that is hidden.
fn is_listed(relative: &Path) -> bool {
    relative.iter().all(|name| !name.as_encoded_bytes().starts_with(b"."))
}

/// Stricter than [`require_catalogs`], since a game may well keep its images in folders named `blocks` and `items`.
fn has_catalog_text(folder: &Path) -> bool {
    Kind::BASIC.iter().any(|kind| {
        let subfolder = folder.join(kind.plural());
        if subfolder.with_extension("ron").exists() {
            return true;
        }
        let listing = Listing::of(&subfolder).unwrap_or_default();
        listing.files.iter().any(|file| file.role != FileRole::Image)
    })
}

/// Every place that one catalog folder reads from, wherever its links lead.
pub(super) struct Reach {
    pub root: PathBuf,
    /// Real paths, folded.
    files: HashSet<PathBuf>,
    folders: Vec<ReachedFolder>,
}

struct ReachedFolder {
    /// Its real path, folded.
    real: PathBuf,
    /// Its path within the catalog folder.
    relative: PathBuf,
}

impl Reach {
    pub fn of(root: &Path) -> Self {
        let mut reach = Self { root: root.to_owned(), files: HashSet::new(), folders: Vec::new() };
        reach.add_folder(root);
        let listing = Listing::of(root).unwrap_or_default();
        for folder in &listing.folders {
            reach.add_folder(folder);
        }
        for file in &listing.files {
            if file.role == FileRole::Stray {
                continue;
            }
            reach.files.insert(folded(&real_path(&file.path)));
            // A link that leads nowhere would lead to a folder that the export makes.
            if file.metadata.is_err() {
                reach.add_folder(&file.path);
            }
        }
        reach
    }

    fn add_folder(&mut self, path: &Path) {
        if let Ok(relative) = path.strip_prefix(&self.root) {
            self.folders.push(ReachedFolder { real: folded(&real_path(path)), relative: relative.to_owned() });
        }
    }

    pub fn includes(&self, path: &Path) -> bool {
        let path = folded(path);
        if self.files.contains(&path) {
            return true;
        }
        self.folders.iter().any(|folder| match path.strip_prefix(&folder.real) {
            Ok(below) => is_read_as_text(&folder.relative.join(below)),
            Err(_) => false,
        })
    }

    /// Whether the folder reads an image at `path`, or would if one were put there.
    pub fn includes_image(&self, path: &Path) -> bool {
        let path = folded(path);
        if self.files.contains(&path) {
            return true;
        }
        self.folders.iter().any(|folder| path.strip_prefix(&folder.real).is_ok_and(is_listed))
    }
}
