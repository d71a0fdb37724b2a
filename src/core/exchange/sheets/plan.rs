//! Turns sheets into the least edits that make the catalogs say the same.
//!
//! Definitions are set first, then their rows, and renames come last. So a key that is changed in one table need not
//! be changed in the others.

use std::sync::Arc;

use super::bound_sheet::BoundSheet;
use super::cross_sheet::{CrossSheet, EditOrigins, PendingRename};
use super::error::{RowError, SheetError};
use super::passed_over::PassedOver;
use super::sheet::SheetSet;
use super::{child_rows, definitions};
use crate::core::edit::EditError;
use crate::core::edit::change::Change;
use crate::core::edit::intent::Intent;
use crate::core::edit::staged::StagedChanges;
use crate::core::exchange::error::ImportError;
use crate::core::exchange::options::Renames;
use crate::core::schema::common::{KEY, NAME};
use crate::core::schema::path::FieldPath;
use crate::core::snapshot::Snapshot;

pub(crate) struct SheetPlan {
    pub change: Change,
    pub after: Arc<Snapshot>,
    pub passed_over: Vec<PassedOver>,
}

pub(crate) fn plan(set: &SheetSet, before: &Arc<Snapshot>, renames: Renames) -> Result<SheetPlan, ImportError> {
    let mut bound_sheets = Vec::new();
    for sheet in &set.sheets {
        bound_sheets.push(BoundSheet::bind(sheet, before)?);
    }
    bound_sheets.sort_by_key(|bound| (bound.table.list.is_some(), bound.table.kind));

    let mut staged = StagedChanges::on(before);
    let mut cross_sheet = CrossSheet::default();
    for bound in &bound_sheets {
        let change = match &bound.table.list {
            None => definitions::plan(bound, staged.snapshot(), &mut cross_sheet)?,
            Some(list) => child_rows::plan(bound, list, staged.snapshot(), &mut cross_sheet)?,
        };
        staged.add(&change)?;
    }
    if renames == Renames::Refused {
        for rename in cross_sheet.renames.iter() {
            check_replaces_nothing_released(rename, before, staged.snapshot())?;
        }
    }
    check_adds_no_error(&staged.net_change(), before, &cross_sheet.origins)?;

    for rename in cross_sheet.renames.iter() {
        let origin = cross_sheet.origins.place_of(rename.kind, &rename.old_key, &FieldPath::of(KEY));
        let place = origin.unwrap_or(&rename.place).clone();
        let change = plan_rename(rename, staged.snapshot()).map_err(|cause| place.error(cause))?;
        staged.add(&change)?;
    }
    let change = staged.net_change();
    let after = match staged.into_changed_snapshot() {
        Some(changed) => Arc::new(changed),
        None => before.clone(),
    };
    let mut passed_over = set.passed_over.clone();
    passed_over.extend(bound_sheets.iter().flat_map(BoundSheet::unknown_headings));
    Ok(SheetPlan { change, after, passed_over })
}

/// `edited` has all that the sheets change but the keys.
fn check_replaces_nothing_released(
    rename: &PendingRename,
    before: &Snapshot,
    edited: &Snapshot,
) -> Result<(), SheetError> {
    let PendingRename { kind, old_key, new_key, place } = rename;
    let Some(id) = before.find(*kind, old_key).ok().and_then(|definition| definition.identity.id) else {
        return Ok(());
    };
    let is_released = before.index.id_lock.with_id(*kind, id).next().is_some();
    let names_in = |snapshot: &Snapshot| -> Vec<String> {
        let records = snapshot.definitions(*kind).first_with_key(old_key);
        records.map(|record| record.value().get(NAME).to_plain()).collect()
    };
    let new_names = names_in(edited);
    let loses_a_name = names_in(before).iter().any(|name| !new_names.contains(name));
    if is_released && loses_a_name {
        let cause = RowError::ReplacesReleased { kind: *kind, id, old_key: old_key.clone(), new_key: new_key.clone() };
        return Err(place.clone().error(cause));
    }
    Ok(())
}

/// Refuses with the first new error that can be traced to a cell, or else with them all.
fn check_adds_no_error(change: &Change, before: &Snapshot, origins: &EditOrigins) -> Result<(), ImportError> {
    // The change has been staged already, so it can fail in no other way.
    let Err(EditError::AddsErrors(blocked)) = change.preview(before) else { return Ok(()) };
    for issue in blocked.errors() {
        if let Some(kind) = issue.kind
            && let Some(key) = issue.definition()
            && let Some(place) = origins.place_of(kind, key, issue.path())
        {
            let cause = RowError::BreaksRule(Box::new(issue.clone()));
            return Err(place.clone().error(cause).into());
        }
    }
    Err(EditError::AddsErrors(blocked).into())
}

fn plan_rename(rename: &PendingRename, snapshot: &Snapshot) -> Result<Change, RowError> {
    let definition = snapshot.find(rename.kind, &rename.old_key)?;
    Ok(Intent::Rename { at: definition.at, new_key: rename.new_key.clone() }.plan(snapshot)?)
}
