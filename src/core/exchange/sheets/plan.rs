//! Turns sheets into the least edits that make the catalogs say the same.
//!
//! Definitions are set first, then their rows, and renames come last. So a key that is changed in one table need not
//! be changed in the others.

use std::collections::HashSet;
use std::sync::Arc;

use super::bound_sheet::BoundSheet;
use super::cross_sheet::CrossSheet;
use super::error::SheetFileError;
use super::note::SheetNote;
use super::origins::EditOrigins;
use super::passed_over::PassedOver;
use super::sheet::SheetSet;
use super::statements::Statements;
use super::{child_rows, definitions};
use crate::core::cancellation::NEVER_CANCELLED;
use crate::core::edit::EditError;
use crate::core::edit::change::Change;
use crate::core::edit::staged::StagedChanges;
use crate::core::exchange::error::ImportError;
use crate::core::exchange::options::Renames;
use crate::core::index::issue::Issue;
use crate::core::lab::progression::free_matter;
use crate::core::snapshot::Snapshot;

/// The catalogs are checked again after each table.
const MAX_TABLES: usize = 256;

pub(crate) struct SheetPlan {
    pub change: Change,
    pub after: Arc<Snapshot>,
    pub passed_over: Vec<PassedOver>,
    pub notes: Vec<SheetNote>,
    /// Those that the catalogs would have, and do not have yet.
    pub warnings: Vec<Issue>,
}

pub(crate) fn plan(set: &SheetSet, before: &Arc<Snapshot>, renames: Renames) -> Result<SheetPlan, ImportError> {
    if set.sheets.len() > MAX_TABLES {
        return Err(SheetFileError::TooManyTables { limit: MAX_TABLES }.into());
    }
    let mut bound_sheets = Vec::new();
    for sheet in &set.sheets {
        bound_sheets.push(BoundSheet::bind(sheet, before)?);
    }
    let mut cross_sheet = CrossSheet { statements: Statements::for_sheets(&bound_sheets), ..CrossSheet::default() };
    cross_sheet.passed_over.extend(set.passed_over.iter().cloned());
    cross_sheet.passed_over.extend(bound_sheets.iter().flat_map(BoundSheet::passed_over));
    cross_sheet.notes.extend(bound_sheets.iter().flat_map(BoundSheet::notes));
    bound_sheets.sort_by_key(|bound| bound.table.kind);

    let mut staged = StagedChanges::on(before);
    for bound in bound_sheets.iter().filter(|bound| bound.table.list.is_none()) {
        staged.add(&definitions::plan(bound, staged.snapshot(), &mut cross_sheet)?)?;
        cross_sheet.statements.end_sheet();
    }
    cross_sheet.renames.check(before, staged.snapshot(), renames)?;
    for bound in &bound_sheets {
        let Some(list) = &bound.table.list else { continue };
        staged.add(&child_rows::plan(bound, list, staged.snapshot(), &mut cross_sheet)?)?;
        cross_sheet.statements.end_sheet();
    }
    check_adds_no_error(&staged, before, &cross_sheet.origins)?;
    cross_sheet.renames.apply(&mut staged)?;

    let change = staged.net_change();
    let after = match staged.into_changed_snapshot() {
        Some(changed) => Arc::new(changed),
        None => before.clone(),
    };
    let warnings = new_warnings(before, &after);
    Ok(SheetPlan { change, after, passed_over: cross_sheet.passed_over, notes: cross_sheet.notes, warnings })
}

fn new_warnings(before: &Snapshot, after: &Snapshot) -> Vec<Issue> {
    let old: HashSet<_> = before.issues().iter().map(|issue| (issue.definition(), issue.message())).collect();
    let is_new = |issue: &&Issue| !issue.is_error() && !old.contains(&(issue.definition(), issue.message()));
    let mut warnings: Vec<_> = after.issues().iter().filter(is_new).cloned().collect();
    warnings.extend(free_matter::newly_found(before, after, NEVER_CANCELLED));
    warnings
}

/// Refuses with the first new error that can be traced to a cell, or else with them all.
fn check_adds_no_error(
    staged: &StagedChanges<'_>,
    before: &Snapshot,
    origins: &EditOrigins,
) -> Result<(), ImportError> {
    // The change has been staged already, so it can fail in no other way.
    let Err(EditError::AddsErrors(blocked)) = staged.net_change().preview(before) else { return Ok(()) };
    match origins.trace(blocked.errors(), staged.snapshot()) {
        Some(error) => Err(error.into()),
        None => Err(EditError::AddsErrors(blocked).into()),
    }
}
