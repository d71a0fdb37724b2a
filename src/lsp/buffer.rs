//! The text of a file that is open in the editor.

use std::sync::Arc;

use lsp_types::{Position, Range, TextDocumentContentChangeEvent as ContentChange, TextDocumentItem, Uri};

use crate::core::index::sources::{Content, MAX_FILE_MEBIBYTES};
use crate::core::index::unreadable::Unreadable;
use crate::core::text::document::{BYTE_ORDER_MARK, Document, Encoding};
use crate::core::text::line_edits::{LineEdit, with_line_edits};
use crate::core::text::lines::{ColumnUnit, LineColumn};
use crate::core::workspace::bytes::MAX_FILE_BYTES;

/// White space that is as long as the byte order mark in every unit. Some editors send the mark as a part of the text,
/// and count it in their columns.
const IN_PLACE_OF_MARK: &str = "\u{2028}";

#[derive(Debug)]
pub(super) struct Buffer {
    pub uri: Uri,
    pub version: i32,
    pub document: Arc<Document>,
    /// Then the editor's text may be another, and an edit would land in the wrong place.
    pub may_have_missed_a_change: bool,
    /// Whether it had no edits of its own when its file changed on disk, and has not been loaded again since.
    pub is_outdated: bool,
}

impl Buffer {
    pub fn new(item: TextDocumentItem) -> Self {
        Self {
            uri: item.uri,
            version: item.version,
            document: whole_document(item.text),
            may_have_missed_a_change: false,
            is_outdated: false,
        }
    }

    /// What stands in for the file.
    pub fn content(&self) -> Content {
        if self.document.text().len() as u64 > MAX_FILE_BYTES {
            return Err(Unreadable::TooLarge(MAX_FILE_MEBIBYTES));
        }
        Ok(self.document.clone())
    }

    /// Takes note that its file has gone from `old` to `new` on disk. Either is `None` where there is no text.
    pub fn follow_disk(&mut self, old: Option<&Arc<Document>>, new: Option<&Arc<Document>>) {
        if old != new {
            self.is_outdated = (self.is_outdated || self.has_the_text_of(old)) && !self.has_the_text_of(new);
        }
    }

    /// An editor may add a last line end that the file lacks.
    fn has_the_text_of(&self, stored: Option<&Arc<Document>>) -> bool {
        stored.is_some_and(|stored| stored.text().trim() == self.document.text().trim())
    }

    pub fn apply(&mut self, changes: Vec<ContentChange>, unit: ColumnUnit) {
        self.is_outdated = false;
        let mut edits = Vec::new();
        for change in changes {
            match change {
                ContentChange::TextDocumentContentChangeWholeDocument(whole) => {
                    edits.clear();
                    self.document = whole_document(whole.text);
                    self.may_have_missed_a_change = false;
                }
                ContentChange::TextDocumentContentChangePartial(part) => {
                    let [start, end] = ends_of(part.range);
                    edits.push(LineEdit { start, end, text: part.text });
                }
            }
        }
        self.document = with_line_edits(&self.document, &edits, unit);
    }
}

fn whole_document(mut text: String) -> Arc<Document> {
    if text.starts_with(BYTE_ORDER_MARK) {
        text.replace_range(..BYTE_ORDER_MARK.len(), IN_PLACE_OF_MARK);
    }
    Arc::new(Document::new(text, Encoding::Utf8))
}

pub(super) fn place_of(position: Position) -> LineColumn {
    LineColumn { line: position.line, column: position.character }
}

/// In order, whichever way round they came.
pub(super) fn ends_of(range: Range) -> [LineColumn; 2] {
    let mut ends = [range.start, range.end].map(place_of);
    ends.sort();
    ends
}
