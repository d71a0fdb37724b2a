//! `check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::context::{Context, never_freed};
use super::failure::{Failure, MessageLevel, Outcome, tell};
use super::issues::print_issues;
use super::summary::{SlowChecks, print_summary};
use super::watch::{WatchEvent, WatchedFolder};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::lab::slow_checks::{has_slow_checks, run_slow_checks};
use crate::core::snapshot::Snapshot;
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::git::load_staged;

#[derive(clap::Args)]
pub(super) struct CheckCommand {
    /// The catalog folder, in place of -C
    dir: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Keep running, and check again after each change
    #[arg(long)]
    watch: bool,
    /// Check what git has staged, as a pre-commit hook should
    #[arg(long, conflicts_with = "watch")]
    staged: bool,
}

/// Whether a warning makes the check fail.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Warnings {
    Allowed,
    Denied,
}

impl CheckCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        if let Some(folder) = self.dir {
            context.folder = folder;
        }
        if self.watch {
            return check_after_each_change(context);
        }
        let warnings = if self.deny_warnings { Warnings::Denied } else { Warnings::Allowed };
        let snapshot = if self.staged { never_freed(staged_snapshot(&context.folder)?) } else { context.load()? };
        check(snapshot, warnings, context)
    }
}

/// It goes on until no one reads the output any more.
fn check_after_each_change(context: &mut Context) -> Outcome {
    let mut folder = WatchedFolder::start(&context.folder)?;
    while context.out.flush() {
        match folder.next_event() {
            WatchEvent::Changed(snapshot) => {
                print_issues(snapshot.issues(), &snapshot, context);
                if has_slow_checks(&snapshot) {
                    print_summary(&snapshot, SlowChecks::Running, &mut context.out);
                    folder.start_slow_checks(snapshot, run_slow_checks)?;
                } else {
                    print_summary(&snapshot, SlowChecks::Finished { failures: &[] }, &mut context.out);
                }
            }
            WatchEvent::SlowChecksEnded { snapshot, failures } => {
                print_issues(&failures, &snapshot, context);
                print_summary(&snapshot, SlowChecks::Finished { failures: &failures }, &mut context.out);
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn staged_snapshot(folder: &Path) -> Result<Snapshot, Failure> {
    require_catalogs(folder)?;
    let staged = load_staged(folder, Path::new(".")).map_err(Failure::refused)?;
    for note in staged.notes() {
        tell(MessageLevel::Note, &note);
    }
    Ok(staged.snapshot)
}

/// Prints the issues, and gives the exit status for them.
pub(super) fn check(snapshot: &Snapshot, warnings: Warnings, context: &mut Context) -> Outcome {
    // People see the other issues while the scenarios run.
    print_issues(snapshot.issues(), snapshot, context);
    context.out.flush();
    let mut failures = snapshot.bake_refusals();
    failures.extend(run_slow_checks(snapshot, NEVER_CANCELLED));
    print_issues(&failures, snapshot, context);
    print_summary(snapshot, SlowChecks::Finished { failures: &failures }, &mut context.out);

    let has_errors = snapshot.error_count() > 0 || failures.iter().any(|failure| failure.is_error());
    let has_warnings = snapshot.warning_count() > 0 || failures.iter().any(|failure| !failure.is_error());
    let has_denied_warnings = warnings == Warnings::Denied && has_warnings;
    if has_errors || has_denied_warnings {
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}
