//! The content of a catalog folder, in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::Arc;

use super::images::{IMAGE_EXTENSIONS, Images};
use super::leftover::Leftover;
use super::unreadable::Unreadable;
use crate::core::schema::kind::Kind;
use crate::core::text::document::Document;

pub(crate) const SETTINGS_FILE: &str = "workshop.ron";
pub(crate) const ID_LOCK_FILE: &str = "ids.lock";
pub(crate) const MAX_FILE_MEBIBYTES: u64 = 256;

pub(crate) type Content = Result<Arc<Document>, Unreadable>;

/// What a file is for, going by its path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileRole {
    Catalog(Kind),
    Settings,
    IdLock,
    Image,
    /// A `.ron` file that belongs to no catalog.
    Stray,
}

impl FileRole {
    /// `None` for a file that is no concern of the Workshop's.
    pub fn of(path: &str) -> Option<Self> {
        if path == ID_LOCK_FILE {
            return Some(Self::IdLock);
        }
        let (stem, extension) = path.rsplit_once('.')?;
        if IMAGE_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension)) {
            return Some(Self::Image);
        }
        if !extension.eq_ignore_ascii_case("ron") {
            return None;
        }
        match catalog_holding(stem) {
            Some(kind) => Some(Self::Catalog(kind)),
            None if path == SETTINGS_FILE => Some(Self::Settings),
            None => Some(Self::Stray),
        }
    }
}

/// The catalog whose folder is, or holds, `path`.
pub(crate) fn catalog_holding(path: &str) -> Option<Kind> {
    let top = path.split('/').next()?;
    Kind::ALL.into_iter().find(|kind| kind.plural() == top)
}

/// Paths are relative to the folder, with `/` between their parts.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Sources {
    /// The files that are read as text, and each catalog's subfolders that could not be listed.
    pub texts: BTreeMap<Arc<str>, Content>,
    pub images: Arc<Images>,
    pub strays: BTreeSet<Arc<str>>,
    pub leftovers: Vec<Leftover>,
    /// Why the folder as a whole could not be read.
    pub failure: Option<String>,
}

impl Sources {
    /// The files of one catalog, and those of its subfolders that could not be listed, in order of path.
    pub fn files_of(&self, kind: Kind) -> impl Iterator<Item = (&Arc<str>, &Content)> {
        let name = kind.plural();
        let from_name = self.texts.range::<str, _>((Bound::Included(name), Bound::Unbounded));
        from_name.take_while(move |(path, _)| path.starts_with(name)).filter(move |(path, _)| {
            match FileRole::of(path) {
                Some(FileRole::Catalog(own)) => own == kind,
                _ => catalog_holding(path) == Some(kind),
            }
        })
    }
}

#[cfg(feature = "authoring")]
impl Sources {
    /// What stands for a folder that cannot be read.
    pub fn unreadable(reason: impl ToString) -> Self {
        Self { failure: Some(reason.to_string()), ..Self::default() }
    }

    pub fn document(&self, path: &str) -> Option<&Arc<Document>> {
        self.texts.get(path)?.as_ref().ok()
    }

    /// Puts a file in, or takes it out.
    pub fn set(&mut self, path: &Arc<str>, document: Option<Arc<Document>>) {
        match document {
            Some(document) => self.texts.insert(path.clone(), Ok(document)),
            None => self.texts.remove(path),
        };
    }
}
