//! `import`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::arguments;
use super::context::Context;
use super::diff::print_changes;
use super::editing::Turn;
use super::failure::{Failure, MessageLevel, Outcome, tell};
use super::output::{MOST_LISTED, Output};
use crate::core::chemistry::substance::Phase;
use crate::core::diff::difference::{ChangeKind, Difference};
use crate::core::diff::differences;
use crate::core::exchange::data::candidate::FitObserver;
use crate::core::exchange::data::options::{DataOptions, EnergyUnit};
use crate::core::exchange::data::plan::{DataPlan, PlannedRecord};
use crate::core::exchange::encoding::{CodePage, TextEncoding};
use crate::core::exchange::error::ImportError;
use crate::core::exchange::import::{Incoming, Reading};
use crate::core::exchange::options::{ImportOptions, Renames};
use crate::core::exchange::sheets;
use crate::core::exchange::sheets::passed_over::PassedOver;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::counted;
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::import::{name_of, read_input};

#[derive(Clone, Copy, clap::ValueEnum)]
enum TableUnits {
    Si,
    Cal,
}

impl From<TableUnits> for EnergyUnit {
    fn from(units: TableUnits) -> Self {
        match units {
            TableUnits::Si => Self::Joules,
            TableUnits::Cal => Self::Calories,
        }
    }
}

#[derive(clap::Args)]
pub(super) struct ImportCommand {
    /// A NIST WebBook table, a NIST-JANAF table, a Cantera YAML file, a CSV or Markdown table, a workbook, or a
    /// folder of CSV tables; its content tells which
    file: PathBuf,
    /// Say what would be imported, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// The encoding of a file that is not Unicode, such as windows-1251 [default: detected]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<TextEncoding>,
    /// Let a released id take a new key and a new name together
    #[arg(long)]
    renames: bool,
    /// The substance's key [default: from its name]
    #[arg(long)]
    key: Option<String>,
    /// The substance's name [default: from the file]
    #[arg(long)]
    name: Option<String>,
    /// Needed for a WebBook table
    #[arg(long)]
    formula: Option<String>,
    /// Needed for a WebBook table; of a source with several phases, the one to take
    #[arg(long, value_parser = arguments::phase)]
    phase: Option<Phase>,
    /// The citation [default: from the file]
    #[arg(long)]
    source: Option<String>,
    /// The units of a WebBook table
    #[arg(long, value_enum, ignore_case = true)]
    units: Option<TableUnits>,
    /// A species of a Cantera file; repeat it for several [default: all]
    #[arg(long, value_name = "NAME")]
    species: Vec<String>,
    /// The columns of a WebBook table, from 1 [default: all]
    #[arg(long, value_name = "1,2", value_delimiter = ',')]
    columns: Vec<usize>,
}

#[derive(Serialize)]
struct ImportJson<'a> {
    imported: Vec<ImportedJson<'a>>,
    skipped: Vec<SkippedJson<'a>>,
    /// Whatever was passed over, other than a species.
    ignored: Vec<String>,
    /// How the file was read, where it could have been read otherwise.
    notes: Vec<String>,
    /// Only a spreadsheet's import has this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<&'a [Difference]>,
}

#[derive(Serialize)]
struct ImportedJson<'a> {
    kind: &'a str,
    key: &'a str,
    phase: Option<&'a str>,
}

#[derive(Serialize)]
struct SkippedJson<'a> {
    name: &'a str,
    reason: String,
}

