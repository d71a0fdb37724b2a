//! Finds the entries of an earlier reading that lie before or after all that changed in a file.

use std::sync::Arc;

use super::chunk::{Entries, PlacedChunk};
use super::entry::Entry;
use crate::core::text::span::{CommonEnds, Span};

/// What a reading has found amiss between a file's entries.
#[derive(Debug)]
pub(crate) enum Gaps {
    /// The offset of each fault, in order.
    FaultyAt(Vec<u32>),
    /// There are too many faults to keep, or conflict markers, which the scanner is not shown.
    Unknown,
}

impl Gaps {
    fn are_sound_in(&self, part: Span) -> bool {
        let Self::FaultyAt(offsets) = self else { return false };
        let first_inside = offsets.partition_point(|&offset| offset < part.start);
        offsets.get(first_inside).is_none_or(|&offset| offset > part.end)
    }
}

pub(super) struct Reuse<'a> {
    entries: &'a Entries,
    gaps: &'a Gaps,
    /// The length of the start that both texts share.
    prefix: usize,
    /// Where the end that both texts share starts in each.
    old_suffix_start: usize,
    new_suffix_start: usize,
}

/// A chunk that can be taken over whole.
pub(super) struct KnownChunk {
    /// With its place in the new text.
    pub placed: PlacedChunk,
    /// Where the entry after it starts there.
    pub next_entry: usize,
}

impl<'a> Reuse<'a> {
    pub fn new(entries: &'a Entries, gaps: &'a Gaps, old_text: &str, new_text: &str, ends: CommonEnds) -> Self {
        Self {
            entries,
            gaps,
            prefix: ends.prefix,
            old_suffix_start: old_text.len() - ends.suffix,
            new_suffix_start: new_text.len() - ends.suffix,
        }
    }

    /// If so, the old text has no conflict marker.
    pub fn knows_its_gaps(&self) -> bool {
        matches!(self.gaps, Gaps::FaultyAt(_))
    }

    /// The part of the new text that the old one may not have.
    pub fn changed(&self) -> Span {
        Span::new(self.prefix, self.new_suffix_start)
    }

    fn old_offset(&self, new_offset: usize) -> Option<usize> {
        if new_offset >= self.new_suffix_start {
            return Some(new_offset - self.new_suffix_start + self.old_suffix_start);
        }
        if new_offset < self.prefix { Some(new_offset) } else { None }
    }

    /// Whether the new text has the same bytes from `new_start` on as the old one has in `old`.
    fn is_unchanged(&self, old: Span, new_start: usize) -> bool {
        new_start >= self.new_suffix_start || old.end() <= self.prefix
    }

    /// The unchanged entry that begins at `start` in the new text, and its length.
    pub fn entry_at(&self, start: usize) -> Option<(usize, &'a Arc<Entry>)> {
        let old_start = self.old_offset(start)?;
        let (span, entry) = self.entries.last_from(old_start)?;
        let is_known = span.start() == old_start && self.is_unchanged(span, start) && entry.is_reusable;
        if is_known { Some((span.range().len(), entry)) } else { None }
    }

    /// The unchanged chunk that begins at `start` in the new text. How its last entry reads depends on what follows,
    /// so the entry after it must be unchanged too.
    pub fn chunk_at(&self, start: usize) -> Option<KnownChunk> {
        let old_start = self.old_offset(start)?;
        let number = self.entries.chunks.binary_search_by_key(&old_start, |placed| placed.start as usize).ok()?;
        let chunk = &self.entries.chunks[number].chunk;
        let (next_span, next_entry) = self.entries.chunks.get(number + 1)?.entry(0);
        let is_known = self.is_unchanged(Span::new(old_start, next_span.end()), start)
            && self.gaps.are_sound_in(Span::new(old_start, next_span.start()))
            && chunk.is_reusable
            && next_entry.is_reusable;
        if !is_known {
            return None;
        }
        Some(KnownChunk {
            placed: PlacedChunk { start: start as u32, chunk: chunk.clone() },
            next_entry: start + (next_span.start() - old_start),
        })
    }
}
