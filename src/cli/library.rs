//! `library search` and `library add`.

use std::process::ExitCode;

use serde::Serialize;

use super::context::Context;
use super::editing::Turn;
use super::failure::{Failure, Outcome};
use super::import_report::report_records;
use super::output::{MOST_LISTED, Output};
use crate::core::chemistry::substance::Substance;
use crate::core::exchange::library::{self, CREDIT, LibraryEntry};
use crate::core::text::phrase::quoted;
use crate::core::workspace::folder::require_catalogs;

/// The best matches are shown with their sources, and the others in a table.
const MOST_SHOWN_IN_FULL: usize = 3;

#[derive(clap::Subcommand)]
pub(super) enum LibraryCommand {
    /// List the substances that answer to a name, a formula or an element
    Search {
        /// Such as nickel, rutile, TiO2 or "zinc sulfate"
        #[arg(required = true, value_name = "TEXT")]
        words: Vec<String>,
    },
    /// Add substances in all their phases
    Add {
        /// The whole name or formula of each
        #[arg(required = true, value_name = "FORMULA_OR_NAME")]
        substances: Vec<String>,
        /// Say what would be added, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(Serialize)]
struct SearchJson<'a> {
    substances: Vec<SubstanceJson<'a>>,
}

#[derive(Serialize)]
struct SubstanceJson<'a> {
    name: &'a str,
    formula: &'a str,
    charge: i32,
    phases: Vec<&'a str>,
    records: Vec<RecordJson<'a>>,
}

#[derive(Serialize)]
struct RecordJson<'a> {
    phase: &'a str,
    t_min: f64,
    t_max: f64,
    source: &'a str,
}

impl LibraryCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        match self {
            Self::Search { words } => search(&words.join(" "), &mut context.out),
            Self::Add { substances, dry_run } => add(&substances, dry_run, context)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn add(wanted: &[String], is_dry_run: bool, context: &mut Context) -> Result<(), Failure> {
    require_catalogs(&context.folder)?;
    let mut entries = Vec::new();
    for text in wanted {
        entries.push(library::find(text).map_err(Failure::refused)?);
    }
    let turn = Turn::begin_unless_dry(context, is_dry_run)?;
    let plan = library::plan(&entries, turn.readable_snapshot()?)?;
    turn.commit(&plan.change)?;
    report_records(&plan, Vec::new(), is_dry_run, &mut context.out);
    Ok(())
}

fn search(text: &str, out: &mut Output) {
    let found = library::search(text);
    let json = SearchJson { substances: found.iter().copied().map(substance_json).collect() };
    out.either(&json, |out| {
        if found.is_empty() {
            print_no_match(text, out);
        } else {
            print_matches(&found, out);
        }
    });
}

fn substance_json(entry: &LibraryEntry) -> SubstanceJson<'_> {
    SubstanceJson {
        name: entry.name(),
        formula: entry.formula().as_str(),
        charge: entry.charge(),
        phases: entry.records.iter().map(|record| record.phase().name()).collect(),
        records: entry.records.iter().map(record_json).collect(),
    }
}

fn record_json(record: &Substance) -> RecordJson<'_> {
    let range = record.valid_range();
    RecordJson {
        phase: record.phase().name(),
        t_min: range.low().get(),
        t_max: range.high().get(),
        source: record.source(),
    }
}

fn print_no_match(text: &str, out: &mut Output) {
    out.line(format!("The library has nothing for {}.", quoted(text)));
    match library::nearest_name(text) {
        Some(meant) => out.line(format!("Did you mean {}?", quoted(&meant))),
        None => out.line("`voxel-workshop estimate` makes a substance from a handbook's figures."),
    }
}

fn print_matches(found: &[&LibraryEntry], out: &mut Output) {
    let (best, others) = found.split_at(found.len().min(MOST_SHOWN_IN_FULL));
    for entry in best {
        out.line(format!("{}, {}", entry.name(), entry.formula().typeset(entry.charge())));
        for record in &entry.records {
            out.line(format!("    {}, {}: {}", record.phase(), record.valid_range(), record.source()));
        }
        out.line("");
    }
    if !others.is_empty() {
        let row_of =
            |entry: &&LibraryEntry| [entry.name().to_owned(), entry.formula().as_str().to_owned(), entry.phases()];
        out.table(3, ["Also", "Formula", "Phases"], others.iter().take(MOST_LISTED).map(row_of));
        if others.len() > MOST_LISTED {
            out.line(format!("… and {} more. `--format json` lists them all.", others.len() - MOST_LISTED));
        }
        out.line("");
    }
    out.line(CREDIT);
}
