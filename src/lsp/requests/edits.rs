//! A change as an edit for the editor to make. The server itself never writes a file.

use std::collections::HashMap;
use std::sync::Arc;

use lsp_types::{
    CreateFile, DocumentChange, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextDocumentIdentifier,
    TextEdit, WorkspaceEdit,
};

use crate::core::edit::change::{Change, FileChange};
use crate::core::text::document::Document;
use crate::core::text::span::{Span, Splice};
use crate::lsp::error::RequestError;
use crate::lsp::view::FolderView;

pub(super) fn workspace_edit(view: FolderView<'_>, change: &Change) -> Result<WorkspaceEdit, RequestError> {
    let mut by_uri = HashMap::new();
    let mut with_versions = Vec::new();
    for (path, file_change) in &change.files {
        let document = view.snapshot().sources.document(path);
        check_that_the_editor_can(view, path, document, file_change)?;
        let uri = view.folder.uri_of(path);
        let edits = text_edits(view, path, document.map_or("", |document| document.text()), &file_change.splices);
        if !view.client.takes_versioned_edits {
            by_uri.insert(uri, edits);
            continue;
        }
        if document.is_none() {
            with_versions.push(DocumentChange::from(CreateFile {
                uri: uri.clone(),
                options: None,
                annotation_id: None,
            }));
        }
        let text_document = OptionalVersionedTextDocumentIdentifier {
            version: view.folder.buffer(path).map(|buffer| buffer.version),
            text_document_identifier: TextDocumentIdentifier { uri },
        };
        with_versions
            .push(TextDocumentEdit { text_document, edits: edits.into_iter().map(Into::into).collect() }.into());
    }
    if view.client.takes_versioned_edits {
        Ok(WorkspaceEdit { document_changes: Some(with_versions), ..WorkspaceEdit::default() })
    } else {
        Ok(WorkspaceEdit { changes: Some(by_uri), ..WorkspaceEdit::default() })
    }
}

fn check_that_the_editor_can(
    view: FolderView<'_>,
    path: &Arc<str>,
    document: Option<&Arc<Document>>,
    change: &FileChange,
) -> Result<(), RequestError> {
    // An editor that opens such a file as UTF-8 loses its accented letters at the next save.
    if view.folder.buffer(path).is_none() && view.folder.is_stored_badly(path) {
        return Err(RequestError::NotUnicode(path.clone()));
    }
    let is_possible = match document {
        Some(document) => change.encoding.is_none_or(|encoding| encoding == document.encoding()) && !change.removes,
        None => view.client.creates_files,
    };
    if is_possible { Ok(()) } else { Err(RequestError::BeyondTheEditor(path.clone())) }
}

fn text_edits(view: FolderView<'_>, path: &str, text: &str, splices: &[Splice]) -> Vec<TextEdit> {
    let edit = |splice: Splice| TextEdit { range: view.range(path, splice.span), new_text: splice.text };
    in_whole_words(text, splices).into_iter().map(edit).collect()
}

/// The same splices in order, but with no end inside a word or between the two characters of a line end. An editor's
/// preview then shows `glas` becoming `glass`, and not a lone `s`.
fn in_whole_words(text: &str, splices: &[Splice]) -> Vec<Splice> {
    let mut ordered: Vec<_> = splices.iter().collect();
    ordered.sort_by_key(|splice| splice.span);
    let mut widened: Vec<Splice> = Vec::new();
    for (number, splice) in ordered.iter().enumerate() {
        let free_from = widened.last().map_or(0, |earlier| earlier.span.end());
        let free_until = ordered.get(number + 1).map_or(text.len(), |later| later.span.start());
        let before = &text[free_from.min(splice.span.start())..splice.span.start()];
        let after = &text[splice.span.end()..free_until.max(splice.span.end())];

        let mut head = &before[before.trim_end_matches(is_in_word).len()..];
        if before.ends_with('\r') {
            head = "\r";
        }
        let mut tail = &after[..after.len() - after.trim_start_matches(is_in_word).len()];
        if text[..splice.span.end()].ends_with('\r') && after.starts_with('\n') {
            tail = "\n";
        }
        let span = Span::new(splice.span.start() - head.len(), splice.span.end() + tail.len());
        widened.push(Splice::new(span, [head, &splice.text, tail].concat()));
    }
    widened
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::edit::splicing::spliced;

    #[test]
    fn splices_grow_to_whole_words_and_never_into_each_other() {
        let text = "(glas, abc\r\n)";
        let splices =
            [Splice::insert(9, "2"), Splice::insert(5, "s"), Splice::insert(8, "1"), Splice::insert(11, "\n\r")];
        let widened = in_whole_words(text, &splices);
        assert_eq!(Vec::from_iter(widened.iter().map(|splice| splice.span.of(text))), ["glas", "ab", "c", "\r\n"]);
        assert_eq!(spliced(text, &widened).unwrap().text, spliced(text, &splices).unwrap().text);
    }
}
