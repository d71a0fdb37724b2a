//! `progression`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::arguments;
use super::context::Context;
use super::failure::{Failure, MessageLevel, Outcome, tell};
use super::output::Output;
use crate::core::lab::progression::map::{MOST_ON_A_WHOLE_MAP, Map};
use crate::core::lab::progression::report::{AgeReport, ProgressionReport};
use crate::core::progression::reach::Reach;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::reach::NoReach;
use crate::core::text::phrase::{capitalised, counted, exact, listed, listed_up_to, quoted};
use crate::core::workspace::export::write_exports;
use crate::core::workspace::map_file::map_as_svg;
use crate::core::workspace::shown_path::shown;

/// Of one kind in one age.
const MOST_NAMED: usize = 40;
const MOST_AGES: usize = 100;

#[derive(clap::Args)]
pub(super) struct ProgressionCommand {
    /// Write the map of the game to this file too
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    /// Map only what leads to this definition, and what it leads to
    #[arg(long, num_args = 2, value_names = ["KIND", "KEY"], requires = "svg")]
    around: Vec<String>,
}

impl ProgressionCommand {
    pub fn run(self, context: &mut Context) -> Outcome {
        let snapshot = context.load()?;
        let reach = snapshot.reach()?;
        if let Some(path) = &self.svg {
            let bytes = map_as_svg(&self.map(snapshot, reach)?, snapshot, Some(&context.folder));
            write_exports(Some(&context.folder), &[(path.clone(), bytes)])?;
            tell(MessageLevel::Note, &format!("wrote {}", shown(path)));
        }
        let report = ProgressionReport::of(reach);
        context.out.either(&report, |out| print(&report, out));
        Ok(ExitCode::SUCCESS)
    }

    fn map(&self, snapshot: &Snapshot, reach: &Reach) -> Result<Map, Failure> {
        let [kind, key] = &self.around[..] else {
            let advice = "choose a part of it with --around KIND KEY";
            let too_large = format!("a whole map holds at most {MOST_ON_A_WHOLE_MAP} definitions: {advice}");
            return Map::whole(reach).ok_or(Failure::refused(too_large));
        };
        let kind = arguments::kind(kind).map_err(Failure::usage)?;
        snapshot.find(kind, key)?;
        let centre =
            reach.graph.find(kind, key).ok_or(Failure::refused(format!("{} is not on the map", quoted(key))))?;
        Ok(Map::around(reach, centre))
    }
}

fn print(report: &ProgressionReport, out: &mut Output) {
    for age in report.ages.iter().take(MOST_AGES) {
        print_age(age, report, out);
    }
    if report.ages.len() > MOST_AGES {
        out.line(format!("and {}, which --format json lists\n", counted(report.ages.len() - MOST_AGES, "later age")));
    }
    let (unused, mut unreached): (Vec<_>, Vec<_>) = report.unreachable.iter().partition(|entry| entry.is_unused);
    unreached.sort_by_key(|entry| !entry.is_cause);
    if !unreached.is_empty() {
        out.line("Out of reach");
        out.capped(unreached.iter().map(|entry| {
            let mark = if entry.is_cause { " (a cause)" } else { "" };
            format!("  {} {}{mark}: {}", entry.named.kind, entry.named.key, entry.reason)
        }));
        out.line("");
    }
    let reached = counted(report.reached.len(), "definition");
    out.line(format!(
        "A player reaches {reached} in {}. Out of reach: {}.",
        counted(report.ages.len(), "age"),
        unreached.len()
    ));
    if !unused.is_empty() {
        out.line(format!("No block, reaction or recipe names the other {}.", counted(unused.len(), "substance")));
    }
}

fn print_age(age: &AgeReport, report: &ProgressionReport, out: &mut Output) {
    let openers = listed(age.opened_by.iter().map(|item| &item.name), "and");
    let opening = if openers.is_empty() { "the start".to_owned() } else { format!("opened by {openers}") };
    out.line(format!("Age {}, {opening}, with heat up to {} K", age.age, exact(age.heat_k)));
    for kind in [Kind::Block, Kind::Substance, Kind::Reaction, Kind::Recipe, Kind::Item] {
        let of_kind = report.reached.iter().filter(|entry| entry.age == age.age && entry.named.kind == kind);
        let keys: Vec<_> = of_kind.map(|entry| &entry.named.key).collect();
        if !keys.is_empty() {
            out.line(format!("  {}: {}", capitalised(kind.plural()), listed_up_to(MOST_NAMED, keys.into_iter())));
        }
    }
    out.line("");
}

impl From<NoReach> for Failure {
    fn from(error: NoReach) -> Self {
        match error {
            NoReach::Blocked(blocked) => blocked.into(),
            NoReach::NotAsked => Self::refused(error),
        }
    }
}
