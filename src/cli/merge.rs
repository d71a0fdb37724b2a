//! `merge`, the git merge driver.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use serde::Serialize;

use super::context::Context;
use super::failure::{Failure, MessageLevel, Outcome, tell};
use super::output::{Format, MOST_LISTED, Output};
use crate::core::edit::merge::Versions;
use crate::core::edit::merge::one_file::MergedFile;
use crate::core::index::sources::MAX_FILE_MEBIBYTES;
use crate::core::text::document::Document;
use crate::core::text::phrase::counted;
use crate::core::workspace::bytes::{read_bytes, text_content};
use crate::core::workspace::file_home::FileHome;
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::merge_driver::install;
use crate::core::workspace::save::write_files;
use crate::core::workspace::shown_path::shown;

#[derive(clap::Args)]
pub(super) struct MergeCommand {
    /// The version that both sides started from
    #[arg(required_unless_present = "install")]
    base: Option<PathBuf>,
    /// The current branch's version, which the result replaces
    #[arg(required_unless_present = "install")]
    ours: Option<PathBuf>,
    /// The other branch's version
    #[arg(required_unless_present = "install")]
    theirs: Option<PathBuf>,
    /// The file's path in the repository, which tells its catalog and its folder [default: go by its content]
    #[arg(long, value_name = "P")]
    path: Option<String>,
    /// Set git up to use this merge for the folder's catalog files
    #[arg(long, conflicts_with_all = ["base", "path"])]
    install: bool,
}

impl MergeCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let (Some(base), Some(ours), Some(theirs)) = (&self.base, &self.ours, &self.theirs) else {
            return install_driver(context);
        };
        let documents = Versions { base: read(base)?, resident: read(ours)?, incoming: read(theirs)? };
        let home = match &self.path {
            Some(path) => FileHome::by_path(path, documents.as_ref(), &context.folder)?,
            None => FileHome::by_content(documents.as_ref(), &context.folder)?,
        };
        let merged = home.merge(documents.as_ref());
        let bytes = merged.document.encode().map_err(|error| cannot_write(ours, error))?;
        write_files(&[(ours.clone(), bytes)]).map_err(|error| cannot_write(ours, error))?;

        if context.out.format == Format::Json {
            print_json(&merged, &mut context.out);
        }
        let file = match &self.path {
            Some(path) => path.clone(),
            None => shown(ours),
        };
        tell_what_happened(&merged, &file);
        if merged.conflicts.is_empty() { Ok(ExitCode::SUCCESS) } else { Ok(ExitCode::FAILURE) }
    }
}

fn cannot_write(path: &Path, reason: impl Display) -> Failure {
    Failure::refused(format!("{} cannot be written: {reason}", shown(path)))
}

fn read(path: &Path) -> Result<Arc<Document>, Failure> {
    if !path.exists() {
        return Err(Failure::usage(format!("there is no file {}", shown(path))));
    }
    text_content(read_bytes(path, MAX_FILE_MEBIBYTES))
        .map_err(|reason| Failure::refused(format!("{} cannot be read, so nothing was merged: {reason}", shown(path))))
}

#[derive(Serialize)]
struct MergeJson<'a> {
    conflicts: Vec<ConflictJson<'a>>,
    renumbered: Vec<RenumberedJson<'a>>,
}

#[derive(Serialize)]
struct ConflictJson<'a> {
    definition: Option<&'a str>,
    message: String,
}

#[derive(Serialize)]
struct RenumberedJson<'a> {
    kind: &'a str,
    key: &'a str,
    old_id: u32,
    new_id: u32,
}

fn print_json(merged: &MergedFile, out: &mut Output) {
    let mut conflicts = Vec::new();
    for conflict in &merged.conflicts {
        let definition = conflict.site.subject.as_ref().map(|subject| &*subject.key);
        conflicts.push(ConflictJson { definition, message: conflict.to_string() });
    }
    let mut renumbered = Vec::new();
    for definition in &merged.renumbered {
        renumbered.push(RenumberedJson {
            kind: definition.kind.name(),
            key: &definition.key,
            old_id: definition.old_id,
            new_id: definition.new_id,
        });
    }
    out.json(&MergeJson { conflicts, renumbered });
}

/// On standard error, in any format.
fn tell_what_happened(merged: &MergedFile, file: &str) {
    for renumbered in &merged.renumbered {
        tell(MessageLevel::Note, &format!("{file}: {renumbered}"));
    }
    for error in merged.new_errors.iter().take(MOST_LISTED) {
        tell(MessageLevel::Warning, &format!("{file}: the two sides together make an error: {}", error.message()));
    }
    for conflict in merged.conflicts.iter().take(MOST_LISTED) {
        tell(MessageLevel::Conflict, &format!("{file}: {conflict}"));
    }
    if merged.conflicts.len() > MOST_LISTED {
        tell(MessageLevel::Conflict, &format!("{file} has {} in all", counted(merged.conflicts.len(), "conflict")));
    }
}

#[derive(Serialize)]
struct InstalledJson<'a> {
    /// The path of `.gitattributes`.
    attributes: &'a str,
}

fn install_driver(context: &mut Context) -> Outcome {
    require_catalogs(&context.folder)?;
    let program = std::env::current_exe().map_err(Failure::refused)?;
    let path = install(&context.folder, &program).map_err(Failure::refused)?;
    let attributes = shown(&path);
    context.out.either(&InstalledJson { attributes: &attributes }, |out| {
        out.line("Git now merges these catalogs by definition and field.");
        out.line(format!("Commit {attributes}, and run `voxel-workshop merge --install` once in each other clone."));
    });
    Ok(ExitCode::SUCCESS)
}
