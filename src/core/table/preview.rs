//! What a plan would do, in a designer's words.

use rustc_hash::FxHashSet;

use super::plan::{Plan, place_of_issue};
use crate::core::cancellation::IsCancelled;
use crate::core::diff::difference::{ChangeKind, Difference, OldAndNew};
use crate::core::diff::differences_at_grade;
use crate::core::diff::in_words::DefinitionChange;
use crate::core::edit::change::new_issues;
use crate::core::index::issue::Issue;
use crate::core::lab::meaning::{BlockMasses, masses};
use crate::core::lab::scenario::run_scenarios;
use crate::core::matter::composition::Grade;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::words::issue::IssueWords;

/// The changes of further definitions are counted, and not put into words.
const MOST_WORDED_DEFINITIONS: usize = 200;
const MOST_WORDED_WARNINGS: usize = 3;

pub(crate) struct Preview {
    /// One line for each block whose yield changes, and each reaction that turns at another temperature.
    pub consequences: Vec<String>,
    pub changes: Vec<DefinitionChange>,
    /// How many definitions are added, removed or changed.
    pub definition_count: usize,
    /// Whether any definition is changed, as against added or removed.
    pub changes_values: bool,
    pub unworded_count: usize,
    pub new_warning_count: usize,
    /// The first few of them, each after its place.
    pub new_warnings: Vec<String>,
    /// Only the copies of a list's rows bring any.
    pub new_error_count: usize,
    /// Whether errors keep the yields of some of the definitions from being worked out.
    pub is_incomplete: bool,
}

impl Plan {
    /// `before` is the snapshot that it was planned against. The yields are those at `grade`.
    pub fn preview(&self, before: &Snapshot, grade: Grade) -> Preview {
        let snapshots = OldAndNew { old: before, new: &self.after };
        let differences = differences_at_grade(before, &self.after, grade);
        let changed: Vec<_> =
            differences.iter().filter(|difference| difference.change != ChangeKind::Affected).collect();
        let mut changes = Vec::new();
        for difference in changed.iter().take(MOST_WORDED_DEFINITIONS) {
            changes.extend(difference.lines_in_words(snapshots));
        }
        let (errors, warnings): (Vec<_>, Vec<_>) =
            new_issues(before, &self.after).into_iter().partition(|issue| issue.is_error());
        let mut consequences = Vec::new();
        for difference in &differences {
            for consequence in &difference.consequences {
                let is_worded = consequences.len() < MOST_WORDED_DEFINITIONS;
                let weighed = if is_worded { with_masses(consequence, difference, snapshots, grade) } else { None };
                consequences.push(weighed.unwrap_or_else(|| consequence.clone()));
            }
        }
        let in_words = |issue: &&Issue| {
            let place = place_of_issue(&self.after, issue);
            let message = IssueWords::new(&self.after, issue).message();
            match issue.subject {
                Some(at) => format!("the {} {place}: {message}", at.kind),
                None => format!("{place}: {message}"),
            }
        };
        Preview {
            consequences,
            new_warnings: warnings.iter().take(MOST_WORDED_WARNINGS).map(in_words).collect(),
            changes,
            definition_count: changed.len(),
            changes_values: changed.iter().any(|difference| difference.change == ChangeKind::Changed),
            unworded_count: changed.len().saturating_sub(MOST_WORDED_DEFINITIONS),
            new_warning_count: warnings.len(),
            new_error_count: errors.len(),
            is_incomplete: changed.iter().any(|difference| has_unknown_consequences(difference, before)),
        }
    }
}

/// Puts a block's mass and its share of metal before what `consequence` says of its elements.
fn with_masses(
    consequence: &str,
    difference: &Difference,
    snapshots: OldAndNew<&Snapshot>,
    grade: Grade,
) -> Option<String> {
    let places = OldAndNew { old: difference.places.old?, new: difference.places.new? };
    if places.new.kind != Kind::Block {
        return None;
    }
    let old = masses(snapshots.old, places.old, grade)?;
    let new = masses(snapshots.new, places.new, grade)?;
    let name = &difference.name;
    let elements = consequence.strip_prefix(&format!("{name}: "))?;
    let mut words = format!("{name}: {:.2} → {:.2} kg", old.kilograms, new.kilograms);
    if !old.metals.is_empty() || !new.metals.is_empty() {
        words += &format!(", metal {:.1}% → {:.1}%", percent_of_metal(&old), percent_of_metal(&new));
    }
    Some(format!("{words}; {elements}"))
}

fn percent_of_metal(block: &BlockMasses) -> f64 {
    let metal: f64 = block.metals.iter().map(|held| held.kilograms).sum();
    if metal > 0.0 { metal / block.kilograms * 100.0 } else { 0.0 }
}

fn has_unknown_consequences(difference: &Difference, before: &Snapshot) -> bool {
    let Some(at) = difference.places.old else { return false };
    match at.kind {
        Kind::Block => before.bake_one_block(at).is_err(),
        Kind::Substance | Kind::Reaction => !before.can_bake(Kind::Reaction),
        _ => false,
    }
}

/// A sentence for each scenario that passes `before` a change and fails `after` it. Scenarios can be slow to run.
pub(crate) fn newly_failing(before: &Snapshot, after: &Snapshot, is_cancelled: IsCancelled<'_>) -> Vec<String> {
    let mut failures = run_scenarios(after, is_cancelled);
    if failures.is_empty() {
        return Vec::new();
    }
    // A failure that `before` has among its issues already keeps that scenario from being run again.
    let of_a_new_run = run_scenarios(before, is_cancelled);
    let earlier = before.issues().iter().chain(&of_a_new_run);
    let failing = earlier.filter(|issue| issue.is_error() && issue.kind == Some(Kind::Scenario));
    let failing_before: FxHashSet<_> = failing.map(Issue::definition).collect();
    failures.retain(|failure| failure.is_error() && !failing_before.contains(&failure.definition()));
    failures.dedup_by_key(|failure| failure.subject);
    let in_words = |failure: &Issue| {
        let name = after.definition(failure.subject?).entry.title();
        let message = IssueWords::new(after, failure).message();
        Some(if message.contains(name) { message } else { format!("{name}: {message}") })
    };
    failures.iter().filter_map(in_words).collect()
}
