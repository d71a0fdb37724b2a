//! Ranges of bytes in a text, and new text for them.

use std::ops::Range;

/// Chunks of this many bytes compare many times faster than single bytes.
const CHUNK_LENGTH: usize = 512;

/// A range of bytes in a text. Files are limited in size, so 32 bits hold any offset.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Stands for a part that a value does not have, such as a label.
    pub(super) const NONE: Self = Self { start: 0, end: 0 };

    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn empty(at: usize) -> Self {
        Self::new(at, at)
    }

    pub fn of_byte(at: usize) -> Self {
        Self::new(at, at + 1)
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn shifted(self, by: u32) -> Self {
        Self { start: self.start + by, end: self.end + by }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// Whether a cursor at `offset` is in it, or at either end.
    #[cfg(feature = "cli")]
    pub fn touches(self, offset: usize) -> bool {
        (self.start()..=self.end()).contains(&offset)
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }
}

/// New text for a span.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Splice {
    pub span: Span,
    pub text: String,
}

impl Splice {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(Span::empty(at), text)
    }

    #[cfg(feature = "authoring")]
    pub fn shifted(mut self, by: u32) -> Self {
        self.span = self.span.shifted(by);
        self
    }
}

/// How many bytes two texts share at their start, and how many more at their end. Both fall between characters.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct CommonEnds {
    pub prefix: usize,
    pub suffix: usize,
}

pub(crate) fn common_ends(old: &str, new: &str) -> CommonEnds {
    let prefix = old.floor_char_boundary(common_start_length(old.as_bytes(), new.as_bytes()));
    let suffix = common_end_length(&old.as_bytes()[prefix..], &new.as_bytes()[prefix..]);
    let suffix_start = old.ceil_char_boundary(old.len() - suffix);
    CommonEnds { prefix, suffix: old.len() - suffix_start }
}

fn common_start_length(old: &[u8], new: &[u8]) -> usize {
    let in_chunks = CHUNK_LENGTH * equal_run(old.chunks_exact(CHUNK_LENGTH), new.chunks_exact(CHUNK_LENGTH));
    in_chunks + equal_run(old[in_chunks..].iter(), new[in_chunks..].iter())
}

fn common_end_length(old: &[u8], new: &[u8]) -> usize {
    let in_chunks = CHUNK_LENGTH * equal_run(old.rchunks_exact(CHUNK_LENGTH), new.rchunks_exact(CHUNK_LENGTH));
    in_chunks + equal_run(old.iter().rev().skip(in_chunks), new.iter().rev().skip(in_chunks))
}

/// How many items are equal before the first that differ.
fn equal_run<T: PartialEq>(old: impl Iterator<Item = T>, new: impl Iterator<Item = T>) -> usize {
    old.zip(new).take_while(|(old, new)| old == new).count()
}
