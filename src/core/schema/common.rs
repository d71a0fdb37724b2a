//! The fields that mean the same in every kind that has them. All other names are spelled only in `kinds`.

use super::field::Field;
use super::range::WholeRange;
use super::types::{Schema, TextKind, Type};
use super::value::Value;
use super::value_rules::RESERVED_ID;

pub(crate) const ID: &str = "id";
pub(crate) const KEY: &str = "key";
pub(crate) const NAME: &str = "name";
/// In a definition, which record of a substance it is. Beside a reference that is made
/// `with_phase_beside`, which record is meant.
pub(crate) const PHASE: &str = "phase";
/// The record that holds the values of a studio's own fields.
pub(crate) const CUSTOM: &str = "custom";
pub(crate) const NOTES: &str = "notes";
pub(crate) const ALLOW: &str = "allow";
pub(crate) const DEPRECATED: &str = "deprecated";

/// Code that serves every kind asks for these, and some kinds lack them.
#[cfg(test)]
pub(super) const NAMES: [&str; 6] = [ID, KEY, NAME, PHASE, CUSTOM, DEPRECATED];

pub(crate) fn id(max: u32) -> Field {
    let range = WholeRange { min: 1, max: max.into(), rule_below: &RESERVED_ID };
    Field::required(ID, Type::Whole(range), "The number that saves store, which never changes once it is released.")
        .shared_by_phases()
}

pub(crate) fn key() -> Field {
    Field::required(KEY, Type::Text(TextKind::Key), "The word by which people and other definitions name this one.")
        .shared_by_phases()
}

pub(crate) fn name() -> Field {
    Field::required(NAME, Type::Text(TextKind::Name), "The name that people read, in any script.")
}

/// `owner` is the struct name of the kind. The default is a record with nothing written, so that the defaults of
/// `own_fields` hold where a definition has no `custom` at all.
pub(crate) fn custom(owner: &str, own_fields: Vec<Field>) -> Field {
    let schema = Schema::declared(owner, own_fields);
    Field::optional(
        CUSTOM,
        Type::Record(schema.clone()),
        "The values of the fields that this game declares for itself.",
    )
    .labelled("own fields")
    .defaulting_to(Value::record(&schema, []))
}

pub(crate) fn deprecated() -> Field {
    Field::optional(DEPRECATED, Type::Bool, "Whether it is retired, and kept only so that old saves load.")
        .defaulting_to(Value::Bool(false))
        .for_upkeep()
}

pub(crate) fn notes() -> Field {
    Field::optional(NOTES, Type::Text(TextKind::Prose), "Notes for designers, which never reach the game.").for_upkeep()
}

pub(crate) fn allow() -> Field {
    let rule_names = Type::List(Box::new(Type::Text(TextKind::RuleName)));
    Field::optional(ALLOW, rule_names, "The warnings that are silenced in this definition, since it is meant to be so.")
        .labelled("allowed warnings")
        .for_upkeep()
}
