//! A studio's own fields in the JSON export: their values, their declarations, and the schema of both.
//!
//! Like the rest of the export they have no nulls. With no value and no default, a text is empty and an id is 0. A
//! number or a flag is left out then, since any value would say something.

use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

use crate::core::custom::{CustomFields, CustomValue};
use crate::core::schema::common::CUSTOM;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::range::Limit;
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

pub(super) type Object = Map<String, Json>;

/// The fields that are declared for one kind.
#[derive(Clone, Copy)]
pub(super) struct OwnFields<'a>(&'a [Field]);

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

    /// The JSON Schema of [`Self::values`].
    pub fn schema(self) -> Json {
        let mut properties = Object::new();
        let mut always_there = Vec::new();
        for field in self.0 {
            let may_have_none = !field.is_required() && field.default().is_none();
            properties.insert(field.name.to_string(), field_schema(field, may_have_none));
            if !may_have_none || matches!(field.ty, Type::List(_)) || stand_in_for_none(&field.ty).is_some() {
                always_there.push(&*field.name);
            }
        }
        json!({"type": "object", "properties": properties, "required": always_there})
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

fn stand_in_for_none(ty: &Type) -> Option<Json> {
    match ty {
        Type::Text(TextKind::Reference(_)) => Some(json!(0)),
        Type::Text(_) | Type::Variant(_) => Some(json!("")),
        _ => None,
    }
}

fn field_schema(field: &Field, may_have_none: bool) -> Json {
    let mut description = field.help.clone();
    if let Some(unit) = &field.unit {
        description += &format!(" In {unit}.");
    }
    if let Some(kind) =
        Kind::WITH_IDS.into_iter().find(|&kind| field.ty.row_schema().is_none() && field.ty.refers_to(kind))
    {
        description += &format!(" It names {} by id; 0 for none.", kind.plural());
    }
    let mut schema = type_schema(&field.ty, may_have_none);
    schema["description"] = description.into();
    schema
}

fn type_schema(ty: &Type, may_have_none: bool) -> Json {
    match ty {
        Type::Whole(range) => json!({"type": "integer", "minimum": range.min, "maximum": range.max}),
        Type::Real(range) => match range.limit {
            Limit::Between(min, max) => json!({"type": "number", "minimum": min, "maximum": max}),
            Limit::AtLeast(min) => json!({"type": "number", "minimum": min}),
            Limit::AtMost(max) => json!({"type": "number", "maximum": max}),
            _ => json!({"type": "number"}),
        },
        Type::Bool => json!({"type": "boolean"}),
        Type::Text(TextKind::Reference(_)) => json!({"type": "integer", "minimum": 0}),
        Type::Text(_) | Type::Unchecked => json!({"type": "string"}),
        Type::Variant(names) => {
            let mut choices: Vec<_> = names.iter().map(|name| &**name).collect();
            if may_have_none {
                choices.push("");
            }
            json!({"type": "string", "enum": choices})
        }
        Type::Record(row) => OwnFields(&row.fields).schema(),
        Type::List(row_type) => json!({"type": "array", "items": type_schema(row_type, false)}),
    }
}

/// The declarations as `workshop.ron` has them. A default is RON in a string, since the export has no unions.
pub(super) fn declarations(snapshot: &Snapshot) -> Vec<Json> {
    let mut all = Vec::new();
    for kind in Kind::WITH_IDS {
        for declared in snapshot.settings.declarations.of(kind) {
            all.push(as_written(&declared.own.normalised().to_declaration(kind)));
        }
    }
    all
}

fn as_written(value: &Value) -> Json {
    match value {
        Value::Real(real) => json!(real),
        Value::Bool(flag) => json!(flag),
        Value::Record(..) => {
            let parts = value.written_fields().into_iter();
            parts.map(|(name, part)| (name.to_owned(), as_written(part))).collect::<Object>().into()
        }
        Value::List(rows) => rows.iter().map(as_written).collect(),
        _ => value.to_plain().into(),
    }
}

/// The JSON Schema of one of [`declarations`], or of a column. Only the required parts are always there.
pub(super) fn declaration_schema(declaration: &Arc<Schema>) -> Json {
    let mut properties = Object::new();
    for part in &declaration.fields {
        let schema = match part.ty.row_schema() {
            Some(column) => json!({"type": "array", "items": declaration_schema(column), "description": part.help}),
            None => field_schema(part, false),
        };
        properties.insert(part.name.to_string(), schema);
    }
    let required: Vec<_> =
        declaration.fields.iter().filter(|part| part.is_required()).map(|part| &*part.name).collect();
    json!({"type": "object", "properties": properties, "required": required})
}
