//! What can be done to a selection, each as one change.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::column::Column;
use super::plan::{CellEdit, Plan, Planner, place_in_words};
use super::refusal::{Reason, Refusal};
use super::sequel::Sequel;
use super::subject::RowPlace;
use super::targets::{FieldCell, Targets};
use crate::core::edit::EditError;
use crate::core::edit::adjust::{AdjustError, Adjustment, Rounding, adjusted};
use crate::core::edit::change::Change;
use crate::core::edit::copy::duplicate;
use crate::core::edit::deletion::deletion_of;
use crate::core::edit::entry_editor::edit;
use crate::core::edit::identity::handles::Handles;
use crate::core::edit::many::{NewValue, records_sharing, set_many};
use crate::core::edit::phases::all_records;
use crate::core::index::definition::Definition;
use crate::core::query::read::value_at;
use crate::core::schema::common::DEPRECATED;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{counted, listed_up_to};
use crate::core::words::name_of;

const MOST_USERS_NAMED: usize = 3;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Operation {
    /// Gives the cells of each column the value of its topmost. A single row takes those of the row above.
    FillDown,
    /// [`Value::Absent`] clears the cells.
    Set(Value),
    Scale {
        factor: f64,
        rounding: Rounding,
    },
    Add {
        amount: f64,
        rounding: Rounding,
    },
    /// Of definitions, or of a list's rows.
    Duplicate,
    Deprecate,
    Revive,
    /// Of definitions, or of a list's rows.
    Delete,
}

impl Targets {
    /// `handles` are those of `snapshot`, which may be a later one than the targets were chosen in.
    pub fn plan(&self, snapshot: &Snapshot, handles: &Handles, operation: &Operation) -> Result<Plan, Refusal> {
        snapshot.require_read().map_err(EditError::from)?;
        let planner = Planner { snapshot, handles, subject: &self.subject };
        let rows = self.rows(handles);
        if rows.is_empty() {
            return Err(Reason::Gone.into());
        }
        if self.are_in_doubt {
            return Err(Reason::IgnoredWord.into());
        }
        let label = |verb: &str| format!("{verb} {}", counted(rows.len(), self.subject.noun()));
        let plan_rows = |verb: &str, change: Change| planner.plan(&label(verb), change, |_| None);
        let is_of_list = self.subject.list.is_some();
        let plan = match operation {
            Operation::FillDown => self.fill_down(planner),
            Operation::Set(value) => self.set(planner, value),
            Operation::Scale { factor, rounding } => self.adjust(planner, &Adjustment::Times(*factor), *rounding),
            Operation::Add { amount, rounding } => self.adjust(planner, &Adjustment::Plus(*amount), *rounding),
            // Two equal rows of a composition are an error, until one of them is changed.
            Operation::Duplicate if is_of_list => {
                planner.plan_despite_errors(&label("duplicating"), duplication_in_lists(planner, &rows)?)
            }
            Operation::Duplicate => plan_rows("duplicating", duplication(snapshot, &rows)?),
            Operation::Deprecate => plan_rows("deprecating", deprecation(snapshot, &rows, &Value::Bool(true))?),
            Operation::Revive => plan_rows("reviving", deprecation(snapshot, &rows, &Value::Absent)?),
            Operation::Delete if is_of_list => plan_rows("deleting", deletion_from_lists(planner, &rows)?),
            Operation::Delete => {
                let planned = plan_rows("deleting", deletion(planner, &rows)?);
                planned.map_err(|refused| use_of_deleted(planner, &rows).map_or(refused, Refusal::from))
            }
        }?;
        let sequel = match operation {
            Operation::Duplicate => Sequel::SelectRows(copies_in(planner, &plan.after, &rows)),
            Operation::Delete => Sequel::LeaveDeletedRow,
            _ => Sequel::Nothing,
        };
        Ok(Plan { sequel, ..plan })
    }

