//! `diff`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use super::context::Context;
use super::failure::{Failure, MessageLevel, Outcome, tell};
use super::output::{Format, Output};
use crate::core::diff::difference::Difference;
use crate::core::diff::{differences, render};
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::counted;
use crate::core::workspace::folder::load;
use crate::core::workspace::git::load_revision;

#[derive(clap::Args)]
pub(super) struct DiffCommand {
    /// The folder to compare with
    #[arg(required_unless_present = "git", conflicts_with = "git")]
    old_dir: Option<PathBuf>,
    /// The git revision to compare with
    #[arg(long, value_name = "REV")]
    git: Option<String>,
}

#[derive(Serialize)]
struct DiffJson<'a> {
    changes: &'a [Difference],
    notes: &'a [String],
}

struct OldSide {
    snapshot: Snapshot,
    /// What could not be compared.
    notes: Vec<String>,
}

impl DiffCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let new = context.load()?;
        let OldSide { snapshot: old, notes } = self.load_old(&context.folder)?;
        check_comparable(&old, "old")?;
        check_comparable(new, "new")?;
        for note in &notes {
            tell(MessageLevel::Note, note);
        }
        let changes = differences(&old, new);
        if context.out.format == Format::Markdown {
            context.out.line(render::markdown(&changes, &notes).trim_end());
        } else {
            context.out.either(&DiffJson { changes: &changes, notes: &notes }, |out| print_changes(&changes, out));
        }
        Ok(ExitCode::SUCCESS)
    }

    fn load_old(self, folder: &Path) -> Result<OldSide, Failure> {
        if let Some(old_dir) = self.old_dir {
            return Ok(OldSide { snapshot: load(old_dir)?, notes: Vec::new() });
        }
        let revision = self.git.unwrap_or_default();
        let from_git = load_revision(folder, &revision, Path::new(".")).map_err(Failure::refused)?;
        Ok(OldSide { notes: from_git.notes(), snapshot: from_git.snapshot })
    }
}

/// Refuses catalogs with a file that went unread, and warns of any other error.
fn check_comparable(snapshot: &Snapshot, adjective: &str) -> Result<(), Failure> {
    if let Err(blocked) = snapshot.require_whole() {
        return Err(Failure::from(blocked).introduced_by(&format!("the {adjective} catalogs cannot be compared")));
    }
    if snapshot.error_count() > 0 {
        let errors = counted(snapshot.error_count(), "error");
        tell(
            MessageLevel::Warning,
            &format!("the {adjective} catalogs have {errors}, so some consequences may be missing"),
        );
    }
    Ok(())
}

pub(super) fn print_changes(changes: &[Difference], out: &mut Output) {
    out.capped(changes.iter().map(heading_and_details));
    out.line(render::summary(changes));
}

fn heading_and_details(change: &Difference) -> String {
    let mut text = change.heading();
    for detail in change.details() {
        text += &format!("\n    {}", detail.replace('\n', " "));
    }
    text
}
