//! Turns the fixes that issues offer into changes.

use super::change::Change;
use super::entry_editor::{edit, set_in};
use super::error::EditError;
use super::own::adopt::{adopt_choice, adopt_field};
use super::phases::one_record_per_phase;
use super::rename::{rename_in_id_lock, rename_uses};
use super::settings::set_settings;
use crate::core::index::definition::Definition;
use crate::core::index::issue::Issue;
use crate::core::index::sources::SETTINGS_FILE;
use crate::core::schema::common::ID;
use crate::core::schema::diagnostic::{Fix, FixAction};
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::document::Encoding;
use crate::core::text::span::Splice;

pub(super) fn plan(snapshot: &Snapshot, issue: &Issue, fix: &Fix, change: &mut Change) -> Result<(), EditError> {
    let file = &issue.place.file;
    let subject = issue.subject.map(|at| snapshot.definition(at));
    match (&fix.action, subject) {
        (FixAction::Splice(splices), None) => change.splice(file, splices.iter().cloned()),
        (FixAction::Splice(splices), Some(own)) => change.splice(file, placed_in_file(own, issue.path(), splices)),
        (FixAction::ConvertToUtf8, _) => {
            let file_change = change.files.entry(file.clone()).or_default();
            file_change.encoding = Some(Encoding::Utf8);
        }
        (FixAction::Set(fields), Some(own)) => edit(own, change, |editor| editor.set_all(fields))?,
        (FixAction::Set(fields), None) if **file == *SETTINGS_FILE => set_settings(snapshot, fields, change)?,
        (FixAction::Declare(name), Some(own)) => adopt_field(snapshot, own.at.kind, name, change)?,
        (FixAction::AddChoice(word), Some(own)) => adopt_choice(snapshot, own.at.kind, issue.path(), word, change)?,
        (FixAction::TakeNextId, Some(own)) => take_next_id(snapshot, own, change)?,
        (FixAction::Renumber(other), Some(_)) => take_next_id(snapshot, snapshot.definition(*other), change)?,
        (FixAction::RecordRename(old_key), Some(own)) => record_rename(snapshot, own, old_key, change)?,
        (_, None) => return Err(EditError::NoSuchPlace { path: issue.path().clone() }),
    }
    Ok(())
}

/// Splices that count from the start of `own`, made to count from the start of its file.
fn placed_in_file(own: Definition<'_>, path: &FieldPath, splices: &[Splice]) -> Vec<Splice> {
    if let [splice] = splices
        && replaces_value_that_lacks_some(own, path, splice)
    {
        let wrapped = Splice::new(splice.span, format!("Some({})", splice.text));
        return vec![wrapped.shifted(own.span.start)];
    }
    splices.iter().map(|splice| splice.clone().shifted(own.span.start)).collect()
}

/// Whether the splice writes a whole value that is bare, in a file that writes that field as `Some(…)`.
fn replaces_value_that_lacks_some(own: Definition<'_>, path: &FieldPath, splice: &Splice) -> bool {
    if !own.file.options.wraps(path) {
        return false;
    }
    let value_span = own.with_tree(|root| path.find(root).map(|node| node.span())).flatten();
    value_span == Some(splice.span)
}

fn take_next_id(snapshot: &Snapshot, target: Definition<'_>, change: &mut Change) -> Result<(), EditError> {
    let id = snapshot.next_id(target.at.kind)?;
    set_in(one_record_per_phase(snapshot, target), &FieldPath::of(ID), &Value::Whole(id.into()), change)
}

/// Finishes a rename that was begun by hand.
fn record_rename(snapshot: &Snapshot, own: Definition<'_>, old: &str, change: &mut Change) -> Result<(), EditError> {
    let kind = own.at.kind;
    rename_in_id_lock(snapshot, own, old, own.key(), change)?;
    // If another definition has the old key now, its uses are its own.
    if snapshot.find(kind, old).is_err() {
        rename_uses(snapshot, kind, old, own.key(), change)?;
    }
    Ok(())
}

/// Mending one fault can uncover another, but not for ever.
pub(super) const MOST_FIX_ROUNDS: usize = 16;

/// Every safe fix of one file, and of what those uncover in it.
#[cfg(feature = "cli")]
pub(crate) fn safe_fixes_in(snapshot: &Snapshot, file: &str) -> Result<Change, EditError> {
    let round_in = |snapshot: &Snapshot| {
        FixRound::plan(snapshot, snapshot.quick_issues().iter().filter(|issue| issue.file() == file)).change
    };
    let first_round = round_in(snapshot);
    let mut mended = Snapshot::unchecked(first_round.apply(&snapshot.sources)?, Some(snapshot));
    let mut has_later_rounds = false;
    for _ in 1..MOST_FIX_ROUNDS {
        let round = round_in(&mended);
        if round.is_empty() {
            break;
        }
        mended = Snapshot::unchecked(round.apply(&mended.sources)?, Some(&mended));
        has_later_rounds = true;
    }
    // The splices of one round leave the text between them alone, and with it an editor's cursor.
    Ok(if has_later_rounds { Change::between(&snapshot.sources, &mended.sources) } else { first_round })
}

/// As many safe fixes as can be made at once.
#[derive(Default)]
pub(super) struct FixRound {
    pub change: Change,
    pub mended: Vec<Issue>,
}

impl FixRound {
    /// Fixes that overlap an earlier one wait for another round.
    pub fn plan<'a>(snapshot: &Snapshot, issues: impl IntoIterator<Item = &'a Issue>) -> Self {
        let mut round = Self::default();
        for issue in issues {
            let splices = safe_splices(snapshot, issue);
            let Some(first) = splices.first() else { continue };
            if round.ends_before(&issue.place.file, first) {
                round.change.splice(&issue.place.file, splices);
                round.mended.push(issue.clone());
            }
        }
        round
    }

    /// Issues come in order of position, so only the last splice of a file can reach the next one.
    fn ends_before(&self, file: &str, next: &Splice) -> bool {
        let last = self.change.files.get(file).and_then(|file_change| file_change.splices.last());
        last.is_none_or(|last| last.span.end < next.span.start)
    }
}

/// What an issue's safe fix does to its file. A fix that cannot be planned does nothing, so its issue stays in view.
fn safe_splices(snapshot: &Snapshot, issue: &Issue) -> Vec<Splice> {
    let Some(fix) = issue.safe_fix() else { return Vec::new() };
    let mut change = Change::default();
    if plan(snapshot, issue, fix, &mut change).is_err() {
        return Vec::new();
    }
    change.files.remove(&issue.place.file).unwrap_or_default().splices
}
