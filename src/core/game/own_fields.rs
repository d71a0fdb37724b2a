//! Reads the values under `custom` by the declarations that the export carries.

use std::sync::Arc;

use serde::Deserialize;

use super::error::Damage;
use super::format::Object;
use super::format::own_values::{OwnValue, OwnValues};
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

    pub fn values(&self, kind: Kind, custom: &OwnValues, ids: &KnownIds) -> Result<CustomFields, Damage> {
        read_record(&self.0[kind as usize], custom, ids)
    }
}

fn read_record(fields: &[Field], written: &OwnValues, ids: &KnownIds) -> Result<CustomFields, Damage> {
    let mut values = Vec::with_capacity(fields.len());
    let mut found_count = 0;
    for field in fields {
        let found = written.find(&field.name, found_count);
        if found.is_some() {
            found_count += 1;
        }
        let may_be_none = field.may_have_no_value() && !matches!(field.ty, Type::List(_));
        if may_be_none && (found.is_none() || found == stand_in_for_none(&field.ty).as_ref()) {
            continue;
        }
        let found = found.ok_or_else(|| not_as_declared(field))?;
        values.push((field.name.clone(), read_value(found, &field.ty, field, ids)?));
    }
    if found_count < written.0.len() {
        return Err(Damage::StrayOwnField);
    }
    Ok(CustomFields(values.into()))
}

/// What the export writes for a field of this type that has no value. A number or a flag is left out instead.
pub(crate) fn stand_in_for_none(ty: &Type) -> Option<OwnValue> {
    match ty {
        Type::Text(TextKind::Reference(_)) => Some(OwnValue::Whole(NO_ID.into())),
        Type::Text(_) | Type::Variant(_) => Some(OwnValue::Text("".into())),
        _ => None,
    }
}

/// `ty` is the type of `field`, or of one of its rows.
fn read_value(written: &OwnValue, ty: &Type, field: &Field, ids: &KnownIds) -> Result<CustomValue, Damage> {
    let value = match (written, ty) {
        (&OwnValue::Whole(whole), Type::Whole(range)) if range.contains(whole) => CustomValue::Whole(whole),
        (&OwnValue::Whole(whole), Type::Real(range)) if range.takes(whole as f64) => CustomValue::Real(whole as f64),
        (&OwnValue::Real(real), Type::Real(range)) if range.takes(real) => CustomValue::Real(real),
        (&OwnValue::Whole(id), &Type::Text(TextKind::Reference(kind))) => {
            let id = u32::try_from(id).map_err(|_| not_as_declared(field))?;
            CustomValue::Id(ids.require(kind, id)?)
        }
        (&OwnValue::Bool(flag), Type::Bool) => CustomValue::Bool(flag),
        (OwnValue::Text(text), Type::Text(TextKind::Prose)) => CustomValue::Text(Arc::from(&**text)),
        (OwnValue::Text(path), Type::Text(TextKind::Image)) if is_plain_image_path(path) => {
            CustomValue::Text(Arc::from(&**path))
        }
        (OwnValue::Text(word), Type::Variant(choices)) => {
            let choice = choices.iter().find(|&choice| **choice == **word).ok_or_else(|| not_as_declared(field))?;
            CustomValue::Text(choice.clone())
        }
        (OwnValue::Row(row), Type::Record(schema)) => CustomValue::Row(read_record(&schema.fields, row, ids)?),
        (OwnValue::List(rows), Type::List(row_type)) => {
            let mut values = Vec::with_capacity(rows.len());
            for row in rows {
                values.push(read_value(row, row_type, field, ids)?);
            }
            CustomValue::List(values.into())
        }
        _ => return Err(not_as_declared(field)),
    };
    Ok(value)
}

fn not_as_declared(field: &Field) -> Damage {
    Damage::OwnField(field.name.to_string())
}
