//! Sets up git to merge a folder's catalog files with this program.

use std::env;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::folder::load;
use super::git::repository::{GitFailure, Repository, text_from};
use super::shown_path::shown;
use crate::core::index::sources::{ID_LOCK_FILE, SETTINGS_FILE};
use crate::core::schema::kind::Kind;

const DRIVER: &str = "voxel-workshop";

#[derive(Debug, thiserror::Error)]
pub(crate) enum InstallError {
    #[error("git cannot be set up for this folder: {0}")]
    Git(#[from] GitFailure),
    #[error("{} cannot be written: {}", shown(.0), .1)]
    Attributes(PathBuf, io::Error),
}

/// Names the driver in the repository's own configuration, and its files in the folder's `.gitattributes`, whose
/// path it gives. Doing it again changes nothing but the program's path.
pub(crate) fn install(folder: &Path, program: &Path) -> Result<PathBuf, InstallError> {
    let command = format!("{} merge %O %A %B --path=%P", shell_word(program));
    let repository = Repository::holding(folder)?;
    for (setting, value) in [("name", "Voxel Workshop catalogs"), ("driver", &command)] {
        text_from(repository.git().args(["config", "--local", &format!("merge.{DRIVER}.{setting}"), value]))?;
    }
    let attributes = folder.join(".gitattributes");
    match add_missing_lines(&attributes, attribute_lines(folder)) {
        Ok(()) => Ok(attributes),
        Err(error) => Err(InstallError::Attributes(attributes, error)),
    }
}

/// Git fills in each `%`, and then gives the command to a POSIX shell, on Windows too.
fn shell_word(program: &Path) -> String {
    let for_shell = program.to_string_lossy().replace('\'', r"'\''");
    let for_git = for_shell.replace('%', "%%");
    format!("'{for_git}'")
}

/// Other RON files may lie beside the catalogs, so only the Workshop's own are named.
fn attribute_lines(folder: &Path) -> Vec<String> {
    let snapshot = load(folder).ok();
    let is_studio_s_own =
        |kind: Kind| snapshot.as_ref().is_some_and(|snapshot| snapshot.unread_file_of(kind).is_some());
    let mut patterns = vec![SETTINGS_FILE.to_owned(), ID_LOCK_FILE.to_owned()];
    for kind in Kind::ALL.into_iter().filter(|&kind| !is_studio_s_own(kind)) {
        patterns.push(format!("{}.ron", kind.plural()));
        patterns.push(format!("{}/**/*.ron", kind.plural()));
    }
    patterns.into_iter().map(|pattern| format!("/{pattern} merge={DRIVER}")).collect()
}

fn add_missing_lines(path: &Path, lines: Vec<String>) -> io::Result<()> {
    let existing = match fs::read(path) {
        Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        Err(error) => return Err(error),
    };
    let mut missing = lines;
    missing.retain(|line| !existing.lines().any(|present| present.trim() == line));
    if missing.is_empty() {
        return Ok(());
    }
    let line_end = if existing.contains("\r\n") { "\r\n" } else { "\n" };
    let opening = if existing.is_empty() || existing.ends_with('\n') { "" } else { line_end };
    let addition = format!("{opening}{}{line_end}", missing.join(line_end));
    OpenOptions::new().create(true).append(true).open(path)?.write_all(addition.as_bytes())
}

/// The other branch's commit. `git merge` and `git pull` name it to a driver in a variable `GITHEAD_<commit>`.
/// A rebase or a cherry-pick does not.
pub(super) fn commit_being_merged() -> Option<String> {
    for (name, _) in env::vars_os() {
        if let Some(name) = name.to_str()
            && let Some(commit) = name.strip_prefix("GITHEAD_")
        {
            return Some(commit.to_owned());
        }
    }
    None
}
