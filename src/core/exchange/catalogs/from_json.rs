//! Reads the JSON export back into catalogs, by their schemas. The usual rules then judge each definition.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value as Json, json};

use super::error::OtherGameError;
use super::meaning::plain_definition;
use super::stand_ins;
use crate::core::edit::append::{append, default_file};
use crate::core::edit::change::Change;
use crate::core::edit::settings::set_setting;
use crate::core::edit::typed::plain_value;
use crate::core::exchange::game::own_fields::declarations;
use crate::core::exchange::game::{DERIVED_FIELDS, catalogs};
use crate::core::index::settings::FORMAT;
use crate::core::index::sources::Sources;
use crate::core::kinds::own::syntax::{FIELDS, TOOL_KINDS};
use crate::core::kinds::settings::{self, FORMAT_FIELD};
use crate::core::kinds::tuning::Tuning;
use crate::core::schema::common::{CUSTOM, ID, KEY};
use crate::core::schema::decode::variant_named;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;

/// The id that an export gives for no definition.
const NO_ID: u64 = 0;

pub(super) struct Export {
    pub snapshot: Snapshot,
    pub settings: Value,
    pub unknown_fields: Vec<String>,
    /// Those that it names, and does not have.
    unknown_ids: FxHashSet<(Kind, u64)>,
}

/// `None` for a text that is no export. Other programs' data may be JSON too. `here` is the game that imports it.
pub(super) fn read(text: &str, here: &Snapshot) -> Result<Option<Export>, OtherGameError> {
    let Some(after_brace) = text.trim_start().strip_prefix('{') else { return Ok(None) };
    let starts_as_export = after_brace.trim_start().starts_with(&format!("\"{FORMAT_FIELD}\""));
    let mut root = match serde_json::from_str::<Map<String, Json>>(text) {
        Ok(root) => root,
        Err(error) if starts_as_export => return Err(error.into()),
        Err(_) => return Ok(None),
    };
    stand_ins::remove_from(&mut root);
    let Some(format) = root.get(FORMAT_FIELD) else { return Ok(None) };
    if !Kind::WITH_IDS.iter().any(|kind| root.contains_key(kind.plural())) {
        return Ok(None);
    }
    match format.as_u64() {
        None | Some(0) => Err(OtherGameError::NoFormat),
        Some(format) if format > FORMAT.into() => Err(OtherGameError::TooNew),
        Some(_) if root.contains_key(FIELDS) => convert(&root).map(Some),
        Some(_) => convert_addition(root, here).map(Some),
    }
}

/// What the generated C# writes has no declarations, and need not hold all that it names. Both are those of `here`.
fn convert_addition(mut root: Map<String, Json>, here: &Snapshot) -> Result<Export, OtherGameError> {
    if root.get(TOOL_KINDS).is_none_or(|kinds| *kinds == json!([])) {
        let ours = here.settings.declarations.tool_kinds.iter().map(|kind| &**kind);
        root.insert(TOOL_KINDS.to_owned(), ours.collect());
    }
    if has_own_values(&root) {
        root.insert(FIELDS.to_owned(), declarations(here).into());
    }
    let mut export = convert(&root)?;
    if export.unknown_ids.is_empty() {
        return Ok(export);
    }
    // While this game has errors it lends nothing, and the report names each id that is lacking.
    let Ok(Json::Object(mut ours)) = catalogs(here).map(|catalogs| json!(catalogs)) else { return Ok(export) };
    stand_ins::remove_from(&mut ours);
    // What is lent may name more, so this goes on until nothing is lacking that this game has.
    while lend(&export.unknown_ids, &mut ours, &mut root) {
        root.insert(FIELDS.to_owned(), declarations(here).into());
        export = convert(&root)?;
    }
    Ok(export)
}

/// Moves the definitions with these ids from one export to another, and gives whether there were any.
fn lend(ids: &FxHashSet<(Kind, u64)>, from: &mut Map<String, Json>, to: &mut Map<String, Json>) -> bool {
    let mut has_lent = false;
    for kind in Kind::WITH_IDS {
        let Some(Json::Array(ours)) = from.get_mut(kind.plural()) else { continue };
        let Json::Array(theirs) = to.entry(kind.plural()).or_insert(json!([])) else { continue };
        let is_wanted = |entry: &mut Json| entry[ID].as_u64().is_some_and(|id| ids.contains(&(kind, id)));
        for entry in ours.extract_if(.., is_wanted) {
            theirs.push(entry);
            has_lent = true;
        }
    }
    has_lent
}

fn has_own_values(root: &Map<String, Json>) -> bool {
    let lists = Kind::WITH_IDS.into_iter().filter_map(|kind| root.get(kind.plural())?.as_array());
    lists.flatten().any(|entry| entry[CUSTOM].as_object().is_some_and(|values| !values.is_empty()))
}

fn convert(root: &Map<String, Json>) -> Result<Export, OtherGameError> {
    let mut converter = Converter::new(root)?;
    let empty = with_declarations_of(root, &mut converter)?;
    let mut change = Change::default();
    for kind in Kind::WITH_IDS {
        let mut values = Vec::new();
        for entry in entries(root, kind)? {
            values.push(plain_definition(kind, converter.record(entry, empty.schema(kind), kind.plural())));
        }
        append(&empty, kind, &default_file(&empty, kind), &values, &mut change)?;
    }
    let mut settings = Value::record(&settings::SCHEMA, []);
    for (name, json) in root {
        let is_catalog = Kind::WITH_IDS.iter().any(|kind| kind.plural() == name);
        if Tuning::named(name).is_some()
            && let Some(field) = settings::SCHEMA.field(name)
        {
            settings.put(name, converter.value(json, &field.ty, name));
        } else if !is_catalog && ![FORMAT_FIELD, TOOL_KINDS, FIELDS].contains(&name.as_str()) {
            converter.unknown_fields.insert(name.clone());
        }
    }
    let snapshot = Snapshot::new(change.apply(&empty.sources)?, None);
    let unknown_fields = Vec::from_iter(converter.unknown_fields);
    Ok(Export { snapshot, settings, unknown_fields, unknown_ids: converter.unknown_ids })
}

