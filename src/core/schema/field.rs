//! All that is known of one field. Validation, forms, sheets, diffs and merges read it from here.

use std::sync::Arc;

use super::types::Type;
use super::value::Value;

#[derive(Debug, Clone)]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "every build has one description, and reads its part"))]
pub(crate) struct Field {
    /// As the files write it.
    pub name: Arc<str>,
    pub ty: Type,
    pub presence: Presence,
    /// The name for people, as it would stand inside a sentence.
    pub label: String,
    /// A sentence or two on what the field is for.
    pub help: String,
    pub unit: Option<String>,
    /// Whether the number is a share of 1, and so may be typed as a percentage.
    pub is_share: bool,
    /// What it means that the field has no value, as it would stand inside a sentence: `no tool`.
    pub absence: String,
    pub start: Start,
    /// The value that the bake takes where there is none. Unlike a default, forms and sheets do not show it.
    pub implied: Option<Value>,
    pub derivation: Option<Derivation>,
    /// Whether a row of a list is known by this field, among others.
    pub is_identifying: bool,
    /// Whether this field has a default, and so a value exactly where its record is written. A sheet or a table then
    /// tells an empty record from none by it, and removes the record when it is cleared.
    pub stands_for_record: bool,
    /// Whether this reference to a substance means the one record that the `phase` field beside it picks.
    pub has_phase_beside: bool,
    /// For an amount in moles, the reference beside it that names the substance. Such an amount also has a mass.
    pub amount_of: Option<Arc<str>>,
    /// For an image, the folder that it goes to while no definition of its kind has one elsewhere.
    pub image_folder: &'static str,
    /// Whether all phases of a substance must have the same value.
    pub is_shared_by_phases: bool,
    /// Whether no two definitions may have the same value, so that a duplicate is made without it.
    pub is_exclusive: bool,
    /// Whether the field is about looking after the catalogs, and not about what the definition is. Of these, only
    /// `deprecated` reaches the game.
    pub is_upkeep: bool,
}

#[derive(Debug, Clone)]
pub(crate) enum Presence {
    Required,
    Optional,
    Default(Value),
}

/// What a field holds in a new definition or a new row. It is never a scientific figure.
#[derive(Debug, Clone)]
#[cfg_attr(not(feature = "authoring"), expect(dead_code, reason = "only edits make new definitions"))]
pub(crate) enum Start {
    Absent,
    With(Value),
    /// A value that follows from the rows above the new one.
    AfterRows(fn(&[Value]) -> Value),
}

/// A value that can be worked out from the definition's other fields, and that a form offers.
#[derive(Debug, Clone, Copy)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only a form or a text editor offers it"))]
pub(crate) struct Derivation {
    /// Whose value it is: `the formula's`.
    pub source: &'static str,
    pub derive: fn(definition: &Value) -> Option<Value>,
}

impl Field {
    pub fn required(name: &str, ty: Type, help: &str) -> Self {
        Self {
            name: name.into(),
            ty,
            presence: Presence::Required,
            label: name.replace('_', " "),
            help: help.to_owned(),
            unit: None,
            is_share: false,
            absence: "not set".to_owned(),
            start: Start::Absent,
            implied: None,
            derivation: None,
            is_identifying: false,
            stands_for_record: false,
            has_phase_beside: false,
            amount_of: None,
            image_folder: "",
            is_shared_by_phases: false,
            is_exclusive: false,
            is_upkeep: false,
        }
    }

    pub fn optional(name: &str, ty: Type, help: &str) -> Self {
        Self { presence: Presence::Optional, ..Self::required(name, ty, help) }
    }

    pub fn defaulting_to(self, default: Value) -> Self {
        Self { presence: Presence::Default(default), ..self }
    }

    /// Gives a label, where the name with spaces for its underscores will not do.
    pub fn labelled(self, label: &str) -> Self {
        Self { label: label.to_owned(), ..self }
    }

    pub fn absent_meaning(self, absence: &str) -> Self {
        Self { absence: absence.to_owned(), ..self }
    }

    pub fn measured_in(self, unit: &str) -> Self {
        Self { unit: Some(unit.to_owned()), ..self }
    }

    pub fn measured_as_share(self) -> Self {
        Self { is_share: true, ..self }
    }

    pub fn in_moles_of(self, substance_field: &str) -> Self {
        Self { amount_of: Some(substance_field.into()), ..self.measured_in("mol") }
    }

    pub fn kept_in(self, image_folder: &'static str) -> Self {
        Self { image_folder, ..self }
    }

    pub fn starting_as(self, value: Value) -> Self {
        Self { start: Start::With(value), ..self }
    }

    pub fn starting_after_rows(self, start: fn(&[Value]) -> Value) -> Self {
        Self { start: Start::AfterRows(start), ..self }
    }

    pub fn implying(self, value: Value) -> Self {
        Self { implied: Some(value), ..self }
    }

    pub fn derived(self, derivation: Derivation) -> Self {
        Self { derivation: Some(derivation), ..self }
    }

    pub fn identifying(self) -> Self {
        Self { is_identifying: true, ..self }
    }

    pub fn standing_for_its_record(self) -> Self {
        Self { stands_for_record: true, ..self }
    }

    pub fn with_phase_beside(self) -> Self {
        Self { has_phase_beside: true, ..self }
    }

    pub fn shared_by_phases(self) -> Self {
        Self { is_shared_by_phases: true, ..self }
    }

    pub fn exclusive(self) -> Self {
        Self { is_exclusive: true, ..self }
    }

    pub fn for_upkeep(self) -> Self {
        Self { is_upkeep: true, ..self }
    }

    pub fn default(&self) -> Option<&Value> {
        match &self.presence {
            Presence::Default(value) => Some(value),
            Presence::Required | Presence::Optional => None,
        }
    }

    /// Whether this is a record that says something even with nothing in it, as `occurs: ()` does.
    #[cfg(feature = "gui")]
    pub fn is_switch(&self) -> bool {
        let Type::Record(schema) = &self.ty else { return false };
        schema.fields.iter().any(|part| part.stands_for_record)
    }

    pub fn is_required(&self) -> bool {
        matches!(self.presence, Presence::Required)
    }

    /// Whether it is neither required nor filled in by a default.
    pub fn may_have_no_value(&self) -> bool {
        matches!(self.presence, Presence::Optional)
    }
}
