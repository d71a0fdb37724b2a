//! What new definitions and rows start out as. No scientific figure is ever filled in.

use crate::core::catalog::kind::Kind;
use crate::core::catalog::schema::{self, Schema};
use crate::core::catalog::value::Value;

pub(crate) fn new_definition(kind: Kind, key: &str, name: &str) -> Value {
    let (blank, empty) = (Value::text(""), Value::List(Vec::new()));
    let own = match kind {
        Kind::Item => vec![("max_stack", Value::Whole(1))],
        Kind::Substance => {
            vec![("formula", blank.clone()), ("phase", Value::Variant("Solid")), ("source", blank), ("shomate", empty)]
        }
        Kind::Reaction => {
            let rate =
                Value::record(&schema::ARRHENIUS, [("a", Value::Real(1.0)), ("ea_kj_per_mol", Value::Real(100.0))]);
            vec![("terms", empty), ("arrhenius", rate), ("source", Value::text("Placeholder rate, to be tuned"))]
        }
        Kind::Scenario => vec![("at", Value::Real(1200.0)), ("expect", empty)],
        Kind::Block => Vec::new(),
    };
    Value::record(kind.schema(), [("key", Value::text(key)), ("name", Value::text(name))].into_iter().chain(own))
}

pub(crate) fn new_reaction(key: &str, name: &str, terms: &[(&crate::Substance, i64)]) -> Value {
    let term = |(record, coefficient): &(&crate::Substance, i64)| {
        Value::record(
            &schema::TERM,
            [
                ("substance", Value::text(record.key())),
                ("phase", Value::Variant(record.phase().name())),
                ("coefficient", Value::Real(*coefficient as f64)),
            ],
        )
    };
    let mut reaction = new_definition(Kind::Reaction, key, name);
    reaction.put("terms", Value::List(terms.iter().map(term).collect()));
    reaction
}

/// A row to follow `rows`, with what can be told from them.
pub(crate) fn new_row(schema: &'static Schema, rows: &[Value]) -> Value {
    let t_min = rows.last().and_then(|last| last.get("t_max").as_real()).unwrap_or(crate::Kelvin::STANDARD.get());
    let value = |name: &'static str| match name {
        "substance" | "block" => Value::text(""),
        "phase" if *schema == schema::EXPECTED => Value::Absent,
        "grade" => Value::Real(0.5),
        "at_least_kg" => Value::Real(1.0),
        "phase" => Value::Variant("Solid"),
        "role" => Value::Variant(if rows.is_empty() { "PrimaryOre" } else { "Gangue" }),
        "coefficient" => Value::Real(if rows.is_empty() { -1.0 } else { 1.0 }),
        "moles" => Value::Real(100.0),
        "t_min" => Value::Real(t_min),
        "t_max" => Value::Real(t_min.round() + 500.0),
        coefficient if coefficient.len() == 1 => Value::Real(0.0),
        _ => Value::Absent,
    };
    Value::record(schema, schema.names().map(|name| (name, value(name))))
}
