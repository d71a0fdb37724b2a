//! Brings one image into the folder, and never over another file.

use std::collections::BTreeSet;
use std::path::Path;

use super::image::check_image_file;
use super::image_copies::{CopiedImages, CopyError, occupant};
use crate::core::exchange::catalogs::images::{ImageCopy, Occupant, numbered_names};
use crate::core::index::images::{IMAGE_EXTENSIONS, ImageError, Images};
use crate::core::schema::links::image_path;
use crate::core::text::phrase::{listed, quoted};

/// A folder with one of these in a file's name could not be checked out on Windows.
const UNPORTABLE_SIGNS: [char; 7] = ['<', '>', ':', '"', '|', '?', '*'];

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum ImageIntake {
    Copy(ImageCopy),
    /// The folder has this very image at this path.
    AlreadyHere(String),
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(crate) enum IntakeError {
    #[error("there is no file at that path")]
    NoFile,
    #[error("that file cannot be used, because {0}")]
    Unusable(#[from] ImageError),
    #[error("the copy needs a place inside the catalog folder, such as `textures/ore.png`")]
    Outside,
    #[error("the Workshop does not see a file or a folder whose name starts with a full stop")]
    Hidden,
    #[error("the name of the copy cannot have `{0}` in it")]
    Unportable(char),
    #[error("the name of the copy must end in {}", listed(IMAGE_EXTENSIONS.map(|ending| format!(".{ending}")), "or"))]
    NoImageEnding,
    #[error("another file is called {} already, and it will not be replaced", quoted(.path))]
    Taken { path: String, free_path: Option<String> },
}

impl ImageIntake {
    /// What it takes to have the image `from` at the path `to` of `folder`, whose images are `ours`.
    pub fn plan(folder: &Path, ours: &Images, from: &Path, to: &str) -> Result<Self, IntakeError> {
        if !from.is_file() {
            return Err(IntakeError::NoFile);
        }
        check_image_file(from)?;
        let path = checked_path(to)?;
        let at = |path: &str| {
            let copy = ImageCopy { from: from.to_owned(), to: ours.as_spelled_here(path).to_owned() };
            match occupant(folder, &copy) {
                Occupant::Nothing => Some(Self::Copy(copy)),
                Occupant::SameImage => Some(Self::AlreadyHere(copy.to)),
                Occupant::SomethingElse => None,
            }
        };
        if let Some(intake) = at(&path) {
            return Ok(intake);
        }
        let free_path = numbered_names(&path).ok_or(IntakeError::NoImageEnding)?.find(|path| at(path).is_some());
        Err(IntakeError::Taken { path, free_path })
    }

    /// What a definition writes for the image.
    pub fn path(&self) -> &str {
        match self {
            Self::Copy(copy) => &copy.to,
            Self::AlreadyHere(path) => path,
        }
    }

    pub fn carry_out(&self, folder: &Path) -> Result<CopiedImages, CopyError> {
        match self {
            Self::Copy(copy) => CopiedImages::make(folder, &BTreeSet::from([copy.clone()])),
            Self::AlreadyHere(_) => Ok(CopiedImages::default()),
        }
    }
}

fn checked_path(typed: &str) -> Result<String, IntakeError> {
    let path = image_path(typed.trim()).ok_or(IntakeError::Outside)?;
    if path.split('/').any(|part| part.starts_with('.')) {
        return Err(IntakeError::Hidden);
    }
    if let Some(sign) = path.chars().find(|sign| UNPORTABLE_SIGNS.contains(sign)) {
        return Err(IntakeError::Unportable(sign));
    }
    let (_, ending) = path.rsplit_once('.').ok_or(IntakeError::NoImageEnding)?;
    if !IMAGE_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(ending)) {
        return Err(IntakeError::NoImageEnding);
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::workspace::starter;
    use crate::tests::fixture::STARTER;

    #[test]
    fn only_a_sound_image_is_taken_and_only_to_a_free_place_in_the_folder() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("catalogs");
        starter::write(&folder).unwrap();
        let plan = |from: &str, to: &str| ImageIntake::plan(&folder, &STARTER.sources.images, &folder.join(from), to);
        let image = "textures/cuprite_ore.png";

        assert_eq!(plan("textures", "a.png"), Err(IntakeError::NoFile));
        assert_eq!(plan("blocks.ron", "a.png"), Err(IntakeError::Unusable(ImageError::BadHeader)));
        assert_eq!(plan(image, "../a.png"), Err(IntakeError::Outside));
        assert_eq!(plan(image, ".art/a.png"), Err(IntakeError::Hidden));
        assert_eq!(plan(image, "a?.png"), Err(IntakeError::Unportable('?')));
        assert_eq!(plan(image, "blocks.ron"), Err(IntakeError::NoImageEnding));
        assert_eq!(plan(image, "Textures/Cuprite_Ore.png"), Ok(ImageIntake::AlreadyHere(image.to_owned())));
        assert!(matches!(plan(image, "textures/Malachite_Ore.png"), Err(IntakeError::Taken { .. })));
        assert_eq!(plan(image, "art\\new.png").unwrap().path(), "art/new.png");
    }
}
