//! One catalog file, as a list of entries.

use std::sync::Arc;

use super::chunk::Entries;
use super::collector::{Collected, Collector, MAX_ISSUES, Reading};
use super::entry::salvage_identity;
use super::file_rules::check_content;
use super::reuse::{Gaps, Reuse};
use super::sources::Content;
use crate::core::schema::diagnostic::{Diagnostic, Diagnostics};
use crate::core::schema::identity::Identity;
use crate::core::schema::options::OptionStyle;
use crate::core::schema::types::Schema;
use crate::core::schema::value_rules::OVER_LIMIT;
use crate::core::text::conflict::{find_conflicts, first_sides, has_opening_marker};
use crate::core::text::document::Document;
use crate::core::text::scanner::scan;
use crate::core::text::scanner::sink::Outline;
use crate::core::text::span::Span;

#[derive(Debug)]
#[cfg_attr(not(feature = "authoring"), expect(dead_code, reason = "only edits need the layout of a file"))]
pub(crate) struct CatalogFile {
    pub path: Arc<str>,
    pub content: Content,
    /// Empty when the file cannot be read.
    pub document: Arc<Document>,
    pub schema: Arc<Schema>,
    pub entries: Entries,
    pub gaps: Gaps,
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

impl CatalogFile {
    /// Reads `content`, and takes from `previous` each entry whose text is unchanged.
    pub(super) fn read(reading: Reading<'_>, path: &Arc<str>, content: &Content, previous: Option<&Self>) -> Self {
        let mut diagnostics = Diagnostics::default();
        let document = check_content(content, &mut diagnostics);
        let text = document.text();
        let mut reuse = previous.map(|previous| previous.reuse_for(&document));

        let may_have_new_markers = match &reuse {
            Some(reuse) if reuse.knows_its_gaps() => reuse.changed(),
            _ => Span::new(0, text.len()),
        };
        let has_markers = has_opening_marker(text, may_have_new_markers);
        let conflicts = if has_markers { find_conflicts(text) } else { Vec::new() };

        if !conflicts.is_empty() {
            // The scanner is shown another text than the one that was compared.
            reuse = None;
        }
        let mut collector = Collector::new(reading, reuse, &conflicts);
        let outline = if conflicts.is_empty() {
            scan(text, &mut collector)
        } else {
            scan(&first_sides(text, &conflicts), &mut collector)
        };
        let Collected { entries, mut options, cut_short_at } = collector.finish(text);
        options.extensions = outline.extensions;
        let gaps = if has_markers { Gaps::Unknown } else { gaps_in(&outline) };

        if let Some(offset) = cut_short_at {
            let message =
                format!("this file has over {MAX_ISSUES} issues, which is the limit, and was read no further");
            diagnostics.add_at(&OVER_LIMIT, Span::empty(offset), message);
        }
        for error in outline.errors {
            diagnostics.add_syntax_error(error);
        }
        let mut mentions = Vec::new();
        for conflict in conflicts {
            diagnostics.add_syntax_error(conflict.to_error(text));
            mentions.extend(conflict.theirs.of(text).lines().map(|line| salvage_identity(reading.kind, line)));
        }
        Self {
            path: path.clone(),
            content: content.clone(),
            document,
            schema: reading.schema.clone(),
            entries,
            gaps,
            diagnostics: diagnostics.into_shared().collect(),
            mentions,
            is_incomplete: cut_short_at.is_some() || outline.is_unread || content.is_err(),
            list_start: outline.list_start,
            list_end: outline.list_end,
            is_blank: outline.is_blank && content.is_ok(),
            options,
        }
    }

    fn reuse_for(&self, later: &Document) -> Reuse<'_> {
        let ends = later.follow(&self.document);
        Reuse::new(&self.entries, &self.gaps, self.document.text(), later.text(), ends)
    }
}

fn gaps_in(outline: &Outline) -> Gaps {
    if outline.has_more_errors {
        return Gaps::Unknown;
    }
    let mut offsets: Vec<_> = outline.errors.iter().map(|error| error.span.start).collect();
    offsets.sort_unstable();
    Gaps::FaultyAt(offsets)
}