/// A game with no definitions, and with the own fields and kinds of tool that the export declares.
fn with_declarations_of(root: &Map<String, Json>, converter: &mut Converter<'_>) -> Result<Snapshot, OtherGameError> {
    let nothing = Snapshot::new(Sources::default(), None);
    let mut change = Change::default();
    for name in [TOOL_KINDS, FIELDS] {
        if let Some(json) = root.get(name)
            && let Some(field) = settings::SCHEMA.field(name)
        {
            set_setting(&nothing, &FieldPath::of(name), &converter.value(json, &field.ty, name), &mut change)?;
        }
    }
    Ok(Snapshot::new(change.apply(&nothing.sources)?, None))
}

fn entries(root: &Map<String, Json>, kind: Kind) -> Result<Vec<&Map<String, Json>>, OtherGameError> {
    let Some(list) = root.get(kind.plural()) else { return Ok(Vec::new()) };
    let mut entries = Vec::new();
    for (position, entry) in (1..).zip(list.as_array().ok_or(OtherGameError::NotAList(kind))?) {
        entries.push(entry.as_object().ok_or(OtherGameError::NotAnObject { kind, position })?);
    }
    Ok(entries)
}

struct Converter<'a> {
    /// The key of each id, or `None` where two keys claim it.
    keys: FxHashMap<(Kind, u64), Option<&'a str>>,
    unknown_fields: BTreeSet<String>,
    unknown_ids: FxHashSet<(Kind, u64)>,
}

impl<'a> Converter<'a> {
    fn new(root: &'a Map<String, Json>) -> Result<Self, OtherGameError> {
        let mut keys = FxHashMap::default();
        for kind in Kind::WITH_IDS {
            for entry in entries(root, kind)? {
                let Some(id) = entry.get(ID).and_then(Json::as_u64) else { continue };
                let key = entry.get(KEY).and_then(Json::as_str);
                let known = keys.entry((kind, id)).or_insert(key);
                if *known != key {
                    *known = None;
                }
            }
        }
        Ok(Self { keys, unknown_fields: BTreeSet::new(), unknown_ids: FxHashSet::default() })
    }

    /// `place` is the record's path in the export, without positions.
    fn record(&mut self, object: &Map<String, Json>, schema: &Arc<Schema>, place: &str) -> Value {
        let mut record = Value::record(schema, []);
        for (name, json) in object {
            let place = format!("{place}.{name}");
            if let Some(field) = schema.field(name) {
                if !stand_ins::is_zero_for_none(json, field) {
                    record.put(name, self.value(json, &field.ty, &place));
                }
            } else if !DERIVED_FIELDS.contains(&place.as_str()) {
                self.unknown_fields.insert(place);
            }
        }
        record
    }

    /// A value of the wrong type is passed on as it is, so that the rules say what was expected.
    fn value(&mut self, json: &Json, ty: &Type, place: &str) -> Value {
        match (json, ty) {
            (Json::Null, _) => Value::Absent,
            (Json::Bool(flag), _) => Value::Bool(*flag),
            (Json::Number(id), &Type::Text(TextKind::Reference(kind))) => self.reference(kind, id),
            (Json::Number(number), Type::Real(_)) => number.as_f64().map_or(Value::Absent, Value::Real),
            (Json::Number(number), _) => match number.as_i64() {
                Some(whole) => Value::Whole(whole),
                None => number.as_f64().map_or(Value::Absent, Value::Real),
            },
            (Json::String(ron), Type::Unchecked) => plain_value(ty, ron).unwrap_or(Value::text(ron)),
            (Json::String(word), Type::Variant(names)) => variant_named(word, names).unwrap_or(Value::text(word)),
            (Json::String(text), _) => Value::text(text),
            (Json::Object(object), Type::Record(schema)) if stands_for_none(object, schema) => Value::Absent,
            (Json::Object(object), Type::Record(schema)) => self.record(object, schema, place),
            (Json::Array(rows), Type::List(row_type)) => {
                Value::List(rows.iter().map(|row| self.value(row, row_type, place)).collect())
            }
            (Json::Object(_), _) => Value::Record(Schema::new("", Vec::new()), Vec::new()),
            (Json::Array(_), _) => Value::List(vec![Value::Absent]),
        }
    }

    fn reference(&mut self, kind: Kind, id: &serde_json::Number) -> Value {
        if let Some(whole) = id.as_u64() {
            match self.keys.get(&(kind, whole)) {
                _ if whole == NO_ID => return Value::Absent,
                Some(Some(key)) => return Value::text(key),
                Some(None) => {}
                None => {
                    self.unknown_ids.insert((kind, whole));
                }
            }
        }
        // No key looks like this, so its user gets an error that names the id.
        Value::text(&format!("id {id}"))
    }
}

/// The export has no nulls, so for no tool it writes a tool whose kind is empty.
fn stands_for_none(object: &Map<String, Json>, schema: &Schema) -> bool {
    let is_empty = |name: &str| object.get(name).and_then(Json::as_str) == Some("");
    let is_blank = |json: &Json| json.as_str() == Some("") || json.as_u64() == Some(0);
    schema.fields.iter().any(|field| field.is_required() && is_empty(&field.name)) && object.values().all(is_blank)
}
