//! Hashes of what an entry is, and of what it names. They find the chunks that a change may concern, without looking
//! at any entry. Two marks may share a hash, so a chunk that they find may turn out to have nothing to do with it.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::entry::Entry;
use crate::core::chemistry::twins::family_of;
use crate::core::kinds::Body;
use crate::core::kinds::reaction::ReactionDef;
use crate::core::schema::kind::Kind;
use crate::core::schema::links::Link;

#[derive(Debug, Clone, Copy, Hash)]
pub(crate) enum Mark<'a> {
    HasKey(Kind, &'a str),
    HasId(Kind, u32),
    /// It refers to the definition with this key.
    Names(Kind, &'a str),
    /// Only two entries of one family can repeat each other: as twins, as copied reactions, or by placing one block.
    InFamily(Kind, u64),
}

impl<'a> Mark<'a> {
    /// Those that an entry has in common with the others of its own catalog that it may clash with.
    pub fn of_rivalry(kind: Kind, entry: &'a Entry) -> impl Iterator<Item = Self> {
        let key = entry.identity.key.as_deref().map(|key| Self::HasKey(kind, key));
        let id = entry.identity.id.map(|id| Self::HasId(kind, id));
        [key, id, Self::of_family(kind, entry)].into_iter().flatten()
    }

    pub fn of_family(kind: Kind, entry: &Entry) -> Option<Self> {
        let family = match &entry.body {
            Body::Item(item) => hash_of(item.places.as_ref()?),
            Body::Substance(substance) => {
                let phase = substance.phase.filter(|phase| !phase.is_condensed())?;
                family_of(substance.formula.as_ref()?, substance.charge?, phase)
            }
            Body::Reaction(reaction) => family_of_reaction(reaction),
            _ => return None,
        };
        Some(Self::InFamily(kind, family))
    }
}

/// A copy may name a twin in place of a gas or a solute, but it has the very same solids and liquids, in any order.
fn family_of_reaction(reaction: &ReactionDef) -> u64 {
    let records = reaction.terms.iter().filter_map(|term| term.record.get());
    let condensed = records.filter(|(_, phase)| phase.is_condensed());
    condensed.map(hash_of).fold(0, u64::wrapping_add)
}

fn hash_of(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

/// Two keys may have the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct KeyHash(u32);

impl KeyHash {
    pub fn of(key: &str) -> Self {
        Self(hash_of(key) as u32)
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Marks {
    /// Sorted, each once.
    hashes: Vec<u32>,
}

impl<'a> FromIterator<Mark<'a>> for Marks {
    fn from_iter<I: IntoIterator<Item = Mark<'a>>>(marks: I) -> Self {
        Self::of_hashes(marks.into_iter().map(|mark| hash_of(mark) as u32).collect())
    }
}

impl Marks {
    fn of_hashes(mut hashes: Vec<u32>) -> Self {
        hashes.sort_unstable();
        hashes.dedup();
        hashes.shrink_to_fit();
        Self { hashes }
    }

    pub(super) fn borne_by<'a>(kind: Kind, entries: impl Iterator<Item = &'a Entry>) -> Self {
        let mut marks = Vec::new();
        for entry in entries {
            marks.extend(Mark::of_rivalry(kind, entry));
            for link in &entry.links {
                if let Link::Definition(reference) = link {
                    marks.push(Mark::Names(reference.kind, &reference.key));
                }
            }
        }
        marks.into_iter().collect()
    }

    pub fn with(&self, other: &Self) -> Self {
        Self::of_hashes([&self.hashes[..], &other.hashes[..]].concat())
    }

    pub fn is_empty(&self) -> bool {
        self.hashes.is_empty()
    }

    pub fn has_any_of(&self, other: &Self) -> bool {
        if other.hashes.len() > self.hashes.len() {
            return other.has_any_of(self);
        }
        other.hashes.iter().any(|hash| self.hashes.binary_search(hash).is_ok())
    }
}
