//! The index of each entry of a catalog, by its key and by its id. Most edits change neither, and share it.

use std::hash::Hash;
use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::marks::KeyHash;
use super::roster::Roster;
use crate::core::text::suggest::Dictionary;

/// Ends a chain.
const NO_ENTRY: u32 = u32::MAX;

/// For each key or each id, the indices of the entries that have it. A linked list saves a `Vec` for every entry.
#[derive(Debug)]
struct Chains<K> {
    first: FxHashMap<K, u32>,
    next: Vec<u32>,
    /// For each entry, whether an earlier one is in its chain.
    has_earlier: Vec<bool>,
}

impl<K: Hash + Eq> Chains<K> {
    fn new(entry_count: usize) -> Self {
        Self {
            first: FxHashMap::with_capacity_and_hasher(entry_count, FxBuildHasher),
            next: vec![NO_ENTRY; entry_count],
            has_earlier: vec![false; entry_count],
        }
    }

    fn push_front(&mut self, key: K, index: usize) {
        if let Some(later) = self.first.insert(key, index as u32) {
            self.next[index] = later;
            self.has_earlier[later as usize] = true;
        }
    }

    fn starting_at(&self, first: Option<u32>) -> impl Iterator<Item = u32> + Clone {
        std::iter::successors(first, |&index| match self.next[index as usize] {
            NO_ENTRY => None,
            next => Some(next),
        })
    }
}

#[derive(Debug)]
pub(super) struct Directory {
    by_key: Chains<KeyHash>,
    by_id: Chains<u32>,
    /// Made only once a key is unknown, or is to be completed.
    dictionary: OnceLock<Dictionary>,
}

impl Directory {
    pub fn new(roster: &Roster) -> Self {
        let mut by_key = Chains::new(roster.len());
        let mut by_id = Chains::new(roster.len());
        // Going backwards leaves each chain in file order.
        for listed in roster.chunks.iter().rev() {
            let entries = listed.chunk.entries.iter().zip(&listed.chunk.key_hashes);
            for (index, ((_, entry), key_hash)) in listed.indices().zip(entries).rev() {
                if let Some(key_hash) = *key_hash {
                    by_key.push_front(key_hash, index as usize);
                }
                if let Some(id) = entry.identity.id {
                    by_id.push_front(id, index as usize);
                }
            }
        }
        Self { by_key, by_id, dictionary: OnceLock::new() }
    }

    /// The entries with this key, and now and then one with another.
    pub fn may_have_key<'a>(&'a self, key: &str) -> impl Iterator<Item = u32> + Clone + use<'a> {
        self.by_key.starting_at(self.by_key.first.get(&KeyHash::of(key)).copied())
    }

    /// This entry, and the later ones that may have its key.
    pub fn onwards_from(&self, index: u32) -> impl Iterator<Item = u32> + Clone {
        self.by_key.starting_at(Some(index))
    }

    pub fn with_id(&self, id: u32) -> impl Iterator<Item = u32> + Clone {
        self.by_id.starting_at(self.by_id.first.get(&id).copied())
    }

    pub fn may_repeat_key_or_id(&self, index: u32) -> bool {
        self.by_key.has_earlier[index as usize] || self.by_id.has_earlier[index as usize]
    }

    /// `roster` is any that this is the directory of.
    pub fn dictionary(&self, roster: &Roster) -> &Dictionary {
        self.dictionary.get_or_init(|| Dictionary::new(roster.iter().filter_map(|found| found.identity.key.clone())))
    }
}
