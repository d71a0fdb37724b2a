//! The outline of a file, and the search among all definitions.

use lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, SymbolInformation, SymbolKind,
    SymbolTag, WorkspaceSymbolParams, WorkspaceSymbolResponse,
};

use crate::core::assist::symbols;
use crate::core::index::definition::Definition;
use crate::core::text::phrase::printable;
use crate::core::text::span::Span;
use crate::lsp::view::FolderView;
use crate::lsp::workspace::Workspace;

pub(in crate::lsp) fn of_file(
    workspace: &mut Workspace,
    params: DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let file = workspace.file(&params.text_document.uri)?;
    let definitions = symbols::in_file(file.snapshot(), &file.path).into_iter();
    if file.view.client.nests_symbols {
        Some(DocumentSymbolResponse::DocumentSymbolList(
            definitions.map(|own| outline_symbol(file.view, own)).collect(),
        ))
    } else {
        Some(DocumentSymbolResponse::SymbolInformationList(
            definitions.map(|own| flat_symbol(file.view, own)).collect(),
        ))
    }
}

pub(in crate::lsp) fn of_workspace(
    workspace: &mut Workspace,
    params: WorkspaceSymbolParams,
) -> Option<WorkspaceSymbolResponse> {
    let mut found = Vec::new();
    for view in workspace.folders() {
        found.extend(symbols::search(view.snapshot(), &params.query).into_iter().map(|own| flat_symbol(view, own)));
    }
    Some(WorkspaceSymbolResponse::SymbolInformationList(found))
}

fn tags(definition: Definition<'_>) -> Option<Vec<SymbolTag>> {
    if definition.is_deprecated { Some(vec![SymbolTag::Deprecated]) } else { None }
}

#[expect(deprecated, reason = "the struct has a field that the protocol has given up, and no default")]
fn outline_symbol(view: FolderView<'_>, definition: Definition<'_>) -> DocumentSymbol {
    let path = &definition.file.path;
    DocumentSymbol {
        name: symbols::label(definition),
        detail: Some(printable(definition.title()).into_owned()),
        kind: SymbolKind::Struct,
        tags: tags(definition),
        deprecated: None,
        range: view.range(path, definition.span),
        selection_range: view.range(path, Span::empty(definition.span.start())),
        children: None,
    }
}

#[expect(deprecated, reason = "the struct has a field that the protocol has given up, and no default")]
fn flat_symbol(view: FolderView<'_>, definition: Definition<'_>) -> SymbolInformation {
    SymbolInformation {
        deprecated: None,
        location: view.location(&definition.file.path, definition.span),
        base_symbol_information: BaseSymbolInformation {
            name: symbols::label(definition),
            kind: SymbolKind::Struct,
            tags: tags(definition),
            container_name: Some(printable(definition.title()).into_owned()),
        },
    }
}
