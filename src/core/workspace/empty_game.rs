//! A catalog folder with no definitions, for a game that takes nothing from the starter.

use std::borrow::Cow;
use std::path::Path;

use super::new_folder::{NewFile, NewFolderError, write_new};
use crate::core::index::sources::SETTINGS_FILE;
use crate::core::schema::kind::Kind;

const SETTINGS: &str = "#![enable(implicit_some)]\n(\n    format: 1,\n)\n";
const EMPTY_CATALOG: &str = "#![enable(implicit_some)]\n[\n]\n";

/// Writes the settings and an empty file for each catalog into `folder`, or nothing.
pub(crate) fn write(folder: &Path) -> Result<(), NewFolderError> {
    let mut files = vec![NewFile { path: SETTINGS_FILE.into(), bytes: Cow::Borrowed(SETTINGS.as_bytes()) }];
    for kind in Kind::BASIC {
        let path = format!("{}.ron", kind.plural());
        files.push(NewFile { path: path.into(), bytes: Cow::Borrowed(EMPTY_CATALOG.as_bytes()) });
    }
    write_new(folder, &files)
}
