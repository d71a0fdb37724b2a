//! A new key, in its definition, wherever it is used, and in `ids.lock`.

use lsp_types::{PrepareRenameParams, PrepareRenameResult, RenameParams, WorkspaceEdit};

use super::edits::workspace_edit;
use crate::core::assist::actions::Renamable;
use crate::lsp::error::RequestError;
use crate::lsp::workspace::Workspace;

pub(in crate::lsp) fn prepare(
    workspace: &mut Workspace,
    params: PrepareRenameParams,
) -> Result<Option<PrepareRenameResult>, RequestError> {
    let at = params.text_document_position_params;
    let Some(file) = workspace.file(&at.text_document.uri) else { return Ok(None) };
    let key = Renamable::at(file.snapshot(), &file.path, file.offset(at.position))?;
    Ok(Some(file.range(key.mention.place.span).into()))
}

pub(in crate::lsp) fn rename(
    workspace: &mut Workspace,
    params: RenameParams,
) -> Result<Option<WorkspaceEdit>, RequestError> {
    let at = params.text_document_position_params;
    // The editor applies the edit to files that are not open as it finds them on disk.
    workspace.read_disk_for(&at.text_document.uri)?;
    let Some(file) = workspace.file(&at.text_document.uri) else { return Ok(None) };
    // Uses that have come with the newer text would be missed.
    if let Some(outdated) = file.view.folder.files.first_outdated_buffer() {
        return Err(RequestError::Outdated(outdated.clone()));
    }
    let change = Renamable::at(file.snapshot(), &file.path, file.offset(at.position))?.renamed(&params.new_name)?;
    workspace_edit(file.view, &change).map(Some)
}
