//! Which of another game's definitions are asked for.

use std::str::FromStr;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::error::OtherGameError;
use super::other_game::OtherGame;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::{listed, quoted};

/// A definition, or a substance in all its phases.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Named {
    pub kind: Kind,
    pub key: Arc<str>,
}

impl std::fmt::Display for Named {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the {} {}", self.kind, quoted(&self.key))
    }
}

/// `KEY` or `KIND:KEY`. With no kind, it means the definitions of every kind that have the key.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Wish {
    pub kind: Option<Kind>,
    pub key: Arc<str>,
}

#[derive(Debug, thiserror::Error)]
#[error("{} is not a kind: it must be {}", quoted(.0), listed(Kind::ALL, "or"))]
pub(crate) struct UnknownKind(String);

impl FromStr for Wish {
    type Err = UnknownKind;

    fn from_str(word: &str) -> Result<Self, UnknownKind> {
        let Some((kind_name, key)) = word.split_once(':') else { return Ok(Self { kind: None, key: word.into() }) };
        let kind = Kind::from_name(kind_name).ok_or_else(|| UnknownKind(kind_name.to_owned()))?;
        Ok(Self { kind: Some(kind), key: key.into() })
    }
}

impl Wish {
    fn kinds(&self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(|&kind| self.kind.is_none_or(|wished| wished == kind))
    }

    fn find_in(&self, other: &OtherGame) -> Result<Vec<Named>, OtherGameError> {
        let mut found: Vec<_> = self.kinds().map(|kind| Named { kind, key: self.key.clone() }).collect();
        found.retain(|named| !other.records(named).is_empty());
        if found.is_empty() {
            let near_keys = self.kinds().filter_map(|kind| other.snapshot.definitions(kind).nearest_key(&self.key));
            let nearest = near_keys.min_by_key(|key| strsim::osa_distance(key, &self.key)).map(str::to_owned);
            return Err(OtherGameError::UnknownKey { kind: self.kind, key: self.key.clone(), nearest });
        }
        Ok(found)
    }
}

/// With no wishes, everything is chosen.
pub(super) fn chosen(other: &OtherGame, wishes: &[Wish]) -> Result<Vec<Named>, OtherGameError> {
    if wishes.is_empty() {
        return Ok(other.all());
    }
    let mut chosen = Vec::new();
    for wish in wishes {
        chosen.extend(wish.find_in(other)?);
    }
    Ok(chosen)
}

/// `start`, and all that it uses at any remove. What a definition uses is followed only if it `leads_on`.
pub(super) fn with_all_used(other: &OtherGame, start: &[Named], leads_on: impl Fn(&Named) -> bool) -> FxHashSet<Named> {
    let mut reached = FxHashSet::default();
    let mut waiting = start.to_vec();
    while let Some(named) = waiting.pop() {
        if reached.insert(named.clone()) && leads_on(&named) {
            waiting.extend(other.used_by(&named));
        }
    }
    reached
}
