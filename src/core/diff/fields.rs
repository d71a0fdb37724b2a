//! Compares two versions of a record field by field, for what they mean and not for how they are written.

use std::collections::HashMap;

use super::difference::{FieldChange, OldAndNew};
use super::pairing::DefinitionPair;
use crate::core::index::definition::Definition;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;

pub(super) struct FieldComparer<'a> {
    /// The new key for each old one that was renamed. A reference that only follows a rename is no change.
    new_keys: HashMap<Kind, HashMap<&'a str, &'a str>>,
}

/// Where a value stands.
struct ValueSlot<'a> {
    /// For a row, the field of its list.
    field: &'a Field,
    ty: &'a Type,
    path: FieldPath,
}

impl<'a> FieldComparer<'a> {
    pub fn new(pairs: &[DefinitionPair<'a>]) -> Self {
        let mut new_keys: HashMap<_, HashMap<_, _>> = HashMap::new();
        for pair in pairs {
            if let DefinitionPair::Kept(OldAndNew { old, new }) = pair
                && old.key() != new.key()
            {
                new_keys.entry(new.at.kind).or_default().insert(old.entry.key(), new.entry.key());
            }
        }
        Self { new_keys }
    }

    pub fn definitions(&self, OldAndNew { old, new }: OldAndNew<Definition<'_>>) -> Vec<FieldChange> {
        if old.text() == new.text() {
            return Vec::new();
        }
        self.records(new.schema(), OldAndNew { old: &old.value(), new: &new.value() })
    }

    pub fn records(&self, schema: &Schema, records: OldAndNew<&Value>) -> Vec<FieldChange> {
        let mut changes = Vec::new();
        self.compare_fields(schema, &FieldPath::root(), records, &mut changes);
        changes
    }

    fn compare_fields(
        &self,
        schema: &Schema,
        path: &FieldPath,
        records: OldAndNew<&Value>,
        changes: &mut Vec<FieldChange>,
    ) {
        for field in &schema.fields {
            let slot = ValueSlot { field, ty: &field.ty, path: path.join(&field.name) };
            self.compare(&slot, records.map(|record| record.get(&field.name)), changes);
        }
    }

    fn compare(&self, slot: &ValueSlot<'_>, values: OldAndNew<&Value>, changes: &mut Vec<FieldChange>) {
        // A row that was added or removed is one change, and not one for each of its fields.
        let is_whole_row = slot.path.is_row() && (values.old.is_absent() || values.new.is_absent());
        match slot.ty {
            Type::Record(schema) if !is_whole_row => self.compare_fields(schema, &slot.path, values, changes),
            Type::List(row_type) => self.compare_rows(slot, row_type, values.map(Value::rows), changes),
            _ if self.mean_the_same(slot, values) => {}
            _ => changes.push(FieldChange {
                field: slot.path.to_string(),
                old: written(values.old),
                new: written(values.new),
            }),
        }
    }

    fn compare_rows(
        &self,
        list: &ValueSlot<'_>,
        row_type: &Type,
        mut rows: OldAndNew<&[Value]>,
        changes: &mut Vec<FieldChange>,
    ) {
        let slot_of = |row: usize| ValueSlot { field: list.field, ty: row_type, path: list.path.at_row(row) };
        // Rows that only moved along, because one was added or removed above them, are no change.
        while let [old_rest @ .., old] = rows.old
            && let [new_rest @ .., new] = rows.new
            && !self.differ(&slot_of(new_rest.len()), OldAndNew { old, new })
        {
            rows = OldAndNew { old: old_rest, new: new_rest };
        }
        let absent = Value::Absent;
        for row in 0..rows.old.len().max(rows.new.len()) {
            self.compare(&slot_of(row), rows.map(|rows| rows.get(row).unwrap_or(&absent)), changes);
        }
    }

    fn differ(&self, slot: &ValueSlot<'_>, values: OldAndNew<&Value>) -> bool {
        let mut changes = Vec::new();
        self.compare(slot, values, &mut changes);
        !changes.is_empty()
    }

    fn mean_the_same(&self, slot: &ValueSlot<'_>, OldAndNew { old, new }: OldAndNew<&Value>) -> bool {
        let is_implied = |value: &Value| slot.field.implied.as_ref() == Some(value);
        match (slot.ty, old, new) {
            (Type::Text(TextKind::Reference(kind)), Value::Text(old), Value::Text(new)) => {
                self.key_now(*kind, old) == &**new
            }
            (Type::Text(TextKind::Image), Value::Text(old), Value::Text(new)) => {
                old.replace('\\', "/") == new.replace('\\', "/")
            }
            // Git and editors convert the line ends inside a text along with the file's.
            (_, Value::Text(old), Value::Text(new)) => old.replace("\r\n", "\n") == new.replace("\r\n", "\n"),
            (_, Value::Absent, other) | (_, other, Value::Absent) => other.is_absent() || is_implied(other),
            _ => old == new,
        }
    }

    fn key_now<'key>(&'key self, kind: Kind, old_key: &'key str) -> &'key str {
        let renamed = self.new_keys.get(&kind).and_then(|new_keys| new_keys.get(old_key));
        renamed.copied().unwrap_or(old_key)
    }
}

fn written(value: &Value) -> Option<String> {
    match value {
        Value::Absent => None,
        Value::Faulty => Some("(faulty)".to_owned()),
        _ => Some(value.to_ron()),
    }
}
