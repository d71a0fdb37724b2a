//! Compares two versions of a record field by field, for what they mean and not for how they are written.

use std::collections::HashMap;

use super::difference::{FieldChange, OldAndNew};
use super::pairing::DefinitionPair;
use crate::core::edit::identity::rows::{is_step, pair_rows};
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
    paths: OldAndNew<FieldPath>,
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
        self.compare_fields(schema, &OldAndNew::default(), records, &mut changes);
        changes
    }

    fn compare_fields(
        &self,
        schema: &Schema,
        paths: &OldAndNew<FieldPath>,
        records: OldAndNew<&Value>,
        changes: &mut Vec<FieldChange>,
    ) {
        for field in &schema.fields {
            let paths = OldAndNew { old: paths.old.join(&field.name), new: paths.new.join(&field.name) };
            let slot = ValueSlot { field, ty: &field.ty, paths };
            self.compare(&slot, records.map(|record| record.get(&field.name)), changes);
        }
    }

    fn compare(&self, slot: &ValueSlot<'_>, values: OldAndNew<&Value>, changes: &mut Vec<FieldChange>) {
        match slot.ty {
            Type::Record(schema) if schema.is_declared => self.compare_own_fields(schema, slot, values, changes),
            Type::Record(schema) => self.compare_fields(schema, &slot.paths, values, changes),
            Type::List(row_type) => self.compare_rows(slot, row_type, values.map(Value::rows), changes),
            _ if self.mean_the_same(slot, values) => {}
            _ => changes.push(change(&slot.paths.new, slot.paths.clone().map(Some), values)),
        }
    }

    /// The old version may have other fields, types and defaults. A new default is a change of the declaration alone.
    fn compare_own_fields(
        &self,
        schema: &Schema,
        record: &ValueSlot<'_>,
        records: OldAndNew<&Value>,
        changes: &mut Vec<FieldChange>,
    ) {
        let old_fields = records.old.schema().map(|old| old.fields.as_slice()).unwrap_or_default();
        let removed_fields = old_fields.iter().filter(|field| schema.field(&field.name).is_none());
        for field in schema.fields.iter().chain(removed_fields) {
            if !records.old.has_written(&field.name) && !records.new.has_written(&field.name) {
                continue;
            }
            let paths = OldAndNew { old: record.paths.old.join(&field.name), new: record.paths.new.join(&field.name) };
            let values = records.map(|record| record.get(&field.name));
            let is_list = |value: &Value| matches!(value, Value::List(_) | Value::Absent);
            let has_its_shape = !matches!(field.ty, Type::List(_)) || (is_list(values.old) && is_list(values.new));
            if !has_its_shape {
                changes.push(change(&paths.new, paths.clone().map(Some), values));
            } else if written(values.old) != written(values.new) {
                self.compare(&ValueSlot { field, ty: &field.ty, paths }, values, changes);
            }
        }
    }

    /// Rows are paired by what they are known by, so one that only moved is no change, unless it is a step. One that was
    /// added or removed is one change, and not one for each of its fields.
    fn compare_rows(
        &self,
        list: &ValueSlot<'_>,
        row_type: &Type,
        rows: OldAndNew<&[Value]>,
        changes: &mut Vec<FieldChange>,
    ) {
        let old_rows_renamed: Vec<_> = rows.old.iter().map(|row| self.with_keys_now(row, row_type)).collect();
        let mut pairing = pair_rows(&old_rows_renamed, rows.new);
        // A row whose substance was replaced is told as that one change.
        pairing.join_those_left_in_place();
        if rows.new.iter().any(is_step) && !pairing.keeps_the_order() {
            let old = Value::List(rows.old.to_vec());
            let new = Value::List(rows.new.to_vec());
            changes.push(change(&list.paths.new, list.paths.clone().map(Some), OldAndNew { old: &old, new: &new }));
            return;
        }

        for (old_index, old) in rows.old.iter().enumerate() {
            if pairing.successor(old_index).is_none() {
                let path = list.paths.old.at_row(old_index);
                let paths = OldAndNew { old: Some(path.clone()), new: None };
                changes.push(change(&path, paths, OldAndNew { old, new: &Value::Absent }));
            }
        }
        for (new_index, new) in rows.new.iter().enumerate() {
            let path = list.paths.new.at_row(new_index);
            if let Some(old_index) = pairing.predecessor(new_index) {
                let paths = OldAndNew { old: list.paths.old.at_row(old_index), new: path };
                let slot = ValueSlot { field: list.field, ty: row_type, paths };
                self.compare(&slot, OldAndNew { old: &rows.old[old_index], new }, changes);
            } else {
                let paths = OldAndNew { old: None, new: Some(path.clone()) };
                changes.push(change(&path, paths, OldAndNew { old: &Value::Absent, new }));
            }
        }
    }

    /// An old row, with the keys that its references have now.
    fn with_keys_now(&self, row: &Value, ty: &Type) -> Value {
        if let (Value::Text(key), Type::Text(TextKind::Reference(kind))) = (row, ty) {
            return Value::text(self.key_now(*kind, key));
        }
        let mut renamed = row.clone();
        let Some(schema) = row.schema() else { return renamed };
        for field in &schema.fields {
            if let Type::Text(TextKind::Reference(kind)) = field.ty
                && let Some(key) = row.get(&field.name).as_text()
            {
                renamed.put(&field.name, Value::text(self.key_now(kind, key)));
            }
        }
        renamed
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

fn change(told_as: &FieldPath, paths: OldAndNew<Option<FieldPath>>, values: OldAndNew<&Value>) -> FieldChange {
    FieldChange { field: told_as.to_string(), old: written(values.old), new: written(values.new), paths }
}

fn written(value: &Value) -> Option<String> {
    match value {
        Value::Absent => None,
        Value::Faulty => Some("(faulty)".to_owned()),
        _ => Some(value.to_ron()),
    }
}
