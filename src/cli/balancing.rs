//! `list` and `adjust`, which pick definitions with a filter.

use std::process::ExitCode;

use serde::Serialize;

use super::arguments;
use super::context::Context;
use super::editing::Turn;
use super::failure::{Failure, MessageLevel, Outcome, tell};
use super::output::Output;
use crate::core::edit::adjust::{AdjustError, CellProblem, Rounding, ValueChange};
use crate::core::edit::adjust_request::{AdjustPlan, AdjustRequest, AdjustRequestError, AskedAdjustment};
use crate::core::index::definition::Definition;
use crate::core::kinds::has_phases;
use crate::core::query::error::FilterError;
use crate::core::query::filter::Filter;
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{counted, listed_up_to};

const FILTER_HELP: &str = "Words that must all match, such as 'copper tool.tier>=2', 'element=Cu' or 'tool=none'";
/// How many characters of a filter are shown on each side of the start of its fault.
const SHOWN_AROUND_FAULT: usize = 60;
const MOST_NAMED_FILES: usize = 5;

#[derive(clap::Args)]
pub(super) struct ListCommand {
    /// The kind of definition, such as block or substance
    #[arg(value_parser = arguments::kind)]
    kind: Kind,
    #[arg(long = "where", value_name = "FILTER", help = FILTER_HELP)]
    filter: Option<String>,
}

#[derive(Serialize)]
struct ListJson<'a> {
    definitions: &'a [Listed<'a>],
}

#[derive(Serialize)]
struct Listed<'a> {
    id: Option<u32>,
    key: &'a str,
    name: &'a str,
    /// Those of a substance's phases that match.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    phases: Vec<&'static str>,
}

impl ListCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let snapshot = context.load()?;
        snapshot.require_read()?;
        let text = self.filter.as_deref().unwrap_or_default();
        let filter = Filter::parse(snapshot, self.kind, text).map_err(|error| pointing_at(text, &error))?;
        let records = filter.definitions(snapshot).into_iter().map(|at| snapshot.definition(at));
        let definitions = in_order_of_id(records.collect());

        let catalog = snapshot.definitions(self.kind);
        if catalog.is_incomplete || catalog.iter().any(|definition| definition.is_broken()) {
            let warning = format!("some {} cannot be read, and may be missing here: run `check`", self.kind.plural());
            tell(MessageLevel::Warning, &warning);
        }
        context.out.either(&ListJson { definitions: &definitions }, |out| self.print(&definitions, out));
        Ok(ExitCode::SUCCESS)
    }

    fn print(&self, definitions: &[Listed<'_>], out: &mut Output) {
        if definitions.is_empty() {
            out.line(format!("No {} matches.", self.kind));
            return;
        }
        let id_of = |listed: &Listed<'_>| listed.id.map(|id| id.to_string()).unwrap_or_default();
        let rows = definitions.iter().map(|listed| [id_of(listed), listed.key.to_owned(), listed.name.to_owned()]);
        if has_phases(self.kind) {
            let phases = definitions.iter().map(|listed| listed.phases.join(", "));
            let rows = rows.zip(phases).map(|([id, key, name], phases)| [id, key, name, phases]);
            out.table(4, ["Id", "Key", "Name", "Phases"], rows);
        } else if Kind::WITH_IDS.contains(&self.kind) {
            out.table(3, ["Id", "Key", "Name"], rows);
        } else {
            out.table(2, ["Key", "Name"], rows.map(|[_, key, name]| [key, name]));
        }
    }
}

/// A substance is listed once, under the name of its first phase that matches.
fn in_order_of_id(mut records: Vec<Definition<'_>>) -> Vec<Listed<'_>> {
    records.retain(|record| record.identity.key.is_some());
    records.sort_by_key(|record| (record.identity.id, record.identity.phase));
    let mut definitions = Vec::<Listed<'_>>::new();
    for record in records {
        let entry = record.entry;
        let phase = entry.identity.phase.map(|phase| phase.name());
        match definitions.last_mut() {
            Some(last) if phase.is_some() && last.id == entry.identity.id && last.key == entry.key() => {
                last.phases.extend(phase);
            }
            _ => {
                let phases = Vec::from_iter(phase);
                definitions.push(Listed { id: entry.identity.id, key: entry.key(), name: entry.title(), phases });
            }
        }
    }
    definitions
}

/// The message, then the text, then carets under the place of the fault.
fn pointing_at(text: &str, error: &FilterError) -> Failure {
    // A tab or a line break would move the text away from its carets.
    let flat = |part: &str| -> Vec<char> { part.replace(char::is_whitespace, " ").chars().collect() };
    let before = flat(&text[..error.span.start()]);
    let before = &before[before.len().saturating_sub(SHOWN_AROUND_FAULT)..];
    let mut from_fault = flat(&text[error.span.start()..]);
    from_fault.truncate(SHOWN_AROUND_FAULT);

    let shown: String = before.iter().chain(&from_fault).collect();
    let carets = error.span.of(text).chars().count().clamp(1, SHOWN_AROUND_FAULT);
    Failure::refused(format!("{error}\n{shown}\n{}{}", " ".repeat(before.len()), "^".repeat(carets)))
}

#[derive(clap::Args)]
pub(super) struct AdjustCommand {
    /// The kind of definition, such as block or substance
    #[arg(value_parser = arguments::kind)]
    kind: Kind,
    /// A path such as tool.tier, or composition.moles for each row that the filter picks
    field: String,
    #[arg(long = "where", value_name = "FILTER", help = FILTER_HELP)]
    filter: Option<String>,
    #[command(flatten)]
    operation: OperationFlags,
    /// How to round a fraction in a field of whole numbers [default: refuse it]
    #[arg(long, value_enum, value_name = "WAY", ignore_case = true, conflicts_with = "to")]
    round: Option<RoundingFlag>,
    /// List the new values, and change nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct OperationFlags {
    /// Multiply each value by X
    #[arg(long, value_name = "X", value_parser = arguments::number, allow_hyphen_values = true)]
    times: Option<f64>,
    /// Add X to each value
    #[arg(long, value_name = "X", value_parser = arguments::number, allow_hyphen_values = true)]
    plus: Option<f64>,
    /// Set each value, written as for `set`
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    to: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RoundingFlag {
    Nearest,
    Up,
    Down,
}

#[derive(Serialize)]
struct AdjustJson<'a> {
    changed: usize,
    changed_files: &'a [&'a str],
    not_set: usize,
}

