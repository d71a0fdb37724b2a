//! All the entries of one catalog in file order, indexed by key and by id.

use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::definition::Definition;
use super::file::CatalogFile;
use super::lost_keys::LostKeys;
use crate::core::chemistry::substance::Phase;
use crate::core::schema::identity::{DefinitionRef, is_key, key_from};
use crate::core::schema::kind::Kind;
use crate::core::schema::types::Schema;
use crate::core::text::suggest::Dictionary;

/// How many definitions with one key or id are looked at: every phase of a substance, and a duplicate of each. The
/// limit keeps a catalog that is full of one key from taking quadratic time.
pub(crate) const MOST_NAMESAKES: usize = 2 * Phase::ALL.len();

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

/// Where an entry is kept.
#[derive(Debug, Clone, Copy)]
struct Slot {
    file: u32,
    entry: u32,
}

#[derive(Debug)]
pub(crate) struct KindIndex {
    pub kind: Kind,
    pub schema: Arc<Schema>,
    /// In order of path.
    pub files: Vec<Arc<CatalogFile>>,
    /// Whether a file went unread, so that no key can be called unknown.
    pub is_incomplete: bool,
    slots: Vec<Slot>,
    by_key: Chains<Arc<str>>,
    by_id: Chains<u32>,
    /// Keys and ids that no readable entry has, but that count as existing.
    mentioned_keys: FxHashSet<Arc<str>>,
    mentioned_ids: FxHashSet<u32>,
    lost_keys: LostKeys,
    /// Made only once a key is unknown.
    dictionary: OnceLock<Dictionary>,
}

impl KindIndex {
    pub fn new(kind: Kind, schema: Arc<Schema>, files: Vec<Arc<CatalogFile>>) -> Self {
        let mut slots = Vec::new();
        for (file_number, file) in (0..).zip(&files) {
            slots.extend((0..file.entries.len() as u32).map(|entry| Slot { file: file_number, entry }));
        }
        let mut by_key = Chains::new(slots.len());
        let mut by_id = Chains::new(slots.len());
        let mut mentioned_keys = FxHashSet::default();
        let mut lost_keys = LostKeys::default();
        // Going backwards leaves each chain in file order.
        for (index, slot) in slots.iter().enumerate().rev() {
            let file = &files[slot.file as usize];
            let (span, entry) = &file.entries[slot.entry as usize];
            if let Some(key) = &entry.identity.key {
                by_key.push_front(key.clone(), index);
                if !is_key(key) {
                    mentioned_keys.insert(key_from(key).into());
                }
            }
            if let Some(id) = entry.identity.id {
                by_id.push_front(id, index);
            }
            if !entry.diagnostics.is_empty() {
                lost_keys.note(entry, span.of(file.document.text()));
            }
        }
        let mut mentioned_ids = FxHashSet::default();
        for mention in files.iter().flat_map(|file| &file.mentions) {
            mentioned_keys.extend(mention.key.clone());
            mentioned_ids.extend(mention.id);
        }
        Self {
            kind,
            schema,
            is_incomplete: files.iter().any(|file| file.is_incomplete),
            files,
            slots,
            by_key,
            by_id,
            mentioned_keys,
            mentioned_ids,
            lost_keys,
            dictionary: OnceLock::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// The definition at `index`, which must come from this very catalog.
    pub fn get(&self, index: u32) -> Definition<'_> {
        let slot = self.slots[index as usize];
        let file = &*self.files[slot.file as usize];
        let (span, entry) = &file.entries[slot.entry as usize];
        Definition { at: DefinitionRef { kind: self.kind, index }, entry, file, span: *span }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Definition<'_>> + DoubleEndedIterator {
        (0..self.len() as u32).map(|index| self.get(index))
    }

    pub fn file(&self, path: &str) -> Option<&Arc<CatalogFile>> {
        let index = self.files.binary_search_by(|file| (*file.path).cmp(path)).ok()?;
        Some(&self.files[index])
    }

    /// Whether these are the very files that it was made from.
    pub fn is_made_from(&self, files: &[Arc<CatalogFile>]) -> bool {
        self.files.iter().map(Arc::as_ptr).eq(files.iter().map(Arc::as_ptr))
    }

    #[cfg(feature = "authoring")]
    pub fn in_file(&self, path: &str) -> impl Iterator<Item = Definition<'_>> {
        let path_of = |slot: &Slot| &*self.files[slot.file as usize].path;
        let first = self.slots.partition_point(|slot| path_of(slot) < path);
        let end = self.slots.partition_point(|slot| path_of(slot) <= path);
        (first..end).map(|index| self.get(index as u32))
    }

    pub fn with_key<'a>(&'a self, key: &str) -> impl Iterator<Item = Definition<'a>> + Clone + use<'a> {
        let first = self.by_key.first.get(key).copied();
        self.by_key.starting_at(first).map(|index| self.get(index))
    }

    pub fn with_id(&self, id: u32) -> impl Iterator<Item = Definition<'_>> + Clone {
        let first = self.by_id.first.get(&id).copied();
        self.by_id.starting_at(first).map(|index| self.get(index))
    }

    /// Whether an earlier definition has the key or the id of this one. It costs far less than looking either up.
    pub fn repeats_key_or_id(&self, index: u32) -> bool {
        self.by_key.has_earlier[index as usize] || self.by_id.has_earlier[index as usize]
    }

    /// The first [`MOST_NAMESAKES`] definitions with `key`. In a sound catalog that is all: one, or a substance's phases.
    pub fn first_with_key<'a>(&'a self, key: &str) -> impl Iterator<Item = Definition<'a>> + Clone + use<'a> {
        self.with_key(key).take(MOST_NAMESAKES)
    }

    /// The definition with `key`, in `phase` if one is asked for.
    pub fn find(&self, key: &str, phase: Option<Phase>) -> Option<Definition<'_>> {
        self.first_with_key(key).find(|found| phase.is_none() || found.identity.phase == phase)
    }

    /// The definition with `key`, in `phase` if it has that one.
    #[cfg(feature = "gui")]
    pub fn closest(&self, key: &str, phase: Option<Phase>) -> Option<Definition<'_>> {
        self.find(key, phase).or_else(|| self.find(key, None))
    }

    /// Whether `key` may exist although no readable definition has it.
    pub fn may_hide_key(&self, key: &str) -> bool {
        self.is_incomplete || self.mentioned_keys.contains(key) || self.lost_keys.may_hold(key)
    }

    pub fn uses_id(&self, id: u32) -> bool {
        self.by_id.first.contains_key(&id) || self.mentioned_ids.contains(&id)
    }

    pub fn nearest_key(&self, key: &str) -> Option<&str> {
        let dictionary = self.dictionary.get_or_init(|| Dictionary::new(self.by_key.first.keys().cloned()));
        dictionary.nearest(key)
    }
}
