//! One change of a table's cells or rows. It adds no error, unless it makes rows that are yet to be filled in.

use rustc_hash::FxHashSet;

use super::column::{CellId, ColumnId};
use super::refusal::{Reason, Refusal};
use super::sequel::Sequel;
use super::subject::Subject;
use super::targets::FieldCell;
use crate::core::edit::change::{Change, new_issues};
use crate::core::edit::identity::handles::Handles;
use crate::core::edit::many::{NewValue, is_identity, set_many};
use crate::core::index::issue::Issue;
use crate::core::query::read::value_at;
use crate::core::schema::field::Field;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::words::{self, issue::IssueWords};

pub(crate) struct Plan {
    /// The words for it in the Edit menu: `filling down`.
    pub label: String,
    /// It is empty if everything is as it was asked to be.
    pub change: Change,
    pub after: Snapshot,
    pub sequel: Sequel,
}

/// What a plan is made against.
#[derive(Clone, Copy)]
pub(super) struct Planner<'a> {
    pub snapshot: &'a Snapshot,
    pub handles: &'a Handles,
    pub subject: &'a Subject,
}

/// A new value for a cell. [`Value::Absent`] clears it.
pub(super) struct CellEdit<'a> {
    pub cell: FieldCell<'a>,
    pub value: Value,
}

impl<'a> Planner<'a> {
    pub fn path(&self, cell: FieldCell<'_>) -> FieldPath {
        self.subject.path_of_cell(cell.row, cell.field)
    }

    pub fn value(&self, cell: FieldCell<'_>) -> Value {
        value_at(self.snapshot.definition(cell.row.at), &self.path(cell))
    }

    /// `None` if the field is no longer declared.
    pub fn field(&self, cell: FieldCell<'_>) -> Option<&'a Field> {
        self.subject.schema(self.snapshot)?.field_at(cell.field)
    }

    /// Whether clearing the cell removes its record, as a tool with no kind is no tool.
    pub fn stands_for_its_record(&self, cell: FieldCell<'_>) -> bool {
        self.subject.schema(self.snapshot).is_some_and(|schema| schema.stands_for_its_record(cell.field))
    }

    /// A refusal at `cell`. `reason` is given the cell's place in words.
    pub fn refusal(&self, cell: FieldCell<'_>, reason: impl FnOnce(String) -> Reason) -> Refusal {
        Refusal::at(self.id_of(cell), reason(place_in_words(self.snapshot, cell.row.at, &self.path(cell))))
    }

    fn id_of(&self, cell: FieldCell<'_>) -> CellId {
        CellId { row: self.subject.spot(self.handles, cell.row), column: ColumnId::Field(cell.field.clone()) }
    }

    pub fn plan_cells(&self, label: &str, edits: &[CellEdit<'_>]) -> Result<Plan, Refusal> {
        let change = set_many(self.snapshot, &self.new_values(edits)?)?;
        self.plan(label, change, |error| self.cause_of(error, edits))
    }

    /// Whether the record of `cell` has other parts written, which would go with it.
    fn has_fellow_parts(&self, cell: FieldCell<'_>) -> bool {
        let path = self.path(cell);
        let definition = self.snapshot.definition(cell.row.at).value();
        definition.at(&path.parent()).written_fields().iter().any(|(name, _)| *name != path.name())
    }

    fn new_values(&self, edits: &[CellEdit<'_>]) -> Result<Vec<NewValue>, Refusal> {
        let mut values = Vec::with_capacity(edits.len());
        let mut cleared_records = FxHashSet::default();
        for &CellEdit { cell, ref value } in edits {
            let field = self.field(cell).ok_or(Reason::Gone)?;
            let mut path = self.path(cell);
            if is_identity(&path) && self.value(cell) != *value {
                return Err(self.refusal(cell, |place| Reason::Identity { place }));
            }
            if value.is_absent() && self.stands_for_its_record(cell) {
                path = path.parent();
                if field.stands_for_record && self.has_fellow_parts(cell) {
                    return Err(self.refusal(cell, |place| Reason::TakesMoreAlong { place }));
                }
                cleared_records.insert((cell.row.at, path.clone()));
            } else if value.is_absent() && field.is_required() {
                return Err(self.refusal(cell, |place| Reason::Required { place }));
            }
            values.push(NewValue { at: cell.row.at, path, value: value.clone() });
        }
        // Setting a field of a cleared record would bring the record back.
        let is_in_cleared_record = |new: &NewValue| {
            let holders = std::iter::successors(Some(new.path.parent()), |path| Some(path.parent()));
            holders.take_while(|path| !path.is_root()).any(|path| cleared_records.contains(&(new.at, path)))
        };
        values.retain(|new| !is_in_cleared_record(new));
        Ok(values)
    }

    /// The edit of the very value that is at fault, or else one beside it in its row or its definition.
    fn cause_of(&self, error: &Issue, edits: &[CellEdit<'_>]) -> Option<CellId> {
        let steps_in_common = |cell: &FieldCell<'_>| {
            self.path(*cell).steps().iter().zip(error.path().steps()).take_while(|(own, other)| own == other).count()
        };
        let cells = edits.iter().map(|edit| edit.cell).filter(|cell| Some(cell.row.at) == error.subject);
        Some(self.id_of(cells.rev().max_by_key(steps_in_common)?))
    }

    /// For a first step, which may break a rule as a typed value may.
    pub fn plan_despite_errors(&self, label: &str, change: Change) -> Result<Plan, Refusal> {
        let after = change.outcome(self.snapshot)?;
        Ok(Plan { label: label.to_owned(), change, after, sequel: Sequel::Nothing })
    }

    /// Refuses a change that adds an error. `cause_of` finds the cell to blame for the first.
    pub fn plan(
        &self,
        label: &str,
        change: Change,
        cause_of: impl Fn(&Issue) -> Option<CellId>,
    ) -> Result<Plan, Refusal> {
        let plan = self.plan_despite_errors(label, change)?;
        let after = &plan.after;
        let mut errors = new_issues(self.snapshot, after);
        errors.retain(|issue| issue.is_error());
        let Some(&first) = errors.first() else { return Ok(plan) };
        let place = place_of_issue(after, first);
        let reason =
            Reason::AddsErrors { count: errors.len(), place, message: IssueWords::new(after, first).message() };
        Err(Refusal { cell: cause_of(first), reason: Box::new(reason) })
    }
}

pub(super) fn place_of_issue(snapshot: &Snapshot, issue: &Issue) -> String {
    match issue.subject {
        Some(at) => place_in_words(snapshot, at, issue.path()),
        None => issue.file().to_owned(),
    }
}

/// `Malachite Ore › Quartz, gangue: moles`.
pub(super) fn place_in_words(snapshot: &Snapshot, at: DefinitionRef, path: &FieldPath) -> String {
    let definition = snapshot.definition(at);
    if path.is_root() {
        return definition.title().to_owned();
    }
    format!("{} › {}", definition.title(), words::place(snapshot, definition.schema(), &definition.value(), path))
}
