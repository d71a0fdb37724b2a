//! Go to definition, and references.

use lsp_types::{Definition, DefinitionParams, DefinitionResponse, Location, ReferenceParams};

use crate::core::assist::navigation::{Mention, origin};
use crate::lsp::workspace::Workspace;

pub(in crate::lsp) fn definition(workspace: &mut Workspace, params: DefinitionParams) -> Option<DefinitionResponse> {
    let at = params.text_document_position_params;
    let file = workspace.file(&at.text_document.uri)?;
    let found = origin(file.snapshot(), &file.path, file.offset(at.position))?;
    Some(Definition::Location(file.view.location(&found.file, found.span)).into())
}

pub(in crate::lsp) fn references(workspace: &mut Workspace, params: ReferenceParams) -> Option<Vec<Location>> {
    let at = params.text_document_position_params;
    let file = workspace.file(&at.text_document.uri)?;
    let mention = Mention::at(file.snapshot(), &file.path, file.offset(at.position))?;
    let mut places =
        if params.context.include_declaration { mention.declarations(file.snapshot()) } else { Vec::new() };
    places.extend(mention.uses(file.snapshot()));
    Some(places.iter().map(|place| file.view.location(&place.file, place.span)).collect())
}
