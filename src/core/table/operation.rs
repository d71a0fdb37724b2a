//! What can be done to a selection, each as one change.

use rustc_hash::FxHashMap;

use super::column::Column;
use super::plan::{CellEdit, Plan, Planner, place_in_words};
use super::refusal::{Reason, Refusal};
use super::subject::RowPlace;
use super::targets::{FieldCell, Targets};
use crate::core::edit::EditError;
use crate::core::edit::adjust::{AdjustError, Adjustment, Rounding, adjusted};
use crate::core::edit::change::Change;
use crate::core::edit::copy::duplicate;
use crate::core::edit::deletion::deletion_of;
use crate::core::edit::identity::handles::Handles;
use crate::core::edit::many::NewValue;
use crate::core::schema::common::DEPRECATED;
use crate::core::schema::path::FieldPath;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::counted;
use crate::core::words::name_of;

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
    /// Of the definitions that the rows belong to.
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
        let counted_rows = counted(rows.len(), self.subject.noun());
        let (label, change) = match operation {
            Operation::FillDown => return self.fill_down(planner),
            Operation::Set(value) => return self.set(planner, value),
            Operation::Scale { factor, rounding } => {
                return self.adjust(planner, &Adjustment::Times(*factor), *rounding);
            }
            Operation::Add { amount, rounding } => return self.adjust(planner, &Adjustment::Plus(*amount), *rounding),
            Operation::Duplicate => (format!("duplicating {counted_rows}"), duplication(snapshot, &rows)?),
            Operation::Deprecate => (format!("deprecating {counted_rows}"), deprecation(planner, &rows, true)?),
            Operation::Revive => (format!("reviving {counted_rows}"), deprecation(planner, &rows, false)?),
            Operation::Delete => (format!("deleting {counted_rows}"), deletion(planner, &rows)?),
        };
        planner.plan(&label, change, |_| None)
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
        planner.plan(&label, planner.change_of(&label, adjusted.new_values())?, |_| None)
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

/// Of a substance, it reaches only the phases that are selected.
fn deprecation(planner: Planner<'_>, rows: &[RowPlace], is_deprecated: bool) -> Result<Change, Refusal> {
    let value = if is_deprecated { Value::Bool(true) } else { Value::Absent };
    let path = FieldPath::of(DEPRECATED);
    let values = rows.iter().map(|row| NewValue { at: row.at, path: path.clone(), value: value.clone() });
    planner.change_of("", values.collect())
}

fn deletion(planner: Planner<'_>, rows: &[RowPlace]) -> Result<Change, Refusal> {
    let snapshot = planner.snapshot;
    if planner.subject.list.is_some() {
        let removal =
            |&row: &RowPlace| NewValue { at: row.at, path: planner.subject.path_of_row(row), value: Value::Absent };
        return planner.change_of("", rows.iter().map(removal).collect());
    }
    let places: Vec<_> = rows.iter().map(|row| row.at).collect();
    deletion_of(snapshot, &places).map_err(|error| match error {
        EditError::Released { key } => {
            Reason::Released { name: name_of(snapshot, planner.subject.kind, &key).to_owned() }.into()
        }
        _ => error.into(),
    })
}
