//! All the entries of one catalog in file order, indexed by key and by id.

use std::ops::Deref;
use std::sync::Arc;

use super::definition::Definition;
use super::directory::Directory;
use super::file::CatalogFile;
use super::hidden::Hidden;
use super::roster::Roster;
use crate::core::chemistry::substance::Phase;
use crate::core::schema::kind::Kind;
use crate::core::schema::types::Schema;

/// How many definitions with one key or id are looked at: every phase of a substance, and a duplicate of each. The
/// limit keeps a catalog that is full of one key from taking quadratic time.
pub(crate) const MOST_NAMESAKES: usize = 2 * Phase::ALL.len();

#[derive(Debug)]
pub(crate) struct KindIndex {
    pub schema: Arc<Schema>,
    /// Whether a file went unread, so that no key can be called unknown.
    pub is_incomplete: bool,
    roster: Roster,
    directory: Arc<Directory>,
    hidden: Hidden,
}

impl Deref for KindIndex {
    type Target = Roster;

    fn deref(&self) -> &Roster {
        &self.roster
    }
}

impl KindIndex {
    /// `previous` only saves work.
    pub fn new(kind: Kind, schema: Arc<Schema>, files: Vec<Arc<CatalogFile>>, previous: Option<&Self>) -> Self {
        let is_incomplete = files.iter().any(|file| file.is_incomplete);
        let roster = Roster::new(kind, files);
        let directory = match previous {
            Some(previous) if has_same_identities(&roster, previous) => previous.directory.clone(),
            _ => Arc::new(Directory::new(&roster)),
        };
        Self { schema, is_incomplete, hidden: Hidden::in_catalog(&roster), roster, directory }
    }

    /// Whether these are the very files that it was made from.
    pub fn is_made_from(&self, files: &[Arc<CatalogFile>]) -> bool {
        self.files.iter().map(Arc::as_ptr).eq(files.iter().map(Arc::as_ptr))
    }

    /// Whether every look-up by key or id is known to give the index that it gave in `earlier`.
    pub fn has_the_names_of(&self, earlier: &Self) -> bool {
        Arc::ptr_eq(&self.directory, &earlier.directory)
            && self.is_incomplete == earlier.is_incomplete
            && self.hidden == earlier.hidden
    }

    pub fn with_key<'a>(&'a self, key: &str) -> impl Iterator<Item = Definition<'a>> + Clone + use<'a> {
        let first = self.directory.may_have_key(key).map(|index| self.get(index)).find(|found| found.has_key(key));
        // The first one's own key outlives `key`.
        let own_key = first.map(|first| first.entry.key());
        let candidates = first.into_iter().flat_map(|first| self.directory.onwards_from(first.at.index));
        candidates.map(|index| self.get(index)).filter(move |found| found.identity.key.as_deref() == own_key)
    }

    pub fn with_id(&self, id: u32) -> impl Iterator<Item = Definition<'_>> + Clone {
        self.directory.with_id(id).map(|index| self.get(index))
    }

    /// Whether an earlier definition may have the key or the id of this one. It costs far less than looking either up.
    pub fn may_repeat_key_or_id(&self, index: u32) -> bool {
        self.directory.may_repeat_key_or_id(index)
    }

    /// The first [`MOST_NAMESAKES`] definitions with `key`. In a sound catalog that is all: one, or a substance's phases.
    pub fn first_with_key<'a>(&'a self, key: &str) -> impl Iterator<Item = Definition<'a>> + Clone + use<'a> {
        self.with_key(key).take(MOST_NAMESAKES)
    }

    /// The definition with `key`, in `phase` if one is asked for.
    #[inline]
    pub fn find(&self, key: &str, phase: Option<Phase>) -> Option<Definition<'_>> {
        let candidates = self.directory.may_have_key(key).map(|index| self.get(index));
        let mut namesakes = candidates.filter(|found| found.has_key(key)).take(MOST_NAMESAKES);
        namesakes.find(|found| phase.is_none() || found.identity.phase == phase)
    }

    /// The definition with `key`, in `phase` if it has that one.
    #[cfg(feature = "cli")]
    pub fn closest(&self, key: &str, phase: Option<Phase>) -> Option<Definition<'_>> {
        self.find(key, phase).or_else(|| self.find(key, None))
    }

    /// Whether `key` may exist although no readable definition has it.
    pub fn may_hide_key(&self, key: &str) -> bool {
        self.is_incomplete || self.hidden.may_hold_key(key)
    }

    pub fn uses_id(&self, id: u32) -> bool {
        self.directory.with_id(id).next().is_some() || self.hidden.holds_id(id)
    }

    /// Sorted, each once.
    #[cfg(feature = "cli")]
    pub fn keys(&self) -> &[Arc<str>] {
        self.directory.dictionary(&self.roster).words()
    }

    pub fn nearest_key(&self, key: &str) -> Option<&str> {
        self.directory.dictionary(&self.roster).nearest(key)
    }
}

fn has_same_identities(roster: &Roster, previous: &Roster) -> bool {
    roster.len() == previous.len()
        && roster.replacement_since(previous).is_like_for_like(|old, new| old.identity == new.identity)
}
