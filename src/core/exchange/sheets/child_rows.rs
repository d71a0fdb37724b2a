//! Plans a child table, whose rows are those of a list: a composition, a reaction's terms or Shomate ranges.

use std::collections::{BTreeMap, HashMap};

use super::bound_sheet::BoundSheet;
use super::cross_sheet::CrossSheet;
use super::error::{CellError, RowError, SheetError};
use super::grid::SheetRow;
use super::list_edits::ListEdits;
use super::note::SheetNote;
use super::passed_over::{PassedOver, RowNumbers};
use super::renames::PendingRenames;
use super::row_matching::{MatchedRow, RowMatcher, Target};
use super::subject::Subject;
use super::table::{ChildList, ColumnRole};
use crate::core::chemistry::substance::Phase;
use crate::core::edit::change::Change;
use crate::core::index::definition::Definition;
use crate::core::schema::identity::DefinitionRef;
use crate::core::snapshot::Snapshot;

pub(super) fn plan(
    bound: &BoundSheet<'_>,
    list: &ChildList,
    snapshot: &Snapshot,
    cross_sheet: &mut CrossSheet,
) -> Result<Change, SheetError> {
    let mut rows_by_owner: BTreeMap<DefinitionRef, Vec<&SheetRow>> = BTreeMap::new();
    for row in &bound.sheet.rows {
        if let Some(owner) = find_owner(bound, row, snapshot, cross_sheet)? {
            rows_by_owner.entry(owner.at).or_default().push(row);
        }
    }
    let hidden_by_owner = hidden_rows_by_owner(bound, &cross_sheet.renames);
    let mut change = Change::default();
    let mut overruled = Vec::new();
    for (at, rows) in rows_by_owner {
        let owner = snapshot.definition(at);
        let value = owner.value();
        let records = value.at(&list.path).rows();
        let hidden = hidden_by_owner.get(owner.key()).map_or(&[][..], Vec::as_slice);
        let matched = RowMatcher::new(bound, &Subject::of(owner), records, cross_sheet).match_rows(&rows, hidden)?;

        let mut edits = ListEdits::new(bound, list, owner, records);
        for MatchedRow { row, target, is_displaced } in matched {
            match target {
                Target::Existing(index) if bound.is_deleted(row)? => edits.delete(row, index, cross_sheet)?,
                Target::Existing(index) => edits.edit(row, index, cross_sheet)?,
                Target::New => edits.add(row, cross_sheet)?,
                Target::Gone => {
                    let place = bound.sheet.place_of_row(row.number);
                    cross_sheet.passed_over.push(PassedOver::NothingToDelete { place });
                    continue;
                }
            }
            if is_displaced {
                overruled.push(row.number);
            }
        }
        let written = edits.finish(&mut cross_sheet.origins, &mut change);
        written.map_err(|error| bound.error_at(rows[0], &ColumnRole::Owner, error))?;
    }
    if !overruled.is_empty() {
        overruled.sort_unstable();
        let sheet = bound.sheet.name.clone();
        cross_sheet.notes.push(SheetNote::PositionsOverruled { sheet, rows: RowNumbers(overruled) });
    }
    Ok(change)
}

/// A hidden row is not read, so one whose owner cannot be told is no fault.
fn hidden_rows_by_owner<'a>(bound: &BoundSheet<'a>, renames: &PendingRenames) -> HashMap<String, Vec<&'a SheetRow>> {
    let mut by_owner: HashMap<String, Vec<&SheetRow>> = HashMap::new();
    for row in &bound.sheet.hidden_rows {
        if let Ok(written) = bound.text(row, &ColumnRole::Owner)
            && let Ok(key) = renames.key_for_now(bound.table.kind, &written)
        {
            by_owner.entry(key.to_owned()).or_default().push(row);
        }
    }
    by_owner
}

/// `None` if another sheet deletes the owner, in which case the row is passed over.
fn find_owner<'a>(
    bound: &BoundSheet<'_>,
    row: &SheetRow,
    snapshot: &'a Snapshot,
    cross_sheet: &mut CrossSheet,
) -> Result<Option<Definition<'a>>, SheetError> {
    let kind = bound.table.kind;
    let owner_error = |cause: RowError| bound.error_at(row, &ColumnRole::Owner, cause);
    let written = bound.text(row, &ColumnRole::Owner)?;
    if written.is_empty() {
        return Err(owner_error(CellError::Empty.into()));
    }
    let key = cross_sheet.renames.key_for_now(kind, &written).map_err(owner_error)?.to_owned();
    let phase = bound.text(row, &ColumnRole::OwnerPhase)?;
    let is_in_phase = |record: &Definition<'_>| phase.is_empty() || record.identity.phase == Phase::from_name(&phase);
    let first_two: Vec<_> = snapshot.definitions(kind).first_with_key(&key).filter(is_in_phase).take(2).collect();
    match first_two[..] {
        [only] if only.is_broken() => return Err(owner_error(RowError::BrokenOwner { key })),
        [only] => return Ok(Some(only)),
        [] => {}
        _ => return Err(bound.error_at(row, &ColumnRole::OwnerPhase, RowError::SeveralPhases { key })),
    }

    let owner = Subject { kind, key: key.clone(), phase: Phase::from_name(&phase) };
    if cross_sheet.deleted.contains(&owner) || cross_sheet.deleted.contains(&owner.in_any_phase()) {
        cross_sheet.passed_over.push(PassedOver::RowOfDeleted { place: bound.sheet.place_of_row(row.number), key });
        return Ok(None);
    }
    snapshot.find(kind, &key).map_err(|unknown| owner_error(unknown.into()))?;
    Err(bound.error_at(row, &ColumnRole::OwnerPhase, RowError::NoSuchPhase { key, phase }))
}
