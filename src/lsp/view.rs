//! A folder as a request sees it, with its places in the protocol's terms.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use lsp_types::{Position, Range};

use super::buffer::{ends_of, place_of};
use super::client::Client;
use super::folder::Folder;
use crate::core::snapshot::Snapshot;
use crate::core::text::document::Document;
use crate::core::text::span::Span;

/// For each file that the editor has open, where it is once all links are followed.
pub(super) type RealPaths = HashMap<PathBuf, PathBuf>;

#[derive(Clone, Copy)]
pub(super) struct FolderView<'a> {
    pub folder: &'a Folder,
    pub client: &'a Client,
    pub real_paths: &'a RealPaths,
}

impl<'a> FolderView<'a> {
    pub fn snapshot(self) -> &'a Snapshot {
        self.folder.snapshot()
    }

    /// For a file that has no buffer here. Two games may share it through a link.
    pub fn is_open_by_another_path(self, path: &str) -> bool {
        let real = self.folder.files.real_path_of(path);
        self.real_paths.values().any(|open| *open == real)
    }

    /// In a file that has no text, such as an image, every place is the start.
    pub fn position(self, path: &str, offset: usize) -> Position {
        let Some(document) = self.snapshot().sources.document(path) else { return Position::default() };
        // The protocol has no place between the two characters of a line end.
        let is_in_line_end = offset > 0 && document.text().get(offset - 1..=offset) == Some("\r\n");
        let place = document.locate(if is_in_line_end { offset - 1 } else { offset }, self.client.column_unit);
        Position { line: place.line, character: place.column }
    }

    pub fn range(self, path: &str, span: Span) -> Range {
        Range { start: self.position(path, span.start()), end: self.position(path, span.end()) }
    }

    pub fn location(self, path: &str, span: Span) -> lsp_types::Location {
        lsp_types::Location { uri: self.folder.files.uri_of(path), range: self.range(path, span) }
    }
}

/// The file that a request is about.
pub(super) struct FileView<'a> {
    pub view: FolderView<'a>,
    /// In its folder.
    pub path: Arc<str>,
    pub document: &'a Document,
}

impl FileView<'_> {
    pub fn snapshot(&self) -> &Snapshot {
        self.view.snapshot()
    }

    pub fn offset(&self, position: Position) -> usize {
        self.document.offset(place_of(position), self.view.client.column_unit)
    }

    pub fn span(&self, range: Range) -> Span {
        let [start, end] = ends_of(range).map(|place| self.document.offset(place, self.view.client.column_unit));
        Span::new(start, end)
    }

    pub fn range(&self, span: Span) -> Range {
        self.view.range(&self.path, span)
    }
}