impl ImportCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        if !self.file.exists() {
            return Err(Failure::usage(format!("there is no file {}", self.file.display())));
        }
        require_catalogs(&context.folder)?;
        let options = self.options();
        let reading = Reading::of(&read_input(&self.file)?, options.encoding);
        let notes: Vec<_> = reading.code_pages.iter().map(code_page_note).collect();
        // They come first, so that a refusal has them too.
        tell_notes(&notes);
        let incoming = reading.incoming.map_err(refusal)?;

        let turn = Turn::begin_unless_dry(context, self.dry_run)?;
        let snapshot = turn.readable_snapshot()?;
        match incoming {
            Incoming::Data(_) if self.renames => {
                return Err(Failure::usage("this is a data file, which renames nothing and takes no --renames"));
            }
            Incoming::Data(source) => {
                let plan = source.plan(snapshot, &options.data, &name_of(&self.file), FitObserver::NONE)?;
                turn.commit(&plan.change)?;
                self.report_data(&plan, notes, &mut context.out);
            }
            Incoming::Sheets(_) if options.data != DataOptions::default() => {
                return Err(Failure::usage(
                    "this is a spreadsheet, which takes no option but --dry-run, --encoding and --renames",
                ));
            }
            Incoming::Sheets(found) => {
                let plan = sheets::plan::plan(&found, snapshot, options.renames).map_err(refusal)?;
                turn.commit(&plan.change)?;
                self.report_sheets(&differences(snapshot, &plan.after), &plan.passed_over, notes, &mut context.out);
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn options(&self) -> ImportOptions {
        let renames = if self.renames { Renames::Allowed } else { Renames::Refused };
        ImportOptions { encoding: self.encoding, renames, data: self.data_options() }
    }

    fn data_options(&self) -> DataOptions {
        DataOptions {
            key: self.key.clone(),
            name: self.name.clone(),
            formula: self.formula.clone(),
            phase: self.phase,
            source: self.source.clone(),
            energy_unit: self.units.map(EnergyUnit::from),
            species: self.species.clone(),
            columns: self.columns.clone(),
        }
    }

    fn report_data(&self, plan: &DataPlan, notes: Vec<String>, out: &mut Output) {
        for issue in plan.warnings.iter().take(MOST_LISTED) {
            tell(MessageLevel::Warning, &format!("{}: {}", issue.definition().unwrap_or_default(), issue.message()));
        }
        let json = data_json(plan, notes);
        out.either(&json, |out| {
            print_ignored(&json.ignored, out);
            out.capped(plan.records.iter().map(added_line));
            out.capped(plan.skipped.iter().map(|skipped| format!("Skipped {}: {}", skipped.name, skipped.reason)));
            let verb = if self.dry_run { "Would import" } else { "Imported" };
            let records = counted(plan.records.len(), "record");
            out.line(format!("{verb} {records}, and skipped {}.", plan.skipped.len()));
        });
    }

    fn report_sheets(&self, changes: &[Difference], passed_over: &[PassedOver], notes: Vec<String>, out: &mut Output) {
        let json = sheets_json(changes, passed_over, notes);
        out.either(&json, |out| {
            print_ignored(&json.ignored, out);
            print_changes(changes, out);
            if self.dry_run {
                out.line("This was a dry run, and nothing was written.");
            }
        });
    }
}

fn code_page_note(code_page: &CodePage) -> String {
    format!("{code_page}; if its letters come out wrong, name another with --encoding")
}

fn tell_notes(notes: &[String]) {
    for note in notes.iter().take(MOST_LISTED) {
        tell(MessageLevel::Note, note);
    }
}

/// The refusal, with the flag that may lift it.
fn refusal(error: ImportError) -> Failure {
    if error.needs_renames() {
        return Failure::refused(format!("{error}: give --renames if it is still the same thing, or else a new id"));
    }
    if error.needs_encoding() {
        return Failure::refused(format!("{error}: name its encoding with --encoding, or save it again as UTF-8"));
    }
    error.into()
}

fn print_ignored(ignored: &[String], out: &mut Output) {
    out.capped(ignored.iter().map(|what| format!("Passed over {what}.")));
}

fn added_line(PlannedRecord { substance, data }: &PlannedRecord) -> String {
    format!("+ {} ({}), {}", substance.key, data.phase, counted(data.ranges.len(), "range"))
}

fn data_json(plan: &DataPlan, notes: Vec<String>) -> ImportJson<'_> {
    let imported = plan.records.iter().map(|record| ImportedJson {
        kind: Kind::Substance.name(),
        key: &record.substance.key,
        phase: Some(record.data.phase.name()),
    });
    let skipped = plan.skipped.iter().map(|one| SkippedJson { name: &one.name, reason: one.reason.to_string() });
    ImportJson { imported: imported.collect(), skipped: skipped.collect(), ignored: Vec::new(), notes, changes: None }
}

fn sheets_json<'a>(changes: &'a [Difference], passed_over: &'a [PassedOver], notes: Vec<String>) -> ImportJson<'a> {
    let edited = changes.iter().filter(|difference| difference.change != ChangeKind::Affected);
    let imported =
        edited.map(|one| ImportedJson { kind: one.kind.name(), key: &one.key, phase: one.phase.map(Phase::name) });
    let mut skipped = Vec::new();
    for passed in passed_over {
        if let PassedOver::Column { heading, .. } = passed {
            skipped.push(SkippedJson { name: heading, reason: "this column is not a field".to_owned() });
        }
    }
    let ignored = passed_over.iter().map(PassedOver::to_string).collect();
    ImportJson { imported: imported.collect(), skipped, ignored, notes, changes: Some(changes) }
}