impl AdjustCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let turn = Turn::begin_unless_dry(context, self.dry_run)?;
        let snapshot = turn.readable_snapshot()?;
        let request = self.request();
        let plan = request.plan(snapshot).map_err(|error| refusal(&request, error))?;
        turn.commit(&plan.change)?;

        let files: Vec<&str> = plan.change.files.keys().map(|path| &**path).collect();
        let adjusted = &plan.adjusted;
        let json = AdjustJson { changed: adjusted.changes.len(), changed_files: &files, not_set: adjusted.not_set };
        context.out.either(&json, |out| self.print(snapshot, &plan, &files, out));
        Ok(ExitCode::SUCCESS)
    }

    fn request(&self) -> AdjustRequest<'_> {
        let operation = match &self.operation {
            OperationFlags { times: Some(factor), .. } => AskedAdjustment::Times(*factor),
            OperationFlags { plus: Some(addend), .. } => AskedAdjustment::Plus(*addend),
            OperationFlags { to, .. } => AskedAdjustment::To(to.as_deref().unwrap_or_default()),
        };
        let rounding = match self.round {
            None => Rounding::Refuse,
            Some(RoundingFlag::Nearest) => Rounding::Nearest,
            Some(RoundingFlag::Up) => Rounding::Up,
            Some(RoundingFlag::Down) => Rounding::Down,
        };
        let filter = self.filter.as_deref().unwrap_or_default();
        AdjustRequest { kind: self.kind, field: &self.field, filter, operation, rounding }
    }

    fn print(&self, snapshot: &Snapshot, plan: &AdjustPlan, files: &[&str], out: &mut Output) {
        let changes = &plan.adjusted.changes;
        out.capped(changes.iter().map(|change| describe(snapshot, change)));
        if plan.picked == 0 {
            out.line("Nothing matches, so nothing changed.");
        } else if changes.is_empty() {
            out.line("Nothing needed to change.");
        } else {
            let verb = if self.dry_run { "Would change" } else { "Changed" };
            let files = listed_up_to(MOST_NAMED_FILES, files.iter());
            out.line(format!("{verb} {} in {files}.", counted(changes.len(), "value")));
        }
        if plan.adjusted.not_set > 0 {
            out.line(format!("Passed over {} where it is not set.", counted(plan.adjusted.not_set, "place")));
        }
    }
}

/// `malachite_ore composition.1.moles: 350 → 385`
fn describe(snapshot: &Snapshot, change: &ValueChange) -> String {
    let definition = snapshot.definition(change.at);
    let phase = definition.identity.phase.map(|phase| format!(" ({phase})")).unwrap_or_default();
    let words = |value: &Value| if value.is_faulty() { "unreadable".to_owned() } else { value.to_ron() };
    format!("{}{phase} {}: {} → {}", definition.key(), change.path, words(&change.old), words(&change.new))
}

fn refusal(request: &AdjustRequest<'_>, error: AdjustRequestError) -> Failure {
    match error {
        AdjustRequestError::Field(error) => pointing_at(request.field, &error),
        AdjustRequestError::Filter(error) => pointing_at(request.filter, &error),
        AdjustRequestError::Unreadable(blocked) => blocked.into(),
        AdjustRequestError::Identity { .. } => Failure::refused(format!("{error}, with `rename` or `set`")),
        AdjustRequestError::Adjust(AdjustError::Cell(cell)) if matches!(cell.problem, CellProblem::Fraction(_)) => {
            Failure::refused(format!("{cell}: say how to round, with --round nearest, up or down"))
        }
        _ => Failure::refused(error),
    }
}
