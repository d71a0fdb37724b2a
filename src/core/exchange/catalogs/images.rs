//! Where each of another game's images goes in this folder. No image here is ever replaced.

use std::cell::RefCell;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::other_game::{Origin, OtherGame};
use crate::core::index::images::Images;
use crate::core::schema::links::image_path;

/// Ends the search for a name where no name will do.
const MOST_NAMES: u32 = 1000;

/// `ore_2.png`, `ore_3.png` and so on, for an image whose own name is taken. `None` if the path has no ending.
pub(crate) fn numbered_names(path: &str) -> Option<impl Iterator<Item = String>> {
    let (stem, ending) = path.rsplit_once('.')?;
    Some((2..=MOST_NAMES).map(move |number| format!("{stem}_{number}.{ending}")))
}

/// What this folder has at a path that an image could go to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occupant {
    Nothing,
    SameImage,
    SomethingElse,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ImageCopy {
    pub from: PathBuf,
    /// Within this folder.
    pub to: String,
}

/// Looks at the files. It is `None` where the open catalogs have no folder to copy images into.
pub(crate) type LookAtFolder<'a> = Option<&'a dyn Fn(&ImageCopy) -> Occupant>;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum ImageFate {
    Copied(ImageCopy),
    /// This folder has the same image at this path.
    Here(String),
    /// There is nothing to copy, or nowhere to put it. The path stays as it is written.
    NotBrought,
}

impl ImageFate {
    /// The path to write in place of `written`, if the image has another here.
    pub fn new_path(&self, written: &str) -> Option<&str> {
        let path = match self {
            Self::Copied(copy) => &copy.to,
            Self::Here(path) => path,
            Self::NotBrought => return None,
        };
        if image_path(written).as_ref() == Some(path) { None } else { Some(path) }
    }
}

/// Many definitions share an image, and its files are compared once.
pub(super) struct ImageFates<'a> {
    other: &'a OtherGame,
    ours: &'a Images,
    look: LookAtFolder<'a>,
    known: RefCell<FxHashMap<String, ImageFate>>,
}

impl<'a> ImageFates<'a> {
    pub fn new(other: &'a OtherGame, ours: &'a Images, look: LookAtFolder<'a>) -> Self {
        Self { other, ours, look, known: RefCell::default() }
    }

    pub fn of(&self, written: &str) -> ImageFate {
        let Some(path) = image_path(written) else { return ImageFate::NotBrought };
        let mut known = self.known.borrow_mut();
        known.entry(path).or_insert_with_key(|path| self.decide(path).unwrap_or(ImageFate::NotBrought)).clone()
    }

    /// The image goes to the first of `ore.png`, `ore_2.png`, … that is free or holds it already.
    fn decide(&self, path: &str) -> Option<ImageFate> {
        let Origin::Folder(their_folder) = &self.other.origin else { return None };
        let theirs = &self.other.snapshot.index.images;
        let actual = if theirs.headers.contains_key(path) { path } else { theirs.in_any_case(path)? };
        if theirs.headers.get(actual)?.fault.is_some() {
            return None;
        }
        let look = self.look?;
        let numbered = numbered_names(actual)?;
        // Another of their images may come later, and need its own name.
        let unclaimed = numbered.filter(|name| theirs.in_any_case(name).is_none());
        for name in std::iter::once(actual.to_owned()).chain(unclaimed) {
            let copy = ImageCopy { from: their_folder.join(actual), to: self.ours.as_spelled_here(&name).to_owned() };
            match look(&copy) {
                Occupant::Nothing => return Some(ImageFate::Copied(copy)),
                Occupant::SameImage => return Some(ImageFate::Here(copy.to)),
                Occupant::SomethingElse => {}
            }
        }
        None
    }
}