    fn field_cells(&self, handles: &Handles) -> Result<Vec<FieldCell<'_>>, Reason> {
        let cells = self.cells(handles, |_| true);
        if cells.is_empty() { Err(Reason::ReadOnly) } else { Ok(cells) }
    }

    fn fill_down(&self, planner: Planner<'_>) -> Result<Plan, Refusal> {
        let cells = self.field_cells(planner.handles)?;
        let mut sources: FxHashMap<&FieldPath, Value> = FxHashMap::default();
        if self.row_count() == 1 {
            let above = self.row_above.as_ref().and_then(self.subject.locator(planner.handles));
            let row = above.ok_or(Reason::NothingAbove)?;
            for cell in &cells {
                sources.insert(cell.field, value_to_fill_with(planner, FieldCell { row, field: cell.field })?);
            }
        }
        let mut edits = Vec::with_capacity(cells.len());
        for cell in cells {
            match sources.get(cell.field) {
                Some(value) => edits.push(CellEdit { cell, value: value.clone() }),
                None => {
                    sources.insert(cell.field, value_to_fill_with(planner, cell)?);
                }
            }
        }
        planner.plan_cells("filling down", &without_idle_clearing(planner, edits))
    }

    fn set(&self, planner: Planner<'_>, value: &Value) -> Result<Plan, Refusal> {
        let cells = self.field_cells(planner.handles)?;
        let verb = if value.is_absent() { "clearing" } else { "setting" };
        let label = format!("{verb} {}", counted(cells.len(), "cell"));
        let edits = cells.into_iter().map(|cell| CellEdit { cell, value: value.clone() }).collect();
        planner.plan_cells(&label, &without_idle_clearing(planner, edits))
    }

    fn adjust(&self, planner: Planner<'_>, adjustment: &Adjustment, rounding: Rounding) -> Result<Plan, Refusal> {
        let cells = self.cells(planner.handles, Column::can_be_scaled);
        if cells.is_empty() {
            return Err(Reason::NoNumbers.into());
        }
        let places: Vec<_> = cells.iter().map(|&cell| (cell.row.at, planner.path(cell))).collect();
        let adjusted = adjusted(planner.snapshot, &places, adjustment, rounding).map_err(|error| match error {
            AdjustError::Edit(error) => Reason::Edit(error),
            AdjustError::Cell(error) => Reason::Number {
                place: place_in_words(planner.snapshot, error.at, &error.path),
                problem: error.problem,
            },
        })?;
        let verb = if matches!(adjustment, Adjustment::Times(_)) { "scaling" } else { "adding to" };
        let label = format!("{verb} {}", counted(adjusted.changes.len(), "value"));
        planner.plan(&label, set_many(planner.snapshot, &adjusted.new_values())?, |_| None)
    }
}

fn value_to_fill_with(planner: Planner<'_>, source: FieldCell<'_>) -> Result<Value, Refusal> {
    let value = planner.value(source);
    if value.has_fault() { Err(planner.refusal(source, |place| Reason::UnreadableSource { place })) } else { Ok(value) }
}

/// A required field may be empty already, where its record is left out.
fn without_idle_clearing<'a>(planner: Planner<'_>, mut edits: Vec<CellEdit<'a>>) -> Vec<CellEdit<'a>> {
    edits.retain(|edit| !(edit.value.is_absent() && planner.value(edit.cell).is_absent()));
    edits
}

fn duplication(snapshot: &Snapshot, rows: &[RowPlace]) -> Result<Change, Refusal> {
    let originals: Vec<_> = rows.iter().map(|row| row.at).collect();
    let mut change = Change::default();
    duplicate(snapshot, &originals, &mut change)?;
    Ok(change)
}

/// The rows that `after` has gained by the duplication of `originals`.
fn copies_in(planner: Planner<'_>, after: &Snapshot, originals: &[RowPlace]) -> Vec<RowPlace> {
    let kind = planner.subject.kind;
    let Some(list) = &planner.subject.list else {
        let is_new = |copy: &Definition<'_>| {
            let key = copy.identity.key.as_deref();
            key.is_some_and(|key| planner.snapshot.definitions(kind).with_key(key).next().is_none())
        };
        let copies = after.definitions(kind).iter().filter(is_new);
        return copies.map(|copy| RowPlace { at: copy.at, list_row: None }).collect();
    };
    let mut copies = Vec::new();
    for at in originals.iter().map(|row| row.at).collect::<BTreeSet<_>>() {
        let row_count = |snapshot: &Snapshot| value_at(snapshot.definition(at), list).rows().len();
        copies.extend((row_count(planner.snapshot)..row_count(after)).map(|row| RowPlace { at, list_row: Some(row) }));
    }
    copies
}

