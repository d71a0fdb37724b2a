//! What is shown over the text and within it: hovers and inlay hints.

use lsp_types::{Hover, HoverParams, InlayHint, InlayHintParams};

use crate::core::assist::hints::{MassHint, mass_hints};
use crate::core::assist::hover;
use crate::lsp::markup::markup;
use crate::lsp::workspace::Workspace;

pub(in crate::lsp) fn hover(workspace: &mut Workspace, params: HoverParams) -> Option<Hover> {
    let at = params.text_document_position_params;
    let file = workspace.file(&at.text_document.uri)?;
    let issues = file.view.folder.issues_in(&file.path);
    let found = hover::hover(file.snapshot(), &file.path, file.offset(at.position), issues)?;
    let contents = markup(&found.cards, file.view.client.shows_markdown);
    Some(Hover { contents: contents.into(), range: Some(file.range(found.span)) })
}

pub(in crate::lsp) fn inlay_hints(workspace: &mut Workspace, params: InlayHintParams) -> Option<Vec<InlayHint>> {
    let file = workspace.file(&params.text_document.uri)?;
    let shown = |hint: MassHint| InlayHint {
        position: file.view.position(&file.path, hint.offset),
        label: hint.label.into(),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: Some(true),
        padding_right: None,
        data: None,
    };
    Some(mass_hints(file.snapshot(), &file.path, file.span(params.range)).into_iter().map(shown).collect())
}
