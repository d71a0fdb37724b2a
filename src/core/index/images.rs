//! The folder's images, known by their headers alone.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::unreadable::Unreadable;
use crate::core::text::suggest::Dictionary;

/// The longest side of an image, in pixels.
pub(crate) const MAX_IMAGE_SIDE: usize = 8192;
pub(crate) const IMAGE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "tga", "bmp"];

/// Why an image cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ImageError {
    #[error("it is not a PNG, JPEG, TGA or BMP image, or its header is damaged")]
    BadHeader,
    #[error("it is cut short")]
    CutShort,
    #[error("it is {width} × {height} pixels, and the limit is {MAX_IMAGE_SIDE} × {MAX_IMAGE_SIDE}")]
    TooLarge { width: usize, height: usize },
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ImageHeader {
    pub fault: Option<ImageError>,
    /// Differs whenever the file's content may.
    pub version: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Images {
    pub headers: BTreeMap<Arc<str>, ImageHeader>,
    /// Made only once an image is missing.
    spellings: OnceLock<Spellings>,
}

#[derive(Debug)]
struct Spellings {
    by_lower_case: BTreeMap<String, Arc<str>>,
    dictionary: Dictionary,
}

impl PartialEq for Images {
    fn eq(&self, other: &Self) -> bool {
        self.headers == other.headers
    }
}

impl Eq for Images {}

impl Images {
    pub fn new(headers: BTreeMap<Arc<str>, ImageHeader>) -> Self {
        Self { headers, spellings: OnceLock::new() }
    }

    fn spellings(&self) -> &Spellings {
        self.spellings.get_or_init(|| Spellings {
            by_lower_case: self.headers.keys().map(|path| (path.to_lowercase(), path.clone())).collect(),
            dictionary: Dictionary::new(self.headers.keys().cloned()),
        })
    }

    pub fn in_any_case(&self, path: &str) -> Option<&str> {
        self.spellings().by_lower_case.get(&path.to_lowercase()).map(|path| &**path)
    }

    /// `path` as an image here spells it, if one does. On Windows and macOS, two names that differ only in letter case
    /// are one file.
    #[cfg(feature = "authoring")]
    pub fn as_spelled_here<'a>(&'a self, path: &'a str) -> &'a str {
        if self.headers.contains_key(path) { path } else { self.in_any_case(path).unwrap_or(path) }
    }

    pub fn nearest(&self, path: &str) -> Option<&str> {
        self.spellings().dictionary.nearest(path)
    }
}
