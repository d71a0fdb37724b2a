//! Reads the values under `custom` by the declarations that the export carries.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value as Json;

use super::error::Damage;
use super::format::Object;
use super::ids::{KnownIds, NO_ID};
use crate::core::custom::{CustomFields, CustomValue};
use crate::core::kinds::baking::required;
use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::syntax::{ON, TYPE};
use crate::core::kinds::own::types::OwnType;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::is_plain_image_path;
use crate::core::schema::types::{TextKind, Type};

/// The parts of a declaration, or of a column, that say which values it takes.
#[derive(Deserialize)]
struct Declaration {
    on: Option<String>,
    name: String,
    r#type: String,
    #[serde(default)]
    list: bool,
    #[serde(default)]
    choices: Vec<String>,
    min: Option<f64>,
    max: Option<f64>,
    default: Option<String>,
    #[serde(default)]
    required: bool,
    #[serde(default)]
    columns: Vec<Declaration>,
}

impl Declaration {
    fn into_own_field(self) -> Result<OwnField, Damage> {
        Ok(OwnField {
            name: self.name.into(),
            ty: required(OwnType::from_name(&self.r#type), TYPE)?,
            is_list: self.list,
            choices: self.choices.into_iter().map(Arc::from).collect(),
            min: self.min,
            max: self.max,
            default: self.default.map(Arc::from),
            is_required: self.required,
            columns: self.columns.into_iter().map(Self::into_own_field).collect::<Result<_, _>>()?,
            ..OwnField::default()
        })
    }
}

/// The own fields of each kind, in the order of [`Kind::ALL`].
#[derive(Default)]
pub(super) struct DeclaredFields([Vec<Field>; Kind::ALL.len()]);

impl DeclaredFields {
    pub fn read(declarations: &[Object]) -> Result<Self, Damage> {
        let mut declared = Self::default();
        for object in declarations {
            let declaration = Declaration::deserialize(object).map_err(Damage::Declaration)?;
            let kind = required(declaration.on.as_deref().and_then(Kind::from_name), ON)?;
            declared.0[kind as usize].push(declaration.into_own_field()?.to_field());
        }
        Ok(declared)
    }

    pub fn values(&self, kind: Kind, custom: &Object, ids: &KnownIds) -> Result<CustomFields, Damage> {
        read_record(&self.0[kind as usize], custom, ids)
    }
}

fn read_record(fields: &[Field], object: &Object, ids: &KnownIds) -> Result<CustomFields, Damage> {
    let mut values = Vec::with_capacity(fields.len());
    let mut declared_count = 0;
    for field in fields {
        let json = object.get(&*field.name);
        if json.is_some() {
            declared_count += 1;
        }
        let is_list = matches!(field.ty, Type::List(_));
        if field.may_have_no_value() && !is_list && json.is_none_or(|json| stands_for_none(json, &field.ty)) {
            continue;
        }
        let json = json.ok_or_else(|| not_as_declared(field))?;
        values.push((field.name.clone(), read_value(json, &field.ty, field, ids)?));
    }
    if declared_count < object.len()
        && let Some(name) = object.keys().find(|&name| fields.iter().all(|field| *field.name != **name))
    {
        return Err(Damage::OwnField(name.clone()));
    }
    Ok(CustomFields(values.into()))
}

/// What the export writes for a field of this type that has no value. A number or a flag is left out instead.
pub(crate) fn stand_in_for_none(ty: &Type) -> Option<Json> {
    match ty {
        Type::Text(TextKind::Reference(_)) => Some(NO_ID.into()),
        Type::Text(_) | Type::Variant(_) => Some("".into()),
        _ => None,
    }
}

fn stands_for_none(json: &Json, ty: &Type) -> bool {
    stand_in_for_none(ty).as_ref() == Some(json)
}

/// `ty` is the type of `field`, or of one of its rows.
fn read_value(json: &Json, ty: &Type, field: &Field, ids: &KnownIds) -> Result<CustomValue, Damage> {
    let value = match (json, ty) {
        (Json::Number(number), Type::Whole(range)) => {
            number.as_i64().filter(|&whole| range.contains(whole)).map(CustomValue::Whole)
        }
        (Json::Number(number), Type::Real(range)) => {
            number.as_f64().filter(|&real| range.takes(real)).map(CustomValue::Real)
        }
        (Json::Number(number), &Type::Text(TextKind::Reference(kind))) => {
            let id = u32::deserialize(number).map_err(|_| not_as_declared(field))?;
            Some(CustomValue::Id(ids.require(kind, id)?))
        }
        (Json::Bool(flag), Type::Bool) => Some(CustomValue::Bool(*flag)),
        (Json::String(text), Type::Text(TextKind::Prose)) => Some(CustomValue::Text(text.as_str().into())),
        (Json::String(path), Type::Text(TextKind::Image)) if is_plain_image_path(path) => {
            Some(CustomValue::Text(path.as_str().into()))
        }
        (Json::String(word), Type::Variant(choices)) => {
            choices.iter().find(|&choice| **choice == **word).cloned().map(CustomValue::Text)
        }
        (Json::Object(row), Type::Record(schema)) => Some(CustomValue::Row(read_record(&schema.fields, row, ids)?)),
        (Json::Array(rows), Type::List(row_type)) => {
            let rows = rows.iter().map(|row| read_value(row, row_type, field, ids));
            Some(CustomValue::List(rows.collect::<Result<_, _>>()?))
        }
        _ => None,
    };
    value.ok_or_else(|| not_as_declared(field))
}

fn not_as_declared(field: &Field) -> Damage {
    Damage::OwnField(field.name.to_string())
}
