//! A change as an edit for the editor to make. The server itself never writes a file.

use std::collections::HashMap;
use std::sync::Arc;

use lsp_types::{
    CreateFile, DocumentChange, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextDocumentIdentifier,
    TextEdit, WorkspaceEdit,
};

use crate::core::assist::whole_words::in_whole_words;
use crate::core::edit::change::{Change, FileChange};
use crate::core::text::document::Document;
use crate::core::text::span::Splice;
use crate::lsp::error::RequestError;
use crate::lsp::view::FolderView;

pub(super) fn workspace_edit(view: FolderView<'_>, change: &Change) -> Result<WorkspaceEdit, RequestError> {
    let mut by_uri = HashMap::new();
    let mut with_versions = Vec::new();
    for (path, file_change) in &change.files {
        let document = view.snapshot().sources.document(path);
        check_that_the_editor_can(view, path, document, file_change)?;
        let uri = view.folder.files.uri_of(path);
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
            version: view.folder.files.buffer(path).map(|buffer| buffer.version),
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
    match view.folder.files.buffer(path) {
        Some(buffer) if buffer.may_have_missed_a_change => return Err(RequestError::MissedChange(path.clone())),
        Some(_) => {}
        None if view.is_open_by_another_path(path) => return Err(RequestError::OpenElsewhere(path.clone())),
        // An editor that opens such a file as UTF-8 loses its accented letters at the next save.
        None if view.folder.files.is_stored_badly(path) => return Err(RequestError::NotUnicode(path.clone())),
        None if document.is_some_and(|document| document.has_stray_carriage_return()) => {
            return Err(RequestError::StrayCarriageReturn(path.clone()));
        }
        None => {}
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
