use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc;

use serde::Serialize;

use super::failure::{Failure, Outcome, tell};
use super::output::Format;
use super::{Context, diagnostics};
use crate::core::catalog::issue::Issue;
use crate::core::catalog::kind::Kind;
use crate::core::catalog::snapshot::Snapshot;
use crate::core::text::phrase::{counted, listed};
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::watch::Watch;

/// The most issues that are printed for people.
pub(super) const SHOWN_ISSUES: usize = 100;

#[derive(clap::Args)]
pub(super) struct Check {
    /// The catalog folder, in place of -C
    dir: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Keep running, and check again after each change
    #[arg(long)]
    watch: bool,
}

impl Check {
    pub fn run(self, context: &mut Context) -> Outcome {
        if let Some(folder) = self.dir {
            context.folder = folder;
        }
        if self.watch {
            return watch(context);
        }
        let snapshot = context.load()?;
        check(snapshot, self.deny_warnings, context)
    }
}

/// Prints the issues, and gives the exit status for them.
pub(super) fn check(snapshot: &Snapshot, deny_warnings: bool, context: &mut Context) -> Outcome {
    let issues: Vec<_> = snapshot.issues().iter().collect();
    print(snapshot, &issues, context);
    if issues.iter().any(|issue| issue.is_error() || deny_warnings) {
        return Ok(ExitCode::FAILURE);
    }
    snapshot.bake()?;
    Ok(ExitCode::SUCCESS)
}

fn watch(context: &mut Context) -> Outcome {
    require_catalogs(&context.folder)?;
    let (sender, updates) = mpsc::channel();
    let _watch = Watch::start(&context.folder, move |update| drop(sender.send(update))).map_err(Failure::refused)?;
    let mut is_polling = false;
    for update in updates {
        if let Some(reason) = update.polling_because.filter(|_| !std::mem::replace(&mut is_polling, true)) {
            tell("warning", &format!("the system cannot watch the folder ({reason}), so it is polled"));
        }
        print(&update.snapshot, &update.snapshot.issues().iter().collect::<Vec<_>>(), context);
        if context.out.format == Format::Text {
            context.out.line("Watching for changes. Ctrl+C stops.\n");
        }
        if !context.out.flush() {
            break;
        }
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(Serialize)]
struct Report<'a> {
    errors: usize,
    warnings: usize,
    counts: serde_json::Map<String, serde_json::Value>,
    #[serde(serialize_with = "one_by_one")]
    issues: &'a [&'a Issue],
}

/// Streams the issues, since a tree of a hundred thousand would take more memory than the catalogs.
fn one_by_one<S: serde::Serializer>(issues: &&[&Issue], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(issues.iter().map(|issue| {
        let related = issue.related().map(|(place, note)| {
            serde_json::json!({"file": &*place.file, "line": place.position.line, "column": place.position.column, "message": note})
        });
        serde_json::json!({
            "severity": issue.severity().to_string(), "rule": issue.rule(), "file": issue.file(), "line": issue.line(),
            "column": issue.column(), "definition": issue.definition(), "message": issue.message(), "help": issue.help(),
            "related": Vec::from_iter(related),
        })
    }))
}

fn print(snapshot: &Snapshot, issues: &[&Issue], context: &mut Context) {
    let errors = issues.iter().filter(|issue| issue.is_error()).count();
    let counts = Kind::CATALOGS.iter().map(|&kind| (kind.plural().to_owned(), snapshot.count(kind).into())).collect();
    let report = Report { errors, warnings: issues.len() - errors, counts, issues };
    let Context { folder, out } = context;
    out.either(&report, |out| {
        // When not all can be shown, warnings must not crowd out the errors.
        let mut room_for_warnings = SHOWN_ISSUES.saturating_sub(errors);
        let shown = issues.iter().filter(|issue| {
            issue.is_error() || room_for_warnings.checked_sub(1).map(|left| room_for_warnings = left).is_some()
        });
        for issue in shown.take(SHOWN_ISSUES) {
            match out.format {
                Format::Github => out.line(diagnostics::annotation(issue, folder)),
                _ => out.styled(&(diagnostics::render(issue, snapshot, folder) + "\n")),
            }
        }
        if issues.len() > SHOWN_ISSUES {
            out.line(format!("… and {} more. `--format json` lists them all.", issues.len() - SHOWN_ISSUES));
        }
        let checked = listed(Kind::CATALOGS.map(|kind| counted(snapshot.count(kind), kind.name())), "and");
        match issues.first() {
            None => out.line(format!("Checked {checked}: no issues.")),
            Some(first) => out.line(format!(
                "Checked {checked}: {} and {}.\nFor more on a rule: voxel-workshop explain {}",
                counted(errors, "error"),
                counted(report.warnings, "warning"),
                first.rule()
            )),
        }
    });
}
