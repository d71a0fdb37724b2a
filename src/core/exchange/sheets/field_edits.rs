//! The fields in which one row of a sheet differs from the record that it is about.

use super::bound_sheet::BoundSheet;
use super::error::{RowError, SheetError};
use super::grid::SheetRow;
use super::renames::PendingRenames;
use super::table::{BlankCell, ColumnRole, SheetColumn, is_inside};
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;

pub(super) struct FieldEdit {
    pub path: FieldPath,
    /// [`Value::Absent`] removes what is there.
    pub value: Value,
}

impl FieldEdit {
    pub fn removal(path: FieldPath) -> Self {
        Self { path, value: Value::Absent }
    }

    /// The column that the edit came from.
    pub fn column(&self) -> ColumnRole {
        ColumnRole::Field(self.path.clone())
    }
}

/// The edits that make `current` say what `row` does, in the order of the schema.
pub(super) fn field_edits(
    bound: &BoundSheet<'_>,
    row: &SheetRow,
    current: &Value,
    renames: &PendingRenames,
) -> Result<Vec<FieldEdit>, SheetError> {
    let mut edits = Vec::new();
    let mut cleared_records = Vec::new();
    for column in &bound.table.columns {
        let ColumnRole::Field(path) = &column.role else { continue };
        let Some(cell) = bound.cell(row, &column.role) else { continue };
        match column.blank {
            BlankCell::ChangesNothing if cell.is_blank() => {}
            BlankCell::ClearsRecord if cell.is_blank() => {
                let record = path.parent();
                let has_record = !current.is_faulty() && !current.at(&record).is_absent();
                if has_record && !cleared_records.contains(&record) {
                    cleared_records.push(record.clone());
                    edits.push(FieldEdit::removal(record));
                }
            }
            _ => edits.extend(edit_in(column, bound, row, current, renames)?),
        }
    }
    // Setting a field of a cleared record would bring the record back.
    edits.retain(|edit| !cleared_records.iter().any(|record| is_inside(&edit.path, record)));
    Ok(edits)
}

/// The edit that makes one field of `current` say what the row's cell does.
pub(super) fn edit_in(
    column: &SheetColumn,
    bound: &BoundSheet<'_>,
    row: &SheetRow,
    current: &Value,
    renames: &PendingRenames,
) -> Result<Option<FieldEdit>, SheetError> {
    let SheetColumn { role: ColumnRole::Field(path), field: Some(field), .. } = column else { return Ok(None) };
    let Some(cell) = bound.cell(row, &column.role) else { return Ok(None) };
    let old = current.at(path);
    let read = cell.new_value(field, old, bound.sheet.decimals);
    let Some(new) = read.map_err(|error| bound.error_at(row, &column.role, error))? else { return Ok(None) };
    let new = with_keys_for_now(new, &field.ty, renames).map_err(|error| bound.error_at(row, &column.role, error))?;
    if new == *old { Ok(None) } else { Ok(Some(FieldEdit { path: path.clone(), value: new })) }
}

fn with_keys_for_now(value: Value, ty: &Type, renames: &PendingRenames) -> Result<Value, RowError> {
    match (ty, value) {
        (Type::Text(TextKind::Reference(kind)), Value::Text(key)) => Ok(Value::text(renames.key_for_now(*kind, &key)?)),
        (Type::List(row_type), Value::List(rows)) => {
            let rows = rows.into_iter().map(|row| with_keys_for_now(row, row_type, renames));
            Ok(Value::List(rows.collect::<Result<_, _>>()?))
        }
        (_, Value::Record(schema, slots)) => {
            let fields = schema.fields.iter().zip(slots);
            let slots = fields.map(|(field, slot)| with_keys_for_now(slot, &field.ty, renames));
            let slots = slots.collect::<Result<_, _>>()?;
            Ok(Value::Record(schema, slots))
        }
        (_, value) => Ok(value),
    }
}
