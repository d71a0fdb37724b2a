//! The declaration of an own field, in words.

use crate::core::kinds::own::field::OwnField;
use crate::core::kinds::own::types::OwnType;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;
use crate::core::snapshot::Snapshot;
use crate::core::text::phrase::{exact, in_words, listed, listed_up_to};

const MOST_CHOICES_NAMED: usize = 6;

/// As it would stand inside a sentence: `whole number`.
pub(crate) fn type_name(ty: OwnType) -> &'static str {
    match ty {
        OwnType::Real => "number",
        OwnType::Whole => "whole number",
        OwnType::Bool => "yes or no",
        OwnType::Text => "text",
        OwnType::Choice => "choice",
        OwnType::Image => "image",
        OwnType::Reference(kind) => kind.name(),
        OwnType::Rows => "rows",
    }
}

/// What a field takes: `number (s), 0 to 100`, `rows of item and count`.
pub(crate) fn what_it_takes(own: &OwnField) -> String {
    let mut words = type_name(own.ty).to_owned();
    if let Some(unit) = &own.unit {
        words += &format!(" ({unit})");
    }
    match (own.min.map(exact), own.max.map(exact)) {
        (Some(min), Some(max)) => words += &format!(", {min} to {max}"),
        (Some(min), None) => words += &format!(", {min} or more"),
        (None, Some(max)) => words += &format!(", {max} or less"),
        (None, None) => {}
    }
    if !own.choices.is_empty() {
        words +=
            &format!(" of {}", listed_up_to(MOST_CHOICES_NAMED, own.choices.iter().map(|choice| in_words(choice))));
    }
    if !own.columns.is_empty() {
        words += &format!(" of {}", listed(own.columns.iter().map(|column| in_words(&column.name)), "and"));
    }
    if own.is_list { format!("list: {words}") } else { words }
}

/// What holds for a definition that gives it no value.
pub(crate) fn when_not_given(snapshot: &Snapshot, own: &OwnField) -> String {
    let field = own.to_field();
    match field.default() {
        Some(default) => super::value(snapshot, &field, default),
        None if own.is_required => "an error".to_owned(),
        None => field.absence,
    }
}

/// Each way in which `workshop.ron` names `at`: `the default of drops, a field of blocks`, `one of the starting items`.
pub(crate) fn settings_naming(snapshot: &Snapshot, at: DefinitionRef) -> Vec<String> {
    let mut mentions = Vec::new();
    for (kind, name) in snapshot.fields_defaulting_to(at) {
        mentions.push(format!("the default of {}, a field of {}", in_words(&name), kind.plural()));
    }
    if snapshot.is_given(at) {
        let list = if at.kind == Kind::Item { "starting items" } else { "free substances" };
        mentions.push(format!("one of the {list}"));
    }
    mentions
}
