//! A studio's own fields in the export: their values, and their declarations.
//!
//! Like the rest of the export they have no nulls. With no value and no default, a text is empty and an id is 0. A
//! number or a flag is left out then, since any value would say something.

use serde_json::{Value as Json, json};

use crate::core::custom::{CustomFields, CustomValue};
use crate::core::game::format::own_values::{OwnValue, OwnValues};
use crate::core::game::format::{Object, Text};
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

    pub fn values(self, baked: &CustomFields) -> OwnValues {
        let mut values = Vec::with_capacity(self.0.len());
        for field in self.0 {
            let written = match baked.get(&field.name) {
                Some(value) => Some(exported(value, &field.ty)),
                None => stand_in_for_none(&field.ty),
            };
            values.extend(written.map(|value| (Text::from(&*field.name), value)));
        }
        OwnValues(values)
    }
}

pub(super) fn exported(value: &CustomValue, ty: &Type) -> OwnValue {
    match value {
        CustomValue::Whole(whole) => OwnValue::Whole(*whole),
        CustomValue::Real(real) => OwnValue::Real(*real),
        CustomValue::Bool(flag) => OwnValue::Bool(*flag),
        CustomValue::Text(text) => OwnValue::Text(Text::from(&**text)),
        CustomValue::Id(id) => OwnValue::Whole((*id).into()),
        CustomValue::List(values) => OwnValue::List(values.iter().map(|value| exported(value, ty)).collect()),
        CustomValue::Row(row) => {
            let columns = OwnFields(ty.inner_schema().map_or(&[], |schema| &schema.fields));
            OwnValue::Row(columns.values(row))
        }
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
