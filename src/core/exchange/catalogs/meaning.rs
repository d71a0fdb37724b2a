//! What a definition means to the game, free of its id, its notes and the way in which it is written.

use crate::core::kinds::simplify;
use crate::core::schema::common::{CUSTOM, ID};
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::image_path;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;

/// The definition as a designer would write it, with nothing that goes without saying.
pub(super) fn plain_definition(kind: Kind, mut definition: Value) -> Value {
    leave_out_the_usual(&mut definition);
    simplify(kind, &mut definition);
    definition
}

/// The same for a record of the settings.
pub(super) fn plain_record(mut record: Value) -> Value {
    leave_out_the_usual(&mut record);
    record
}

fn leave_out_the_usual(value: &mut Value) {
    match value {
        Value::Record(schema, slots) => {
            for (field, slot) in schema.fields.iter().zip(slots) {
                leave_out_the_usual(slot);
                if goes_without_saying(field, slot) {
                    *slot = Value::Absent;
                }
            }
        }
        Value::List(rows) => rows.iter_mut().for_each(leave_out_the_usual),
        _ => {}
    }
}

fn goes_without_saying(field: &Field, value: &Value) -> bool {
    let is_empty = match value {
        Value::Text(text) => text.is_empty(),
        Value::List(rows) => rows.is_empty(),
        _ => false,
    };
    let is_usual = match field.default().or(field.implied.as_ref()) {
        Some(usual) => usual == value,
        None => is_empty,
    };
    // A row keeps what it is known by, unless that is nothing.
    !field.is_required() && is_usual && (is_empty || !field.is_identifying)
}

/// The names of the fields in which two definitions of a kind differ.
pub(super) fn differing_fields(kind: Kind, one: Value, other: Value) -> Vec<String> {
    let one = plain_definition(kind, one);
    let other = plain_definition(kind, other);
    let mut differing = Vec::new();
    for field in one.schema().map(|schema| &schema.fields[..]).unwrap_or_default() {
        let counts = !field.is_upkeep && *field.name != *ID;
        if *field.name == *CUSTOM {
            differing.extend(differing_own_fields(one.get(CUSTOM), other.get(CUSTOM)));
        } else if counts && meaning(one.get(&field.name), &field.ty) != meaning(other.get(&field.name), &field.ty) {
            differing.push(field.name.to_string());
        }
    }
    differing
}

/// The two games may declare different fields. One that `ours` alone has says nothing about the other's definition,
/// and neither does one that `theirs` leaves to a default which we do not have.
fn differing_own_fields(theirs: &Value, ours: &Value) -> Vec<String> {
    let Value::Record(their_schema, slots) = theirs else { return Vec::new() };
    let mut differing = Vec::new();
    for (field, written) in their_schema.fields.iter().zip(slots) {
        let differs = match ours.schema().and_then(|schema| schema.field(&field.name)) {
            Some(own) => meaning(theirs.get(&field.name), &field.ty) != meaning(ours.get(&field.name), &own.ty),
            None => !written.is_absent(),
        };
        if differs {
            differing.push(field.name.to_string());
        }
    }
    differing
}

/// Equal for two values exactly if they mean the same. The order of rows means nothing.
fn meaning(value: &Value, ty: &Type) -> String {
    match (value, ty) {
        (Value::Record(schema, _), _) => {
            let fields: Vec<_> = schema.fields.iter().map(|field| meaning(value.get(&field.name), &field.ty)).collect();
            format!("({})", fields.join(","))
        }
        (Value::List(rows), Type::List(row_type)) => {
            let mut rows: Vec<_> = rows.iter().map(|row| meaning(row, row_type)).collect();
            rows.sort();
            format!("[{}]", rows.join(","))
        }
        (Value::Text(written), Type::Text(TextKind::Image)) => format!("{:?}", image_path(written)),
        // A string that spans lines has its file's line ends.
        (Value::Text(text), _) => format!("{:?}", text.replace("\r\n", "\n")),
        _ => value.to_ron(),
    }
}
