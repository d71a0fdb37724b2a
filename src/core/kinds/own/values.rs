//! The values that a definition has under `custom`: those that it lacks, those that it takes by default, and their bake.

use crate::core::custom::{CustomFields, CustomValue};
use crate::core::kinds::baking::{BakeError, IdOf};
use crate::core::schema::common::CUSTOM;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::links::image_path;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::schema::value_rules::MISSING_FIELD;
use crate::core::text::tree::Node;

/// A required field is missing too where there is no `custom` for it to be missing from. `root` is the text of
/// `definition`.
pub(crate) fn check_required(definition: &Value, root: Node<'_>, diagnostics: &mut Diagnostics) {
    let Value::Record(schema, slots) = definition.get(CUSTOM) else { return };
    for (field, slot) in schema.fields.iter().zip(slots) {
        if field.is_required() && slot.is_absent() {
            let message = format!("this {} has no `{}`", schema.noun(), field.name);
            let diagnostic = diagnostics.add(&MISSING_FIELD, FieldPath::of(CUSTOM).join(&field.name), message);
            diagnostic.help("it is one of the game's own fields, which stand under `custom`");
        }
    }
    // A value that stands beside `custom` has an issue for that, and is not missing as well.
    let Value::Record(kind, _) = definition else { return };
    let is_misplaced = |name: &str| kind.field(name).is_none() && root.field(name).is_some();
    diagnostics.list.retain(|diagnostic| {
        let is_missed = *diagnostic.rule == MISSING_FIELD && diagnostic.path.parent().is(CUSTOM);
        !(is_missed && is_misplaced(diagnostic.path.name()))
    });
}

/// A default that holds for a definition, since that writes no value.
#[cfg(feature = "authoring")]
pub(crate) struct TakenDefault {
    pub path: FieldPath,
    pub ty: Type,
    pub value: Value,
}

/// Of the definition's own fields, and of the cells of their rows.
#[cfg(feature = "authoring")]
pub(crate) fn taken_defaults(definition: &Value) -> Vec<TakenDefault> {
    let mut taken = Vec::new();
    gather_defaults(definition.get(CUSTOM), &FieldPath::of(CUSTOM), &mut taken);
    taken
}

#[cfg(feature = "authoring")]
fn gather_defaults(record: &Value, record_path: &FieldPath, taken: &mut Vec<TakenDefault>) {
    let Value::Record(schema, slots) = record else { return };
    for (field, slot) in schema.fields.iter().zip(slots) {
        let path = record_path.join(&field.name);
        for (index, row) in slot.rows().iter().enumerate() {
            gather_defaults(row, &path.at_row(index), taken);
        }
        if slot.is_absent()
            && let Some(default) = field.default()
        {
            taken.push(TakenDefault { path, ty: field.ty.clone(), value: default.clone() });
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

pub(crate) fn bake_value(value: &Value, ty: &Type, id_of: IdOf<'_>) -> Result<CustomValue, BakeError> {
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
