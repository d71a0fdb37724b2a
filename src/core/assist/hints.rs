//! The kilograms to show beside each amount in moles.

use std::iter;

use super::definition_card::kilograms;
use super::passage::{Part, Passage};
use crate::core::index::sources::FileRole;
use crate::core::lab::amounts::{kilograms_of_moles, molar_mass};
use crate::core::schema::types::Schema;
use crate::core::snapshot::Snapshot;
use crate::core::text::literal::real_number;
use crate::core::text::span::Span;

/// Some editors ask for a whole file after each keystroke. Only this many definitions of it are looked at.
const MOST_DEFINITIONS: usize = 2000;

#[derive(Debug, PartialEq)]
pub(crate) struct MassHint {
    /// The end of the amount.
    pub offset: usize,
    pub label: String,
}

pub(crate) fn mass_hints(snapshot: &Snapshot, path: &str, shown: Span) -> Vec<MassHint> {
    let Some(FileRole::Catalog(kind)) = FileRole::of(path) else { return Vec::new() };
    let catalog = snapshot.definitions(kind);
    if !has_amounts(&catalog.schema) {
        return Vec::new();
    }
    let first = catalog.last_from(path, shown.start()).or(catalog.next_in_file(path, None));
    let onwards = iter::successors(first, |&earlier| catalog.next_in_file(path, Some(earlier)));
    let mut hints = Vec::new();
    for definition in onwards.take_while(|definition| definition.span.start <= shown.end).take(MOST_DEFINITIONS) {
        let passage = Passage::of(snapshot, definition);
        hints.extend(passage.parts().iter().filter_map(|part| hint_for(&passage, part)));
    }
    hints.retain(|hint| shown.touches(hint.offset));
    hints
}

fn has_amounts(schema: &Schema) -> bool {
    let mut inner_schemas = schema.fields.iter().filter_map(|field| field.ty.inner_schema());
    schema.fields.iter().any(|field| field.amount_of.is_some()) || inner_schemas.any(|inner| has_amounts(inner))
}

fn hint_for(passage: &Passage<'_>, amount: &Part<'_>) -> Option<MassHint> {
    let key = amount.text_beside(amount.owner?.field.amount_of.as_deref()?)?;
    let moles = real_number(amount.value.span.of(passage.text))?;
    let mass = kilograms_of_moles(moles, molar_mass(passage.snapshot, &key, amount.phase_beside())?)?;
    Some(MassHint { offset: amount.value.span.end(), label: format!("mol = {}", kilograms(mass)) })
}
