//! A file's entries, in chunks of a few dozen. A new reading shares each chunk that an edit has left alone, so both
//! passes spend their time only on the chunks that differ.

use std::sync::{Arc, OnceLock};

use super::entry::Entry;
use super::marks::{KeyHash, Marks};
use crate::core::schema::kind::Kind;
use crate::core::schema::options::OptionForms;
use crate::core::text::span::Span;

/// The most entries in a chunk. Tests have small ones, so that their small files have several.
const LARGEST_CHUNK: usize = if cfg!(test) { 4 } else { 64 };
/// Only a file's last chunk has fewer, so that many edits do not grind the file into ever smaller ones.
const SMALLEST_CHUNK: usize = LARGEST_CHUNK / 2;

#[derive(Debug)]
pub(crate) struct Chunk {
    /// Their spans count from the start of the first. There is at least one.
    pub entries: Box<[(Span, Arc<Entry>)]>,
    /// One for each entry. They are taken while the keys are still in the processor's cache.
    pub(super) key_hashes: Box<[Option<KeyHash>]>,
    /// The issues that its entries have by themselves.
    pub issue_count: usize,
    pub option_forms: OptionForms,
    /// Whether every entry is reusable, and so none is broken.
    pub is_reusable: bool,
    marks: OnceLock<Marks>,
}

impl Chunk {
    pub fn marks(&self, kind: Kind) -> &Marks {
        self.marks.get_or_init(|| Marks::borne_by(kind, self.entries.iter().map(|(_, entry)| &**entry)))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct PlacedChunk {
    /// The offset of its first entry in the file.
    pub start: u32,
    pub chunk: Arc<Chunk>,
}

impl PlacedChunk {
    /// `entries` have their spans in the file.
    fn new(mut entries: Box<[(Span, Arc<Entry>)]>) -> Self {
        let start = entries[0].0.start;
        let mut issue_count = 0;
        let mut option_forms = OptionForms::default();
        let mut is_reusable = true;
        for (span, entry) in &mut entries {
            *span = Span { start: span.start - start, end: span.end - start };
            issue_count += entry.diagnostics.len();
            option_forms.add(&entry.option_forms);
            is_reusable &= entry.is_reusable;
        }
        let key_hashes = entries.iter().map(|(_, entry)| entry.identity.key.as_deref().map(KeyHash::of)).collect();
        let chunk = Chunk { entries, key_hashes, issue_count, option_forms, is_reusable, marks: OnceLock::new() };
        Self { start, chunk: Arc::new(chunk) }
    }

    /// One of its entries, with the span that it has in the file.
    pub fn entry(&self, number: usize) -> (Span, &Arc<Entry>) {
        let (span, entry) = &self.chunk.entries[number];
        (span.shifted(self.start), entry)
    }
}

/// The entries of one file, in order.
#[derive(Debug, Default)]
pub(crate) struct Entries {
    pub chunks: Vec<PlacedChunk>,
}

impl Entries {
    #[cfg(feature = "authoring")]
    pub fn spans(&self) -> impl DoubleEndedIterator<Item = Span> {
        self.chunks.iter().flat_map(|placed| placed.chunk.entries.iter().map(|(span, _)| span.shifted(placed.start)))
    }

    /// The last entry that starts at `offset` or before it.
    pub fn last_from(&self, offset: usize) -> Option<(Span, &Arc<Entry>)> {
        let chunk_count = self.chunks.partition_point(|placed| placed.start as usize <= offset);
        let placed = self.chunks[..chunk_count].last()?;
        let in_chunk = offset - placed.start as usize;
        let entry_count = placed.chunk.entries.partition_point(|(span, _)| span.start() <= in_chunk);
        Some(placed.entry(entry_count - 1))
    }
}

/// Makes [`Entries`] from single entries and whole chunks, as they come.
#[derive(Default)]
pub(super) struct EntriesBuilder {
    chunks: Vec<PlacedChunk>,
    loose: Vec<(Span, Arc<Entry>)>,
}

impl EntriesBuilder {
    pub fn push(&mut self, span: Span, entry: Arc<Entry>) {
        self.loose.push((span, entry));
        // What is left over is then enough for a chunk of its own.
        if self.loose.len() == LARGEST_CHUNK + SMALLEST_CHUNK {
            self.seal(LARGEST_CHUNK);
        }
    }

    /// Whether a chunk may come next. If not, its entries must come singly, to fill up the one before it.
    pub fn takes_a_chunk(&self) -> bool {
        self.loose.is_empty() || self.loose.len() >= SMALLEST_CHUNK
    }

    pub fn push_chunk(&mut self, placed: PlacedChunk) {
        self.seal_all();
        self.chunks.push(placed);
    }

    pub fn finish(mut self) -> Entries {
        self.seal_all();
        Entries { chunks: self.chunks }
    }

    fn seal_all(&mut self) {
        if self.loose.len() > LARGEST_CHUNK {
            self.seal(self.loose.len() / 2);
        }
        if !self.loose.is_empty() {
            self.seal(self.loose.len());
        }
    }

    fn seal(&mut self, count: usize) {
        self.chunks.push(PlacedChunk::new(self.loose.drain(..count).collect()));
    }
}
