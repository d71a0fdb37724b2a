//! Rows that name a substance, as those of compositions, reactions and charges do.

use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::baking::{BakeError, required};
use crate::core::chemistry::substance::{Phase, Substance, SubstanceTable};
use crate::core::schema::common::PHASE;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::types::Type;
use crate::core::schema::value::Value;
use crate::core::text::phrase::quoted;

pub(super) const SUBSTANCE: &str = "substance";

pub(super) fn substance_field() -> Field {
    Field::required(SUBSTANCE, Type::reference(Kind::Substance), "The substance that this row is about.")
        .with_phase_beside()
        .identifying()
        .starting_as(Value::text(""))
}

pub(super) fn phase_field() -> Field {
    let solid = Value::variant(Phase::Solid.name());
    Field::optional(
        PHASE,
        Type::variant_of::<Phase>(),
        "Whether the substance is meant as a solid, a liquid, a gas, or dissolved in water (aqueous).",
    )
    .identifying()
    .defaulting_to(solid.clone())
    .starting_as(solid)
}

/// A row's way of naming a substance record.
#[derive(Debug, Clone)]
pub(crate) struct RecordName {
    pub key: Option<Arc<str>>,
    pub phase: Option<Phase>,
}

impl RecordName {
    pub(super) fn read(row: &Value) -> Self {
        Self { key: row.get(SUBSTANCE).as_text().cloned(), phase: row.get(PHASE).as_variant() }
    }

    /// The key and the phase, if both are usable.
    pub fn get(&self) -> Option<(&str, Phase)> {
        self.key.as_deref().zip(self.phase)
    }

    pub(super) fn quoted_key(&self) -> String {
        quoted(self.key.as_deref().unwrap_or_default())
    }

    pub(super) fn bake(&self, substances: &SubstanceTable) -> Result<Substance, BakeError> {
        let record = self.get().and_then(|(key, phase)| substances.by_key(key, phase));
        required(record.cloned(), SUBSTANCE)
    }
}

/// A row that is about the same thing as an earlier one.
#[derive(Debug, PartialEq)]
pub(crate) struct Repeat {
    pub row: usize,
    pub first: usize,
}

/// Nearly all lists are this short, and then comparing pairs is faster than hashing.
const FEW_ROWS: usize = 8;

/// The rows whose identity an earlier row has. A row with no identity repeats nothing.
pub(crate) fn repeats<'a, T, K: Hash + Eq>(rows: &'a [T], identity_of: impl Fn(&'a T) -> Option<K>) -> Vec<Repeat> {
    let mut firsts = FxHashMap::default();
    let mut repeats = Vec::new();
    for (row, own) in rows.iter().enumerate() {
        let Some(identity) = identity_of(own) else { continue };
        if rows.len() <= FEW_ROWS {
            let first = rows[..row].iter().position(|earlier| identity_of(earlier).as_ref() == Some(&identity));
            repeats.extend(first.map(|first| Repeat { row, first }));
            continue;
        }
        match firsts.entry(identity) {
            Entry::Occupied(first) => repeats.push(Repeat { row, first: *first.get() }),
            Entry::Vacant(unseen) => {
                unseen.insert(row);
            }
        }
    }
    repeats
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_long_lists_give_the_same_repeats() {
        let mut rows = vec![Some('a'), None, Some('b'), None, Some('a'), Some('a')];
        let expected = [Repeat { row: 4, first: 0 }, Repeat { row: 5, first: 0 }];
        assert_eq!(repeats(&rows, |row| *row), expected);
        rows.extend([None; FEW_ROWS]);
        assert_eq!(repeats(&rows, |row| *row), expected);
    }
}
