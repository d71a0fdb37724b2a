//! A definition, by what stays the same while an import is planned.

use crate::core::chemistry::substance::Phase;
use crate::core::index::definition::Definition;
use crate::core::schema::common::{KEY, PHASE};
use crate::core::schema::kind::Kind;
use crate::core::schema::value::Value;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Subject {
    pub kind: Kind,
    pub key: String,
    pub phase: Option<Phase>,
}

impl Subject {
    pub fn of(definition: Definition<'_>) -> Self {
        Self { kind: definition.at.kind, key: definition.key().to_owned(), phase: definition.identity.phase }
    }

    pub fn of_value(kind: Kind, value: &Value) -> Self {
        Self { kind, key: value.get(KEY).to_plain(), phase: value.get(PHASE).as_variant() }
    }

    pub fn in_any_phase(&self) -> Self {
        Self { phase: None, ..self.clone() }
    }
}
