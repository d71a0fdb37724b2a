//! All the entries of one catalog, numbered in the order of its files.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::chunk::Chunk;
use super::definition::Definition;
use super::entry::Entry;
use super::file::CatalogFile;
use super::marks::Marks;
use crate::core::schema::identity::DefinitionRef;
use crate::core::schema::kind::Kind;

/// A chunk, and where it stands in its catalog.
#[derive(Debug)]
pub(crate) struct ListedChunk {
    pub chunk: Arc<Chunk>,
    /// The number of its file, and its offset there.
    file: u32,
    start: u32,
    /// The index of its first entry.
    first: u32,
}

impl ListedChunk {
    pub fn indices(&self) -> Range<u32> {
        self.first..self.first + self.chunk.entries.len() as u32
    }
}

#[derive(Debug)]
pub(crate) struct Roster {
    pub kind: Kind,
    /// In order of path.
    pub files: Vec<Arc<CatalogFile>>,
    pub chunks: Vec<ListedChunk>,
    /// For each entry, the number of its chunk.
    chunk_numbers: Vec<u32>,
}

/// The entries that only one of two versions of a catalog has, each in order.
pub(crate) struct Replacement<'a> {
    pub removed: Vec<Definition<'a>>,
    pub added: Vec<Definition<'a>>,
}

impl Replacement<'_> {
    /// Whether each entry has given way to one at the same index that `is_alike`.
    pub fn is_like_for_like(&self, is_alike: impl Fn(&Entry, &Entry) -> bool) -> bool {
        let mut pairs = self.removed.iter().zip(&self.added);
        self.removed.len() == self.added.len() && pairs.all(|(old, new)| old.at == new.at && is_alike(old, new))
    }
}

impl Roster {
    pub(super) fn new(kind: Kind, files: Vec<Arc<CatalogFile>>) -> Self {
        let mut chunks = Vec::new();
        let mut chunk_numbers = Vec::new();
        for (file_number, file) in (0..).zip(&files) {
            for placed in &file.entries.chunks {
                let first = chunk_numbers.len();
                chunk_numbers.resize(first + placed.chunk.entries.len(), chunks.len() as u32);
                let chunk = placed.chunk.clone();
                chunks.push(ListedChunk { chunk, file: file_number, start: placed.start, first: first as u32 });
            }
        }
        Self { kind, files, chunks, chunk_numbers }
    }

    pub fn len(&self) -> usize {
        self.chunk_numbers.len()
    }

    /// The definition at `index`, which must come from this very catalog.
    #[inline]
    pub fn get(&self, index: u32) -> Definition<'_> {
        let listed = &self.chunks[self.chunk_numbers[index as usize] as usize];
        let (span, entry) = &listed.chunk.entries[(index - listed.first) as usize];
        Definition {
            at: DefinitionRef { kind: self.kind, index },
            entry,
            file: &self.files[listed.file as usize],
            span: span.shifted(listed.start),
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Definition<'_>> + DoubleEndedIterator {
        (0..self.len() as u32).map(|index| self.get(index))
    }

    pub fn file(&self, path: &str) -> Option<&Arc<CatalogFile>> {
        let index = self.files.binary_search_by(|file| (*file.path).cmp(path)).ok()?;
        Some(&self.files[index])
    }

    #[cfg(feature = "authoring")]
    fn chunks_of_file(&self, path: &str) -> &[ListedChunk] {
        let path_of = |listed: &ListedChunk| &*self.files[listed.file as usize].path;
        let first = self.chunks.partition_point(|listed| path_of(listed) < path);
        let end = self.chunks.partition_point(|listed| path_of(listed) <= path);
        &self.chunks[first..end]
    }

    #[cfg(feature = "authoring")]
    pub fn in_file(&self, path: &str) -> impl Iterator<Item = Definition<'_>> {
        self.in_chunks(self.chunks_of_file(path).iter())
    }

    /// The last definition of a file that starts at `offset` or before it.
    #[cfg(feature = "cli")]
    pub fn last_from(&self, path: &str, offset: usize) -> Option<Definition<'_>> {
        let chunks = self.chunks_of_file(path);
        let listed = chunks[..chunks.partition_point(|listed| listed.start as usize <= offset)].last()?;
        listed.indices().map(|index| self.get(index)).rfind(|definition| definition.span.start() <= offset)
    }

    /// The definition of a file that follows `earlier`, or with none, its first.
    #[cfg(feature = "cli")]
    pub fn next_in_file(&self, path: &str, earlier: Option<Definition<'_>>) -> Option<Definition<'_>> {
        let chunks = self.chunks_of_file(path);
        let index = earlier.map_or(chunks.first()?.first, |earlier| earlier.at.index + 1);
        if index < chunks.last()?.indices().end { Some(self.get(index)) } else { None }
    }

    pub fn in_chunks<'a>(
        &'a self,
        chunks: impl Iterator<Item = &'a ListedChunk>,
    ) -> impl Iterator<Item = Definition<'a>> {
        chunks.flat_map(ListedChunk::indices).map(|index| self.get(index))
    }

    /// Whether an entry of the chunk may bear one of these marks.
    pub fn is_marked(&self, listed: &ListedChunk, marks: &Marks) -> bool {
        !marks.is_empty() && listed.chunk.marks(self.kind).has_any_of(marks)
    }

    pub fn replacement_since<'a>(&'a self, earlier: &'a Self) -> Replacement<'a> {
        let old = earlier.outside_the_chunks_of(self);
        let new = self.outside_the_chunks_of(earlier);
        Replacement { removed: without(&old, &new), added: without(&new, &old) }
    }

    fn outside_the_chunks_of(&self, other: &Self) -> Vec<Definition<'_>> {
        let shared: FxHashSet<_> = other.chunks.iter().map(|listed| Arc::as_ptr(&listed.chunk)).collect();
        self.in_chunks(self.chunks.iter().filter(|listed| !shared.contains(&Arc::as_ptr(&listed.chunk)))).collect()
    }
}

/// Those of `all` whose very entry is not among `others`.
fn without<'a>(all: &[Definition<'a>], others: &[Definition<'_>]) -> Vec<Definition<'a>> {
    let shared: FxHashSet<_> = others.iter().map(|other| std::ptr::from_ref(other.entry)).collect();
    all.iter().copied().filter(|definition| !shared.contains(&std::ptr::from_ref(definition.entry))).collect()
}
