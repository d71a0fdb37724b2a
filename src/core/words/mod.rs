//! Keys, values and places in a designer's words. They all follow from the schema's labels and the definitions' names.

#[cfg(feature = "gui")]
pub(crate) mod declaration;
#[cfg(feature = "gui")]
pub(crate) mod issue;
#[cfg(all(test, feature = "gui"))]
mod tests;

use crate::core::chemistry::substance::Phase;
use crate::core::schema::common::PHASE;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::{FieldPath, Step};
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{capitalised, in_words, printable};

/// The name of the definition with `key`. A key that names nothing stands for itself.
pub(crate) fn name_of<'a>(snapshot: &'a Snapshot, kind: Kind, key: &'a str) -> &'a str {
    match snapshot.definitions(kind).find(key, None) {
        Some(definition) => definition.entry.title(),
        None => key,
    }
}

/// `message` with a name for each key of `kind` that it quotes.
pub(crate) fn with_names(snapshot: &Snapshot, kind: Kind, message: &str) -> String {
    with_quotations_replaced(message, |key| Some(snapshot.definitions(kind).find(key, None)?.title().to_owned()))
}

/// `message` with a name for each key that it quotes after its kind, as in ``the block `tin_ore` ``.
fn with_names_after_kinds(snapshot: &Snapshot, message: &str) -> String {
    let mut reworded = message.to_owned();
    for kind in Kind::WITH_IDS {
        let opening = format!("the {kind} `");
        let mut pieces = reworded.split(&opening);
        let mut named = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (key, rest) = piece.split_once('`').unwrap_or((piece, ""));
            named += &format!("the {kind} {}{rest}", with_names(snapshot, kind, &format!("`{key}`")));
        }
        reworded = named;
    }
    reworded
}

/// A quotation stands in backticks. It stays as it is where `words_for` has nothing for it.
fn with_quotations_replaced(text: &str, words_for: impl Fn(&str) -> Option<String>) -> String {
    let mut reworded = String::new();
    let mut rest = text;
    while let Some((before, opened)) = rest.split_once('`')
        && let Some((quotation, after)) = opened.split_once('`')
    {
        reworded += before;
        match words_for(quotation) {
            Some(words) => reworded += &printable(&words).replace('`', "'"),
            None => reworded += &format!("`{quotation}`"),
        }
        rest = after;
    }
    reworded + rest
}

/// `Water (gas)`, where a name alone would not tell the records of a substance apart.
pub(crate) fn with_phase(name: &str, phase: Option<Phase>) -> String {
    match phase {
        Some(phase) => format!("{name} ({})", in_words(phase.name())),
        None => name.to_owned(),
    }
}

/// `Molar mass (g/mol)`.
pub(crate) fn heading(field: &Field) -> String {
    let label = capitalised(&field.label);
    match &field.unit {
        Some(unit) => format!("{label} ({unit})"),
        None => label,
    }
}

/// A field's value, or one row of it, as it would stand inside a sentence: `primary ore`, `Quartz`, `1200 K`.
pub(crate) fn value(snapshot: &Snapshot, field: &Field, value: &Value) -> String {
    if value.is_absent() {
        return field.absence.clone();
    }
    let words = value_of_type(snapshot, &field.ty, value);
    match &field.unit {
        Some(unit) if !value.is_faulty() => format!("{words} {unit}"),
        _ => words,
    }
}

fn value_of_type(snapshot: &Snapshot, ty: &Type, value: &Value) -> String {
    match (ty, value) {
        (_, Value::Faulty) => "unreadable".to_owned(),
        (_, Value::Bool(true)) => "yes".to_owned(),
        (_, Value::Bool(false)) => "no".to_owned(),
        (_, Value::Variant(name)) => in_words(name),
        (_, Value::Record(schema, _)) => record(snapshot, schema, value),
        (Type::Text(TextKind::Reference(kind)), Value::Text(key)) => name_of(snapshot, *kind, key).to_owned(),
        (Type::Text(TextKind::RuleName), Value::Text(rule)) => in_words(rule),
        (Type::List(row_type), Value::List(rows)) => {
            let rows: Vec<_> = rows.iter().map(|row| value_of_type(snapshot, row_type, row)).collect();
            rows.join("; ")
        }
        (Type::List(row_type), row) => value_of_type(snapshot, row_type, row),
        _ => value.to_plain(),
    }
}

/// `Quartz, solid, 350 mol, gangue`. A value that says nothing by itself follows its label.
fn record(snapshot: &Snapshot, schema: &Schema, record: &Value) -> String {
    let mut parts = Vec::new();
    for field in &schema.fields {
        let written = record.get(&field.name);
        if written.is_absent() {
            continue;
        }
        let words = value(snapshot, field, written);
        if speaks_for_itself(schema, field) {
            parts.push(words);
        } else {
            parts.push(format!("{} {words}", field.label));
        }
    }
    parts.join(", ")
}

fn speaks_for_itself(schema: &Schema, field: &Field) -> bool {
    let is_named = matches!(field.ty, Type::Variant(_) | Type::Text(TextKind::Reference(_)));
    let with_its_unit = schema.fields.iter().filter(|other| other.unit == field.unit).count();
    is_named || (field.unit.is_some() && with_its_unit == 1)
}

/// Where `path` leads in `definition`, fit to start a line: `Tool tier`, `Quartz, gangue: moles`.
pub(crate) fn place(snapshot: &Snapshot, schema: &Schema, definition: &Value, path: &FieldPath) -> String {
    let mut parts = Vec::new();
    let mut walked = FieldPath::root();
    for step in path.steps() {
        walked = walked.followed_by(step.clone());
        if let Step::Row(index) = step
            && let Some(list) = schema.field_at(&walked)
        {
            parts.push(row_name(snapshot, list, definition.at(&walked), *index));
        }
    }
    if !path.is_row() {
        parts.push(match schema.field_at(path) {
            Some(field) => field.label.clone(),
            None => in_words(path.name()),
        });
    }
    capitalised(&parts.join(": "))
}

/// What a row is known by: `Quartz, gangue`, `heat data from 298.15 K`, or else its number.
fn row_name(snapshot: &Snapshot, list: &Field, row: &Value, index: usize) -> String {
    let by_number = || format!("{}, row {}", list.label, index + 1);
    let Some(schema) = row.schema() else { return by_number() };
    if let Some(name) = schema.step_name(index) {
        return name;
    }
    let mut parts = Vec::new();
    for field in schema.fields.iter().filter(|field| field.is_identifying) {
        let written = row.get(&field.name);
        let is_usual_phase = *field.name == *PHASE && field.default().unwrap_or(&Value::Absent) == written;
        if is_usual_phase {
            continue;
        }
        if written.to_plain().is_empty() {
            return by_number();
        }
        let words = value(snapshot, field, written);
        match field.ty {
            Type::Whole(_) | Type::Real(_) => parts.push(format!("{} {} {words}", list.label, field.label)),
            _ => parts.push(words),
        }
    }
    if parts.is_empty() { by_number() } else { parts.join(", ") }
}
