//! `set`, `rename`, `fix`, `release` and `next-id`. They go through the same edits as the window.

use std::process::ExitCode;
use std::sync::Arc;

use serde::Serialize;

use super::arguments;
use super::check::{Warnings, check};
use super::context::{Context, never_freed};
use super::failure::{Failure, Outcome};
use super::loose_ends::print_with_loose_ends;
use super::output::{Format, Output};
use crate::core::chemistry::substance::Phase;
use crate::core::edit::change::Change;
use crate::core::edit::intent::Intent;
use crate::core::edit::session::{Session, Unsaved, unsaved_files};
use crate::core::edit::set_request::{SetEffect, SetRequest};
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{counted, listed, quoted};
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::save::Writer;

/// A writing command's turn at the folder. Saving ends it, so that no one waits while the command prints.
pub(super) struct Turn {
    /// `None` in a dry run, which only reads.
    writer: Option<Writer>,
    /// The folder as it was when the turn began.
    pub snapshot: &'static Arc<Snapshot>,
}

impl Turn {
    fn begin(context: &Context) -> Result<Self, Failure> {
        require_catalogs(&context.folder)?;
        let writer = Writer::begin(&context.folder)?;
        let snapshot = Snapshot::new(writer.read()?, None);
        Ok(Self { writer: Some(writer), snapshot: never_freed(snapshot) })
    }

    pub fn begin_unless_dry(context: &Context, is_dry_run: bool) -> Result<Self, Failure> {
        if is_dry_run {
            return Ok(Self { writer: None, snapshot: context.load()? });
        }
        Self::begin(context)
    }

    pub fn is_dry(&self) -> bool {
        self.writer.is_none()
    }

    /// Refuses a folder in a later format, where no key could be looked up.
    pub fn readable_snapshot(&self) -> Result<&'static Arc<Snapshot>, Failure> {
        self.snapshot.require_read()?;
        Ok(self.snapshot)
    }

    /// Makes `change` on disk, and gives the files that it touched.
    pub fn commit(self, change: &Change) -> Result<Vec<String>, Failure> {
        if self.writer.is_none() {
            return Ok(Vec::new());
        }
        let before = &self.snapshot.sources;
        let files = unsaved_files(before, &change.apply(before)?);
        self.save(&files)?;
        Ok(files.iter().map(|file| file.path.to_string()).collect())
    }

    fn save(self, files: &[Unsaved]) -> Result<(), Failure> {
        if let Some(writer) = self.writer {
            writer.save(files)?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct ChangedFilesJson<'a> {
    changed_files: &'a [String],
}

/// `done` opens the sentence that names the files.
fn print_changed_files(done: &str, files: &[String], out: &mut Output) {
    out.either(&ChangedFilesJson { changed_files: files }, |out| out.line(describe_changed_files(done, files)));
}

fn describe_changed_files(done: &str, files: &[String]) -> String {
    if files.is_empty() {
        return "Nothing needed to change.".to_owned();
    }
    format!("{done} in {}.", listed(files, "and"))
}

#[derive(clap::Args)]
pub(super) struct SetCommand {
    /// The kind of definition, such as block or substance
    #[arg(value_parser = arguments::kind)]
    kind: Kind,
    /// The definition's key
    key: String,
    /// A path such as name or composition.0.moles
    field: String,
    /// RON, or bare text for a text field; None removes an optional field or a row, but is a word in a name or prose
    #[arg(allow_hyphen_values = true)]
    value: String,
    /// Which of a substance's records to change
    #[arg(long, value_parser = arguments::phase)]
    phase: Option<Phase>,
}

impl SetCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let turn = Turn::begin(context)?;
        let request =
            SetRequest { kind: self.kind, key: &self.key, field: &self.field, value: &self.value, phase: self.phase };
        let plan = request.plan(turn.readable_snapshot()?)?;
        let files = turn.commit(&plan.change)?;
        let done = match plan.effect {
            SetEffect::SetsField { path } => format!("Set `{path}` of {}", quoted(&self.key)),
            SetEffect::Renames { new_key } => renamed(&self.key, &new_key),
        };
        print_changed_files(&done, &files, &mut context.out);
        Ok(ExitCode::SUCCESS)
    }
}

fn renamed(old_key: &str, new_key: &str) -> String {
    format!("Renamed {} to `{new_key}`", quoted(old_key))
}

#[derive(clap::Args)]
pub(super) struct RenameCommand {
    /// The kind of definition, such as block or substance
    #[arg(value_parser = arguments::kind)]
    kind: Kind,
    /// The key that it has
    old: String,
    /// The key that it gets
    new: String,
}

impl RenameCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let turn = Turn::begin(context)?;
        let snapshot = turn.readable_snapshot()?;
        let definition = snapshot.find(self.kind, &self.old)?;
        let change = Intent::Rename { at: definition.at, new_key: self.new.clone() }.plan(snapshot)?;
        let files = turn.commit(&change)?;
        print_changed_files(&renamed(&self.old, &self.new), &files, &mut context.out);
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub(super) struct FixCommand {
    /// List the fixes, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl FixCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let turn = Turn::begin_unless_dry(context, self.dry_run)?;
        let before = turn.snapshot;
        let mut session = Session::new(before.clone());
        let fixed = session.fix_all()?;
        turn.save(&session.unsaved())?;
        if context.out.format == Format::Text {
            self.print_fixes(&fixed, &mut context.out);
        }
        let on_disk = if self.dry_run { before } else { session.snapshot() };
        check(on_disk, Warnings::Allowed, context)
    }

    fn print_fixes(&self, fixed: &[Issue], out: &mut Output) {
        out.capped(fixed.iter().filter_map(describe_fix));
        let verb = if self.dry_run { "Would fix" } else { "Fixed" };
        out.line(format!("{verb} {}.\n", counted(fixed.len(), "issue")));
    }
}

fn describe_fix(issue: &Issue) -> Option<String> {
    let fix = issue.safe_fix()?;
    Some(format!("{}: {}", issue.place, fix.title))
}

pub(super) fn release(context: &mut Context) -> Outcome {
    let turn = Turn::begin(context)?;
    let snapshot = turn.snapshot;
    let change = Intent::Release.plan(snapshot)?;
    let files = turn.commit(&change)?;
    let done = format!("Released {}", counted(snapshot.unreleased().len(), "record"));
    let json = ChangedFilesJson { changed_files: &files };
    print_with_loose_ends(snapshot, &mut context.out, &json, |out| out.line(describe_changed_files(&done, &files)));
    Ok(ExitCode::SUCCESS)
}

#[derive(clap::Args)]
pub(super) struct NextIdCommand {
    /// The kind of definition, such as block or substance
    #[arg(value_parser = arguments::kind)]
    kind: Kind,
}

#[derive(Serialize)]
struct NextIdJson {
    id: u32,
}

impl NextIdCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let id = context.load()?.next_id(self.kind)?;
        context.out.either(&NextIdJson { id }, |out| out.line(id.to_string()));
        Ok(ExitCode::SUCCESS)
    }
}
