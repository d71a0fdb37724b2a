//! A studio's own fields in the export: their values, and their declarations.
//!
//! Like the rest of the export they have no nulls. With no value and no default, a text is empty and an id is 0. A
//! number or a flag is left out then, since any value would say something.

use serde_json::{Value as Json, json};

use crate::core::custom::{CustomFields, CustomValue};
use crate::core::game::format::Object;
use crate::core::game::own_fields::stand_in_for_none;
use crate::core::schema::common::CUSTOM;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::types::Type;
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

/// The fields that are declared for one kind.
#[derive(Clone, Copy)]
pub(super) struct OwnFields<'a>(pub &'a [Field]);

impl<'a> OwnFields<'a> {
    pub fn of(snapshot: &'a Snapshot, kind: Kind) -> Self {
        let record = snapshot.schema(kind).field(CUSTOM).and_then(|custom| custom.ty.inner_schema());
        Self(record.map_or(&[], |schema| &schema.fields))
    }

    pub fn values(self, baked: &CustomFields) -> Object {
        let mut object = Object::new();
        for field in self.0 {
            let json = match baked.get(&field.name) {
                Some(value) => Some(json_of(value, &field.ty)),
                None => stand_in_for_none(&field.ty),
            };
            object.extend(json.map(|json| (field.name.to_string(), json)));
        }
        object
    }
}

fn json_of(value: &CustomValue, ty: &Type) -> Json {
    match value {
        CustomValue::Whole(whole) => json!(whole),
        CustomValue::Real(real) => json!(real),
        CustomValue::Bool(flag) => json!(flag),
        CustomValue::Text(text) => json!(**text),
        CustomValue::Id(id) => json!(id),
        CustomValue::List(values) => values.iter().map(|value| json_of(value, ty)).collect(),
        CustomValue::Row(row) => OwnFields(ty.inner_schema().map_or(&[], |schema| &schema.fields)).values(row).into(),
    }
}

/// The declarations as `workshop.ron` has them. A default is RON in a string, since the export has no unions.
pub(in crate::core::exchange) fn declarations(snapshot: &Snapshot) -> Vec<Object> {
    let mut all = Vec::new();
    for kind in Kind::WITH_IDS {
        for declared in snapshot.settings.declarations.of(kind) {
            all.push(written_parts(&declared.own.normalised().to_declaration(kind)));
        }
    }
    all
}

fn written_parts(record: &Value) -> Object {
    let parts = record.written_fields().into_iter();
    parts.map(|(name, part)| (name.to_owned(), as_written(part))).collect()
}

fn as_written(value: &Value) -> Json {
    match value {
        Value::Real(real) => json!(real),
        Value::Bool(flag) => json!(flag),
        Value::Record(..) => written_parts(value).into(),
        Value::List(rows) => rows.iter().map(as_written).collect(),
        _ => value.to_plain().into(),
    }
}
