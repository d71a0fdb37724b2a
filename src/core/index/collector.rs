//! Takes each entry of a file from the scanner, and decodes it unless an earlier reading has it.

use std::sync::Arc;

use super::chunk::{Entries, EntriesBuilder};
use super::entry::Entry;
use super::progress::Progress;
use super::reuse::{KnownChunk, Reuse};
use crate::core::schema::common::KEY;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::kind::Kind;
use crate::core::schema::options::OptionStyle;
use crate::core::schema::types::Schema;
use crate::core::text::conflict::MarkedConflict;
use crate::core::text::scanner::sink::EntrySink;
use crate::core::text::span::Span;
use crate::core::text::syntax_error::SyntaxError;
use crate::core::text::tree::Node;

/// A file is read no further after this many issues, which bounds the memory that any file can take.
pub(crate) const MAX_ISSUES: usize = 200_000;
/// Threads share the progress, so each tells it only this often.
const BYTES_PER_REPORT: usize = 16 * 1024;

/// What the files of one catalog are read with.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub kind: Kind,
    pub schema: &'a Arc<Schema>,
    pub progress: &'a Progress,
}

pub(super) struct Collector<'a> {
    reading: Reading<'a>,
    reuse: Option<Reuse<'a>>,
    conflicts: &'a [MarkedConflict],
    entries: EntriesBuilder,
    options: OptionStyle,
    issue_count: usize,
    /// Where the latest entry ends.
    end: usize,
    /// The bytes that the progress has been told of.
    reported: usize,
}

pub(super) struct Collected {
    pub entries: Entries,
    pub options: OptionStyle,
    /// Where the reading stopped, if it met the limit on issues.
    pub cut_short_at: Option<usize>,
}

impl<'a> Collector<'a> {
    pub fn new(reading: Reading<'a>, reuse: Option<Reuse<'a>>, conflicts: &'a [MarkedConflict]) -> Self {
        Self {
            reading,
            reuse,
            conflicts,
            entries: EntriesBuilder::default(),
            options: OptionStyle::new(reading.schema),
            issue_count: 0,
            end: 0,
            reported: 0,
        }
    }

    pub fn finish(mut self, text: &str) -> Collected {
        self.report_progress_to(text.len());
        let cut_short_at = if self.is_full() { Some(self.end) } else { None };
        let entries = self.entries.finish();
        for placed in &entries.chunks {
            self.options.add(&placed.chunk.option_forms);
        }
        Collected { entries, options: self.options, cut_short_at }
    }

    fn push(&mut self, span: Span, mut entry: Arc<Entry>) {
        // An entry that a merge conflict touches may mean either side, so only its identity is kept.
        if self.is_in_conflict(span) {
            entry = Arc::new(Entry::known_only_as(entry.identity.clone()));
        }
        self.issue_count += entry.diagnostics.len();
        self.entries.push(span, entry);
        self.end = span.end();
        if self.end >= self.reported + BYTES_PER_REPORT {
            self.report_progress_to(self.end);
        }
    }

    fn is_in_conflict(&self, span: Span) -> bool {
        let passed = self.conflicts.partition_point(|conflict| conflict.whole.end <= span.start);
        self.conflicts.get(passed).is_some_and(|conflict| conflict.whole.overlaps(span))
    }

    fn report_progress_to(&mut self, offset: usize) {
        self.reading.progress.add(offset - self.reported);
        self.reported = offset;
    }
}

impl EntrySink for Collector<'_> {
    fn entry_name(&self) -> &str {
        &self.reading.schema.name
    }

    fn is_entry_field(&self, name: &str) -> bool {
        let schema = &self.reading.schema;
        schema.position(name).is_some() && !schema.has_steps_with(name)
    }

    fn naming_field(&self) -> &str {
        KEY
    }

    fn keep_known_chunk(&mut self, start: usize) -> Option<usize> {
        let KnownChunk { placed, next_entry } = self.reuse.as_ref()?.chunk_at(start)?;
        let issue_count = self.issue_count + placed.chunk.issue_count;
        if issue_count > MAX_ISSUES || !self.entries.takes_a_chunk() {
            return None;
        }
        self.issue_count = issue_count;
        self.entries.push_chunk(placed);
        Some(next_entry)
    }

    fn known_length(&mut self, start: usize) -> Option<usize> {
        let (length, _) = self.reuse.as_ref()?.entry_at(start)?;
        Some(length)
    }

    fn keep_known(&mut self, span: Span) {
        if let Some((_, entry)) = self.reuse.as_ref().and_then(|reuse| reuse.entry_at(span.start())) {
            self.push(span, entry.clone());
        }
    }

    fn parsed(&mut self, span: Span, root: Node<'_>, slips: Vec<SyntaxError>) {
        let entry = Entry::decode(self.reading.kind, self.reading.schema, &self.options, root, slips);
        self.push(span, Arc::new(entry));
    }

    fn broken(&mut self, span: Span, text: &str, error: SyntaxError) {
        let mut diagnostics = Diagnostics::default();
        diagnostics.add_syntax_error(error);
        self.push(span, Arc::new(Entry::broken(self.reading.kind, text, diagnostics)));
    }

    fn is_full(&self) -> bool {
        self.issue_count > MAX_ISSUES
    }
}
