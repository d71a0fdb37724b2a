//! `import`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::arguments;
use super::context::Context;
use super::diff::print_changes;
use super::editing::Turn;
use super::failure::{Failure, Outcome};
use super::import_catalogs;
use super::import_report::{
    ImportJson, ImportedJson, SkippedJson, print_ignored, report_records, tell_notes, tell_warnings,
};
use super::output::Output;
use crate::core::chemistry::substance::Phase;
use crate::core::diff::difference::{ChangeKind, Difference};
use crate::core::diff::differences;
use crate::core::exchange::catalogs::choice::Wish;
use crate::core::exchange::data::candidate::FitObserver;
use crate::core::exchange::data::error::DataChoiceError;
use crate::core::exchange::data::options::{DataOptions, EnergyUnit};
use crate::core::exchange::encoding::{CodePage, TextEncoding};
use crate::core::exchange::error::ImportError;
use crate::core::exchange::import::{Incoming, Reading};
use crate::core::exchange::options::{ImportOptions, Renames};
use crate::core::exchange::sheets;
use crate::core::exchange::sheets::passed_over::PassedOver;
use crate::core::schema::kind::Kind;
use crate::core::workspace::folder::require_catalogs;
use crate::core::workspace::import::{name_of, read_input};
use crate::core::workspace::shown_path::shown;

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
    /// A NIST WebBook table, a NIST-JANAF table, a Cantera, NASA Glenn or CHEMKIN file, a CSV or Markdown table, a
    /// workbook, a folder of CSV tables, another catalog folder or a JSON export; its content tells which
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
    /// A definition to take from another game, with all that it uses; repeat it for several [default: all]
    #[arg(long, value_name = "[KIND:]KEY")]
    only: Vec<Wish>,
    /// The substance's key [default: from its name]
    #[arg(long)]
    key: Option<String>,
    /// The substance's name [default: from the file]
    #[arg(long)]
    name: Option<String>,
    /// Needed for a WebBook table without its page
    #[arg(long)]
    formula: Option<String>,
    /// Needed for a WebBook table without its heading; of a source with several phases, the one to take
    #[arg(long, value_parser = arguments::phase)]
    phase: Option<Phase>,
    /// The citation [default: from the file]
    #[arg(long)]
    source: Option<String>,
    /// The units of a WebBook table without its legend
    #[arg(long, value_enum, ignore_case = true)]
    units: Option<TableUnits>,
    /// A species of a file that has several, or a substance of another game; repeat it for several [default: all]
    #[arg(long, value_name = "NAME")]
    species: Vec<String>,
    /// Skip the species that have a charge
    #[arg(long)]
    neutral: bool,
    /// The columns of a WebBook table, from 1 [default: all]
    #[arg(long, value_name = "1,2", value_delimiter = ',')]
    columns: Vec<usize>,
}

