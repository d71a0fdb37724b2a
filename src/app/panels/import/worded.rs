//! A plan's warnings and what it skips, in a designer's words. They are worded once, off the UI thread.

use crate::core::chemistry::substance::Phase;
use crate::core::edit::change::Change;
use crate::core::exchange::catalogs::other_game::OtherGame;
use crate::core::exchange::catalogs::plan::CatalogPlan;
use crate::core::exchange::catalogs::report::{NotTaken, SkippedDefinition};
use crate::core::exchange::data::account::{SkipReason, Skipped};
use crate::core::exchange::data::plan::DataPlan;
use crate::core::index::issue::Issue;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::listed;
use crate::core::words::issue::IssueWords;
use crate::core::words::{name_of, with_phase};

#[derive(Default)]
pub(super) struct WordedAccount {
    pub warnings: Vec<String>,
    pub skipped: Vec<String>,
}

impl WordedAccount {
    pub fn of_data(plan: &DataPlan, before: &Snapshot) -> Self {
        Self {
            warnings: warnings_after(&plan.change, before, &plan.warnings),
            skipped: plan.account.skipped.iter().map(|skipped| species_in_words(skipped, before)).collect(),
        }
    }

    pub fn of_other_game(plan: &CatalogPlan, other: &OtherGame, before: &Snapshot) -> Self {
        // What is missing afterwards matters more than what was here already.
        let mut skipped: Vec<_> = plan.skipped.iter().collect();
        skipped.sort_by_key(|skipped| skipped.reason.has_stand_in());
        Self {
            warnings: warnings_after(&plan.change, before, &plan.warnings),
            skipped: skipped.into_iter().map(|skipped| skipped_in_words(skipped, &other.snapshot, before)).collect(),
        }
    }
}

fn species_in_words(Skipped { name, reason }: &Skipped, ours: &Snapshot) -> String {
    let record = |key: &str, phase: &Phase| with_phase(name_of(ours, Kind::Substance, key), Some(*phase));
    let reason = match reason {
        SkipReason::AlreadyThere { key, phase } => format!("{} is here already", record(key, phase)),
        SkipReason::Twin { key, phase } => {
            format!("it is the twin of {}, since their figures agree", record(key, phase))
        }
        SkipReason::SameFormula { key, phase } => {
            format!(
                "{} has its formula, with other figures. To have both, give it a key of its own",
                record(key, phase)
            )
        }
        _ => reason.to_string(),
    };
    format!("{name}: {reason}")
}

fn skipped_in_words(
    SkippedDefinition { named, reason }: &SkippedDefinition,
    theirs: &Snapshot,
    ours: &Snapshot,
) -> String {
    let schema = theirs.schema(named.kind);
    let reason = match reason {
        NotTaken::Differs { fields } => {
            let label_of = |name: &String| schema.field(name).map_or(name.clone(), |field| field.label.clone());
            let labels = listed(fields.iter().map(label_of), "and");
            format!("this game has one with the same key, which differs in its {labels}. Rename one to have both")
        }
        NotTaken::Needs(used) => format!("it uses {}, which is not taken", name_of(theirs, used.kind, &used.key)),
        NotTaken::Twin { ours: key } => {
            format!("it is the twin of {} here, which is used in its place", name_of(ours, named.kind, key))
        }
        NotTaken::CopiedReaction { ours: key } => {
            format!("it has the terms of {} here, and would add to its rate", name_of(ours, named.kind, key))
        }
        _ => reason.to_string(),
    };
    format!("{} ({}): {reason}", name_of(theirs, named.kind, &named.key), named.kind)
}

fn warnings_after(change: &Change, before: &Snapshot, warnings: &[Issue]) -> Vec<String> {
    if warnings.is_empty() {
        return Vec::new();
    }
    match change.apply(&before.sources) {
        Ok(sources) => warnings_in_words(&Snapshot::new(sources, Some(before)), warnings),
        Err(_) => warnings.iter().map(ToString::to_string).collect(),
    }
}

/// `after` has the texts in which the warnings were found.
pub(super) fn warnings_in_words(after: &Snapshot, warnings: &[Issue]) -> Vec<String> {
    let in_words = |issue: &Issue| {
        let message = IssueWords::new(after, issue).message();
        match issue.subject {
            Some(at) => format!("{}: {message}", after.definition(at).title()),
            None => message,
        }
    };
    warnings.iter().map(in_words).collect()
}
