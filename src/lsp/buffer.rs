//! The text of a file that is open in the editor.

use std::sync::Arc;

use lsp_types::{Range, TextDocumentContentChangeEvent as ContentChange, TextDocumentItem, Uri};

use crate::core::edit::splicing::spliced;
use crate::core::index::sources::{Content, MAX_FILE_MEBIBYTES};
use crate::core::index::unreadable::Unreadable;
use crate::core::text::document::{BYTE_ORDER_MARK, Document, Encoding};
use crate::core::text::lines::{ColumnUnit, LineColumn};
use crate::core::text::span::{Span, Splice};

/// White space that is as long as the byte order mark in every unit. Some editors send the mark as a part of the text,
/// and count it in their columns.
const IN_PLACE_OF_MARK: &str = "\u{2028}";

#[derive(Debug)]
pub(super) struct Buffer {
    pub uri: Uri,
    pub version: i32,
    pub document: Arc<Document>,
}

impl Buffer {
    pub fn new(item: TextDocumentItem) -> Self {
        Self { uri: item.uri, version: item.version, document: whole_document(item.text) }
    }

    /// What stands in for the file.
    pub fn content(&self) -> Content {
        if self.document.text().len() as u64 > MAX_FILE_MEBIBYTES * 1024 * 1024 {
            return Err(Unreadable::TooLarge(MAX_FILE_MEBIBYTES));
        }
        Ok(self.document.clone())
    }

    /// Each change speaks of the text that the one before it has left.
    pub fn apply(&mut self, changes: Vec<ContentChange>, unit: ColumnUnit) {
        // A rename comes as many changes from the end of the file to its start. They move nothing that a later one
        // speaks of, so the text is copied once for all of them.
        let mut backwards: Vec<Splice> = Vec::new();
        for change in changes {
            match change {
                ContentChange::TextDocumentContentChangeWholeDocument(whole) => {
                    backwards.clear();
                    self.document = whole_document(whole.text);
                }
                ContentChange::TextDocumentContentChangePartial(part) => {
                    let end = span_in(&self.document, part.range, unit).end;
                    if backwards.last().is_some_and(|earliest| end >= earliest.span.start) {
                        self.splice(&std::mem::take(&mut backwards));
                    }
                    backwards.push(Splice::new(span_in(&self.document, part.range, unit), part.text));
                }
            }
        }
        self.splice(&backwards);
    }

    fn splice(&mut self, splices: &[Splice]) {
        if !splices.is_empty()
            && let Some(spliced) = spliced(self.document.text(), splices)
        {
            self.document = Arc::new(self.document.revised(spliced.text, spliced.changed));
        }
    }
}

fn whole_document(mut text: String) -> Arc<Document> {
    if text.starts_with(BYTE_ORDER_MARK) {
        text.replace_range(..BYTE_ORDER_MARK.len(), IN_PLACE_OF_MARK);
    }
    Arc::new(Document::new(text, Encoding::Utf8))
}

pub(super) fn offset_in(document: &Document, position: lsp_types::Position, unit: ColumnUnit) -> usize {
    document.offset(LineColumn { line: position.line, column: position.character }, unit)
}

/// The two ends of `range` may come in either order.
pub(super) fn span_in(document: &Document, range: Range, unit: ColumnUnit) -> Span {
    let start = offset_in(document, range.start, unit);
    let end = offset_in(document, range.end, unit);
    Span::new(start.min(end), start.max(end))
}
