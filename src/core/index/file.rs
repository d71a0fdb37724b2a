//! One catalog file, as a list of entries.

use std::sync::Arc;

use super::entry::{Entry, salvage_identity};
use super::file_rules::check_content;
use super::progress::Progress;
use super::reuse::Reuse;
use super::sources::Content;
use crate::core::schema::common::KEY;
use crate::core::schema::diagnostic::{Diagnostic, Diagnostics};
use crate::core::schema::identity::Identity;
use crate::core::schema::kind::Kind;
use crate::core::schema::options::OptionStyle;
use crate::core::schema::types::Schema;
use crate::core::schema::value_rules::OVER_LIMIT;
use crate::core::text::conflict::{find_conflicts, first_sides};
use crate::core::text::document::Document;
use crate::core::text::scanner::scan;
use crate::core::text::scanner::sink::EntrySink;
use crate::core::text::span::Span;
use crate::core::text::syntax_error::SyntaxError;
use crate::core::text::tree::Node;

/// A file is read no further after this many issues, which bounds the memory that any file can take.
pub(crate) const MAX_ISSUES: usize = 200_000;
/// Threads share the progress, so each tells it only this often.
const ENTRIES_PER_REPORT: usize = 64;

#[derive(Debug)]
#[cfg_attr(not(feature = "authoring"), expect(dead_code, reason = "only edits need the layout of a file"))]
pub(crate) struct CatalogFile {
    pub path: Arc<str>,
    pub content: Content,
    /// Empty when the file cannot be read.
    pub document: Arc<Document>,
    pub schema: Arc<Schema>,
    pub entries: Vec<(Span, Arc<Entry>)>,
    /// Faults of the file as a whole, with spans from its start.
    pub diagnostics: Vec<Arc<Diagnostic>>,
    /// Definitions on the far side of a merge conflict. They count as existing.
    pub mentions: Vec<Identity>,
    /// Whether some of the file went unread, so that it may define anything.
    pub is_incomplete: bool,
    /// The offsets of the brackets around the definitions.
    pub list_start: Option<usize>,
    pub list_end: Option<usize>,
    /// Whether it holds nothing but comments and attributes.
    pub is_blank: bool,
    pub options: OptionStyle,
}

/// Reads the files of one catalog.
#[derive(Clone, Copy)]
pub(super) struct FileReader<'a> {
    pub kind: Kind,
    pub schema: &'a Arc<Schema>,
    pub progress: &'a Progress,
}

impl FileReader<'_> {
    /// Reads `content`, and takes from `previous` each entry whose text is unchanged.
    pub fn read(self, path: &Arc<str>, content: &Content, previous: Option<&CatalogFile>) -> CatalogFile {
        let mut diagnostics = Diagnostics::default();
        let document = check_content(content, &mut diagnostics);
        let text = document.text();
        let conflicts = find_conflicts(text);

        let mut collector = Collector::new(self);
        let outline = if conflicts.is_empty() {
            if let Some(previous) = previous {
                collector.reuse_from(previous, text);
            }
            scan(text, &mut collector)
        } else {
            scan(&first_sides(text, &conflicts), &mut collector)
        };
        collector.report_progress_to(text.len());

        let is_cut_short = collector.is_full();
        let Collector { mut entries, mut options, .. } = collector;
        options.extensions = outline.extensions;
        if is_cut_short && let Some((last, _)) = entries.last() {
            let message =
                format!("this file has over {MAX_ISSUES} issues, which is the limit, and was read no further");
            diagnostics.add_at(&OVER_LIMIT, Span::empty(last.end()), message);
        }
        for error in outline.errors {
            diagnostics.add_syntax_error(error);
        }
        let mut mentions = Vec::new();
        for conflict in conflicts {
            diagnostics.add_syntax_error(conflict.to_error(text));
            mentions.extend(conflict.theirs.of(text).lines().map(|line| salvage_identity(self.kind, line)));
            break_entries_in(conflict.whole, &mut entries);
        }
        CatalogFile {
            path: path.clone(),
            content: content.clone(),
            document,
            schema: self.schema.clone(),
            entries,
            diagnostics: diagnostics.into_shared().collect(),
            mentions,
            is_incomplete: is_cut_short || outline.is_unread || content.is_err(),
            list_start: outline.list_start,
            list_end: outline.list_end,
            is_blank: outline.is_blank && content.is_ok(),
            options,
        }
    }
}

/// An entry that a merge conflict touches may mean either side, so only its identity is kept.
fn break_entries_in(conflict: Span, entries: &mut [(Span, Arc<Entry>)]) {
    let first = entries.partition_point(|(span, _)| span.end <= conflict.start);
    for (_, entry) in entries[first..].iter_mut().take_while(|(span, _)| span.overlaps(conflict)) {
        *entry = Arc::new(Entry::known_only_as(entry.identity.clone()));
    }
}

/// Takes each entry from the scanner.
struct Collector<'a> {
    reader: FileReader<'a>,
    entries: Vec<(Span, Arc<Entry>)>,
    options: OptionStyle,
    issue_count: usize,
    reuse: Option<Reuse<'a>>,
    /// The bytes that the progress has been told of.
    reported: usize,
}

impl<'a> Collector<'a> {
    fn new(reader: FileReader<'a>) -> Self {
        let options = OptionStyle::new(reader.schema);
        Self { reader, entries: Vec::new(), options, issue_count: 0, reuse: None, reported: 0 }
    }

    fn reuse_from(&mut self, previous: &'a CatalogFile, text: &str) {
        self.entries.reserve_exact(previous.entries.len() + 1);
        self.reuse = Some(Reuse::new(&previous.entries, previous.document.text(), text));
    }

    fn push(&mut self, span: Span, entry: Arc<Entry>) {
        self.issue_count += entry.diagnostics.len();
        self.options.add(&entry.option_forms);
        self.entries.push((span, entry));
        if self.entries.len().is_multiple_of(ENTRIES_PER_REPORT) {
            self.report_progress_to(span.end());
        }
    }

    fn report_progress_to(&mut self, offset: usize) {
        self.reader.progress.add(offset - self.reported);
        self.reported = offset;
    }
}

impl EntrySink for Collector<'_> {
    fn entry_name(&self) -> &str {
        &self.reader.schema.name
    }

    fn is_entry_field(&self, name: &str) -> bool {
        let schema = &self.reader.schema;
        schema.position(name).is_some() && !schema.has_steps_with(name)
    }

    fn naming_field(&self) -> &str {
        KEY
    }

    fn known_length(&mut self, start: usize) -> Option<usize> {
        self.reuse.as_mut()?.seek(start)
    }

    fn keep_known(&mut self, span: Span) {
        if let Some(entry) = self.reuse.as_ref().and_then(Reuse::found) {
            self.push(span, entry);
        }
    }

    fn parsed(&mut self, span: Span, root: Node<'_>, slips: Vec<SyntaxError>) {
        let entry = Entry::decode(self.reader.kind, self.reader.schema, &self.options, root, slips);
        self.push(span, Arc::new(entry));
    }

    fn broken(&mut self, span: Span, text: &str, error: SyntaxError) {
        let mut diagnostics = Diagnostics::default();
        diagnostics.add_syntax_error(error);
        self.push(span, Arc::new(Entry::broken(self.reader.kind, text, diagnostics)));
    }

    fn is_full(&self) -> bool {
        self.issue_count > MAX_ISSUES
    }
}
