//! The values that a definition has under `custom`: the one rule that the decoder cannot hold, and their bake.

use crate::core::custom::{CustomFields, CustomValue};
use crate::core::kinds::baking::{BakeError, IdOf};
use crate::core::schema::common::CUSTOM;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::links::image_path;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::schema::value_rules::MISSING_FIELD;

/// A required field is missing too where there is no `custom` for it to be missing from.
pub(crate) fn check_required(definition: &Value, diagnostics: &mut Diagnostics) {
    let Value::Record(schema, slots) = definition.get(CUSTOM) else { return };
    for (field, slot) in schema.fields.iter().zip(slots) {
        if field.is_required() && slot.is_absent() {
            let message = format!("this {} has no `{}`", schema.noun(), field.name);
            let diagnostic = diagnostics.add(&MISSING_FIELD, FieldPath::of(CUSTOM).join(&field.name), message);
            diagnostic.help("it is one of the game's own fields, which stand under `custom`");
        }
    }
}

/// `record` is `custom`, or a row in it.
pub(crate) fn bake(record: &Value, id_of: IdOf<'_>) -> Result<CustomFields, BakeError> {
    let Value::Record(schema, slots) = record else { return Err(BakeError::Unusable(CUSTOM)) };
    let mut baked = Vec::with_capacity(slots.len());
    for (field, slot) in schema.fields.iter().zip(slots) {
        let value = if slot.is_absent() { field.default().unwrap_or(slot) } else { slot };
        if !value.is_absent() || matches!(field.ty, Type::List(_)) {
            baked.push((field.name.clone(), bake_value(value, &field.ty, id_of)?));
        }
    }
    Ok(CustomFields(baked.into()))
}

fn bake_value(value: &Value, ty: &Type, id_of: IdOf<'_>) -> Result<CustomValue, BakeError> {
    let unusable = || BakeError::Unusable(CUSTOM);
    let baked = match (value, ty) {
        (Value::Whole(whole), _) => CustomValue::Whole(*whole),
        (Value::Real(real), _) => CustomValue::Real(*real),
        (Value::Bool(flag), _) => CustomValue::Bool(*flag),
        (Value::Text(key), &Type::Text(TextKind::Reference(kind))) => {
            CustomValue::Id(id_of(kind, key).ok_or_else(|| BakeError::NoId { kind, key: key.clone() })?)
        }
        (Value::Text(path), Type::Text(TextKind::Image)) => {
            CustomValue::Text(image_path(path).ok_or_else(unusable)?.into())
        }
        (Value::Text(text) | Value::Variant(text), _) => CustomValue::Text(text.clone()),
        (Value::Record(..), _) => CustomValue::Row(bake(value, id_of)?),
        (Value::List(_) | Value::Absent, Type::List(row_type)) => {
            let rows = value.rows().iter().map(|row| bake_value(row, row_type, id_of));
            CustomValue::List(rows.collect::<Result<_, _>>()?)
        }
        _ => return Err(unusable()),
    };
    Ok(baked)
}