impl ImportCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        if !self.file.exists() {
            return Err(Failure::usage(format!("there is no file {}", shown(&self.file))));
        }
        require_catalogs(&context.folder)?;
        let options = self.options();
        let input = read_input(&self.file)?;
        let turn = Turn::begin_unless_dry(context, self.dry_run)?;
        let snapshot = turn.readable_snapshot()?;

        let reading = Reading::of(&input, options.encoding, snapshot);
        let notes: Vec<_> = reading.code_pages.iter().map(code_page_note).collect();
        // They come first, so that a refusal has them too.
        tell_notes(&notes);
        let incoming = reading.incoming.map_err(refusal)?;
        match incoming {
            Incoming::Catalogs(other) => {
                let options_but_species = DataOptions { species: Vec::new(), ..options.data };
                if self.renames || options_but_species != DataOptions::default() {
                    return Err(Failure::usage(
                        "this is another game, which takes no option but --dry-run, --only and --species",
                    ));
                }
                import_catalogs::take(&other, &options.wishes, &context.folder, turn, notes, &mut context.out)?;
            }
            _ if !self.only.is_empty() => {
                return Err(Failure::usage(
                    "--only chooses from another catalog folder or a JSON export, and this is neither",
                ));
            }
            Incoming::Data(_) if self.renames => {
                return Err(Failure::usage("this is a data file, which renames nothing and takes no --renames"));
            }
            Incoming::Data(source) => {
                let plan =
                    source.plan(snapshot, &options.data, &name_of(&self.file), FitObserver::NONE).map_err(refusal)?;
                turn.commit(&plan.change)?;
                report_records(&plan, notes, self.dry_run, &mut context.out);
            }
            Incoming::Sheets(_) if options.data != DataOptions::default() => {
                return Err(Failure::usage(
                    "this is a spreadsheet, which takes no option but --dry-run, --encoding and --renames",
                ));
            }
            Incoming::Sheets(found) => {
                let plan = sheets::plan::plan(&found, snapshot, options.renames).map_err(refusal)?;
                turn.commit(&plan.change)?;
                let sheet_notes: Vec<_> = plan.notes.iter().map(ToString::to_string).collect();
                tell_notes(&sheet_notes);
                tell_warnings(&plan.warnings);
                let notes = [notes, sheet_notes].concat();
                self.report_sheets(&differences(snapshot, &plan.after), &plan.passed_over, notes, &mut context.out);
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    fn options(&self) -> ImportOptions {
        let renames = if self.renames { Renames::Allowed } else { Renames::Refused };
        let mut wishes = self.only.clone();
        wishes.extend(self.species.iter().map(|key| Wish { kind: Some(Kind::Substance), key: key.as_str().into() }));
        ImportOptions { encoding: self.encoding, renames, data: self.data_options(), wishes }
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
            skips_ions: self.neutral,
            columns: self.columns.clone(),
        }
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

/// The refusal, with the flag that may lift it.
fn refusal(error: ImportError) -> Failure {
    if error.needs_renames() {
        return Failure::refused(format!("{error}: give --renames if that is meant, or else mend the id"));
    }
    if error.needs_encoding() {
        return Failure::refused(format!("{error}: name its encoding with --encoding, or save it again as UTF-8"));
    }
    if let ImportError::DataChoice(choice) = &error
        && let Some(flags) = flags_for(choice)
    {
        return Failure::refused(format!("{error}\nUse {flags}."));
    }
    error.into()
}

fn flags_for(choice: &DataChoiceError) -> Option<&'static str> {
    match choice {
        DataChoiceError::ColumnsOverlap { .. } | DataChoiceError::SeveralTables { .. } => Some("--columns"),
        DataChoiceError::PhaseMissing { lacks_formula: true, .. } => Some("--phase and --formula"),
        DataChoiceError::PhaseMissing { .. } | DataChoiceError::ColumnsOfWhichPhase { .. } => Some("--phase"),
        DataChoiceError::FormulaMissing => Some("--formula"),
        DataChoiceError::UnclearUnit { .. } => Some("--units si or --units cal"),
        DataChoiceError::SeveralSubstances { .. } => Some("--species"),
        _ => None,
    }
}

fn sheets_json<'a>(changes: &'a [Difference], passed_over: &'a [PassedOver], notes: Vec<String>) -> ImportJson<'a> {
    let edited = changes.iter().filter(|difference| difference.change != ChangeKind::Affected);
    let imported = edited.map(|one| ImportedJson {
        kind: one.kind.name(),
        key: &one.key,
        phase: one.phase.map(Phase::name),
        ids: None,
    });
    let mut skipped = Vec::new();
    for passed in passed_over {
        if let PassedOver::Column { heading, .. } = passed {
            skipped.push(SkippedJson { kind: None, name: heading, reason: "this column is not a field".to_owned() });
        }
    }
    let ignored = passed_over.iter().map(PassedOver::to_string).collect();
    ImportJson { imported: imported.collect(), skipped, ignored, notes, changes: Some(changes), images: None }
}