/// The copies go to the ends of their lists. A list that phases share gets them in all of its phases, once.
fn duplication_in_lists(planner: Planner<'_>, rows: &[RowPlace]) -> Result<Change, Refusal> {
    let snapshot = planner.snapshot;
    let list = planner.subject.list.as_ref().ok_or(Reason::Gone)?;
    let mut copies = BTreeMap::<DefinitionRef, BTreeMap<_, Value>>::new();
    for &row in rows {
        let owner = snapshot.definition(row.at);
        let path = planner.subject.path_of_row(row);
        let copy = value_at(owner, &path);
        if copy.has_fault() {
            return Err(Reason::UnreadableSource { place: place_in_words(snapshot, row.at, &path) }.into());
        }
        for record in records_sharing(snapshot, owner, list) {
            copies.entry(record.at).or_default().insert(row.list_row, copy.clone());
        }
    }
    let mut change = Change::default();
    for (at, copies) in copies {
        edit(snapshot.definition(at), &mut change, |editor| {
            copies.values().try_for_each(|copy| editor.add_row(list, copy))
        })?;
    }
    Ok(change)
}

/// Of a substance, it reaches all the phases.
fn deprecation(snapshot: &Snapshot, rows: &[RowPlace], mark: &Value) -> Result<Change, EditError> {
    let records = rows.iter().flat_map(|row| all_records(snapshot, snapshot.definition(row.at)));
    let marking =
        |record: Definition<'_>| NewValue { at: record.at, path: FieldPath::of(DEPRECATED), value: mark.clone() };
    set_many(snapshot, &records.map(marking).collect::<Vec<_>>())
}

fn deletion_from_lists(planner: Planner<'_>, rows: &[RowPlace]) -> Result<Change, EditError> {
    let removal =
        |&row: &RowPlace| NewValue { at: row.at, path: planner.subject.path_of_row(row), value: Value::Absent };
    set_many(planner.snapshot, &rows.iter().map(removal).collect::<Vec<_>>())
}

fn deletion(planner: Planner<'_>, rows: &[RowPlace]) -> Result<Change, Refusal> {
    let snapshot = planner.snapshot;
    let records: Vec<_> = rows.iter().map(|row| snapshot.definition(row.at)).collect();
    deletion_of(snapshot, &records).map_err(|error| match error {
        EditError::Released { key } => {
            Reason::Released { name: name_of(snapshot, planner.subject.kind, &key).to_owned() }.into()
        }
        _ => error.into(),
    })
}

/// Who still names a definition of which `rows` leave no record.
fn use_of_deleted(planner: Planner<'_>, rows: &[RowPlace]) -> Option<Reason> {
    let snapshot = planner.snapshot;
    let kind = planner.subject.kind;
    let deleted: FxHashSet<_> = rows.iter().map(|row| row.at).collect();
    let goes_wholly = |key: &str| {
        let mut records = snapshot.definitions(kind).with_key(key).peekable();
        records.peek().is_some() && records.all(|record| deleted.contains(&record.at))
    };
    let everything = Kind::ALL.into_iter().flat_map(|kind| snapshot.definitions(kind).iter());
    let mut uses = Vec::new();
    for user in everything.filter(|user| !deleted.contains(&user.at)) {
        let used = user.references().filter(|reference| reference.kind == kind && goes_wholly(&reference.key));
        uses.extend(used.map(|reference| (reference.key.clone(), user)));
    }
    let (key, _) = uses.first()?.clone();
    uses.retain(|(used, _)| *used == key);
    uses.dedup_by_key(|(_, user)| user.at);
    let users = uses.iter().map(|(_, user)| format!("the {} {}", user.at.kind, user.title()));
    Some(Reason::InUse { name: name_of(snapshot, kind, &key).to_owned(), users: listed_up_to(MOST_USERS_NAMED, users) })
}
