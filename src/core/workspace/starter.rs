//! The starter catalogs, which are built into the program.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::folder::{FileContent, gather, image_size, require_catalogs, text_content};
use crate::core::catalog::sources::{FileRole, ImageHeader, Sources};

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/catalogs");

#[derive(Debug, thiserror::Error)]
pub(crate) enum StarterError {
    #[error("{} already exists, and nothing is ever overwritten: choose another folder", .0.display())]
    Occupied(PathBuf),
    #[error("{} cannot be written: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

fn files() -> Vec<(String, &'static [u8])> {
    let (mut files, mut folders) = (Vec::new(), vec![&STARTER]);
    while let Some(folder) = folders.pop() {
        files.extend(folder.files().map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents())));
        folders.extend(folder.dirs());
    }
    files
}

pub(crate) fn file(path: &str) -> Option<&'static [u8]> {
    STARTER.get_file(path).map(|file| file.contents())
}

pub(crate) fn sources() -> Sources {
    gather(files().into_iter().filter_map(|(path, bytes)| {
        let content = match FileRole::of(&path)? {
            FileRole::Image => FileContent::Image(ImageHeader { size: image_size(io::Cursor::new(bytes)), version: 0 }),
            _ => FileContent::Text(text_content(Ok(bytes.to_vec()))),
        };
        Some((path.into(), content))
    }))
}

/// Writes all the starter's files into `folder`, or none of them.
pub(crate) fn write(folder: &Path) -> Result<(), StarterError> {
    let targets: Vec<_> = files().into_iter().map(|(path, bytes)| (folder.join(path), bytes)).collect();
    let taken = targets.iter().map(|(path, _)| path.as_path()).find(|path| path.symlink_metadata().is_ok());
    if let Some(path) = taken.or(require_catalogs(folder).is_ok().then_some(folder)) {
        return Err(StarterError::Occupied(path.to_owned()));
    }
    let mut written = Vec::new();
    for (path, bytes) in &targets {
        let created = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::File::create_new(path));
        written.extend(created.is_ok().then_some(path));
        if let Err(error) = created.and_then(|mut file| file.write_all(bytes)) {
            written.into_iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(StarterError::Write(path.clone(), error));
        }
    }
    Ok(())
}
