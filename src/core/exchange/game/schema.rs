//! The JSON Schema of the export: what its structs give, and what the game's declarations add.
//!
//! Each record and each enumeration has a name, as a `title` or as its key in `$defs`. The C# takes its names from them.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value as Json, json};

use super::own_fields::{OwnFields, exported};
use crate::core::game::format::{GameCatalogs, Object};
use crate::core::game::own_fields::stand_in_for_none;
use crate::core::kinds::own::syntax::{DECLARATION, FIELDS};
use crate::core::kinds::own::values::bake_value;
use crate::core::kinds::tool::built_in_kinds;
use crate::core::schema::common::CUSTOM;
use crate::core::schema::field::Field;
use crate::core::schema::identity::pascal_case;
use crate::core::schema::kind::Kind;
use crate::core::schema::range::Limit;
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::snapshot::Snapshot;
use crate::core::snapshot::error::Blocked;

/// It describes the game's own fields too, so it needs their declarations.
pub(in crate::core::exchange) fn schema(snapshot: &Snapshot) -> Result<Json, Blocked> {
    let settings = SchemaSettings::default().for_serialize().with_transform(RecursiveTransform(drop_compound_default));
    let mut schema = json!(settings.into_generator().into_root_schema_for::<GameCatalogs>());

    schema["properties"][FIELDS]["items"] = declaration_schema(&DECLARATION, snapshot);
    let tool_kind = &mut schema["$defs"]["Tool"]["properties"]["kind"];
    tool_kind["title"] = "ToolKind".into();
    tool_kind["enum"] = tool_kinds(snapshot).into();

    for kind in Kind::WITH_IDS {
        snapshot.require_declarations(kind)?;
        let owner = kind.struct_name();
        let custom = &mut schema["$defs"][&owner]["properties"][CUSTOM];
        let description = custom["description"].take();
        *custom = record_schema(OwnFields::of(snapshot, kind).0, &owner, snapshot);
        custom["title"] = format!("{owner}Custom").into();
        custom["description"] = description;
    }
    Ok(schema)
}

/// The default of a record or a list serves only to load an older export, and tells a reader nothing.
fn drop_compound_default(node: &mut schemars::Schema) {
    let default = &node.as_value()["default"];
    if default.is_object() || default.is_array() {
        node.remove("default");
    }
}

/// The last is for no tool.
fn tool_kinds(snapshot: &Snapshot) -> Vec<String> {
    let own = &snapshot.settings.declarations.tool_kinds;
    let mut kinds: Vec<_> = built_in_kinds().iter().chain(own).map(|kind| kind.to_string()).collect();
    kinds.push(String::new());
    kinds
}

/// The own fields of one kind, or the columns of one row. The names of their types start with `owner`.
fn record_schema(fields: &[Field], owner: &str, snapshot: &Snapshot) -> Json {
    let mut properties = Object::new();
    let mut always_there = Vec::new();
    for field in fields {
        let may_have_none = field.may_have_no_value();
        properties.insert(field.name.to_string(), field_schema(field, may_have_none, owner, snapshot));
        if !may_have_none || matches!(field.ty, Type::List(_)) || stand_in_for_none(&field.ty).is_some() {
            always_there.push(&*field.name);
        }
    }
    json!({"type": "object", "properties": properties, "required": always_there})
}

fn field_schema(field: &Field, may_have_none: bool, owner: &str, snapshot: &Snapshot) -> Json {
    let stem = format!("{owner}{}", pascal_case(&field.name));
    let mut schema = type_schema(&field.ty, may_have_none, &stem, snapshot);
    schema["description"] = description(field).into();
    if let Some(default) = exported_default(field, snapshot) {
        schema["default"] = default;
    }
    schema
}

fn description(field: &Field) -> String {
    let mut description = field.help.clone();
    if let Some(unit) = &field.unit {
        description += &format!(" In {unit}.");
    }
    if field.may_have_no_value() && matches!(field.ty, Type::Whole(_) | Type::Real(_) | Type::Bool) {
        description += " It is left out where it has no value.";
    }
    if field.ty.row_schema().is_none()
        && let Some(kind) = Kind::WITH_IDS.into_iter().find(|&kind| field.ty.refers_to(kind))
    {
        let may_be_zero = field.may_have_no_value() && !matches!(field.ty, Type::List(_));
        let ending = if may_be_zero { "; 0 for none." } else { "." };
        description += &format!(" It names {} by id{ending}", kind.plural());
    }
    description
}

/// The default as the export writes it. A catalog with errors may lack an id that it needs, and then there is none.
fn exported_default(field: &Field, snapshot: &Snapshot) -> Option<Json> {
    let baked = bake_value(field.default()?, &field.ty, &|kind, key| snapshot.id_of(kind, key)).ok()?;
    Some(json!(exported(&baked, &field.ty)))
}

/// `stem` starts the name of a type that needs one.
fn type_schema(ty: &Type, may_have_none: bool, stem: &str, snapshot: &Snapshot) -> Json {
    match ty {
        Type::Whole(range) => {
            let fits_32_bits = i32::try_from(range.min).is_ok() && i32::try_from(range.max).is_ok();
            let format = if fits_32_bits { "int32" } else { "int64" };
            json!({"type": "integer", "format": format, "minimum": range.min, "maximum": range.max})
        }
        Type::Real(range) => match range.limit {
            Limit::Between(min, max) => json!({"type": "number", "minimum": min, "maximum": max}),
            Limit::AtLeast(min) => json!({"type": "number", "minimum": min}),
            Limit::AtMost(max) => json!({"type": "number", "maximum": max}),
            _ => json!({"type": "number"}),
        },
        Type::Bool => json!({"type": "boolean"}),
        Type::Text(TextKind::Reference(_)) => json!({"type": "integer", "format": "uint32", "minimum": 0}),
        Type::Text(_) | Type::Unchecked => json!({"type": "string"}),
        Type::Variant(names) => {
            let mut choices: Vec<_> = names.iter().map(|name| &**name).collect();
            if may_have_none {
                choices.push("");
            }
            json!({"title": format!("{stem}Choice"), "type": "string", "enum": choices})
        }
        Type::Record(row) => {
            let title = format!("{stem}Row");
            let mut schema = record_schema(&row.fields, &title, snapshot);
            schema["title"] = title.into();
            schema
        }
        Type::List(row_type) => json!({"type": "array", "items": type_schema(row_type, false, stem, snapshot)}),
    }
}

/// One of the declarations, or one of its columns. Only the required parts are always there.
fn declaration_schema(declaration: &Schema, snapshot: &Snapshot) -> Json {
    let mut properties = Object::new();
    for part in &declaration.fields {
        let schema = match part.ty.row_schema() {
            Some(column) => {
                json!({"type": "array", "items": declaration_schema(column, snapshot), "description": part.help})
            }
            None => field_schema(part, false, &declaration.name, snapshot),
        };
        properties.insert(part.name.to_string(), schema);
    }
    let required: Vec<_> =
        declaration.fields.iter().filter(|part| part.is_required()).map(|part| &*part.name).collect();
    json!({"title": *declaration.name, "type": "object", "properties": properties, "required": required})
}
