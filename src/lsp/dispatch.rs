//! From a method's name to the function that serves it.

use lsp_types::json_rpc::{Id, ResponseObject};
use lsp_types::{
    CodeActionRequest, CompletionRequest, DefinitionRequest, DidChangeWorkspaceFoldersParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, DocumentSymbolRequest, HoverRequest, InlayHintRequest,
    LspNotificationMethod as Notice, LspRequestMethod as Method, PrepareRenameRequest, ReferencesRequest,
    RenameRequest, Request, WorkspaceSymbolRequest,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::RequestError;
use super::outbox::Outbox;
use super::requests::{actions, completion, hover, navigation, rename, symbols};
use super::workspace::Workspace;

pub(super) fn parameters<P: DeserializeOwned>(params: Value) -> Result<P, RequestError> {
    serde_json::from_value(params).map_err(RequestError::BadParameters)
}

struct Call<'a> {
    workspace: &'a mut Workspace,
    id: Id,
    params: Value,
}

impl Call<'_> {
    fn answer<R: Request>(
        self,
        serve: fn(&mut Workspace, R::Params) -> R::Result,
    ) -> Result<ResponseObject, RequestError> {
        self.answer_or_refuse::<R>(|workspace, params| Ok(serve(workspace, params)))
    }

    fn answer_or_refuse<R: Request>(
        self,
        serve: impl FnOnce(&mut Workspace, R::Params) -> Result<R::Result, RequestError>,
    ) -> Result<ResponseObject, RequestError> {
        let result = serve(self.workspace, parameters(self.params)?)?;
        Ok(ResponseObject::from_success::<R>(self.id, result))
    }
}

pub(super) fn request(
    workspace: &mut Workspace,
    id: Id,
    method: Method<'_>,
    params: Value,
) -> Result<ResponseObject, RequestError> {
    let call = Call { workspace, id, params };
    match method {
        Method::TextDocumentCodeAction => call.answer::<CodeActionRequest>(actions::code_actions),
        Method::TextDocumentCompletion => call.answer::<CompletionRequest>(completion::completion),
        Method::TextDocumentDefinition => call.answer::<DefinitionRequest>(navigation::definition),
        Method::TextDocumentDocumentSymbol => call.answer::<DocumentSymbolRequest>(symbols::of_file),
        Method::TextDocumentHover => call.answer::<HoverRequest>(hover::hover),
        Method::TextDocumentInlayHint => call.answer::<InlayHintRequest>(hover::inlay_hints),
        Method::TextDocumentPrepareRename => call.answer_or_refuse::<PrepareRenameRequest>(rename::prepare),
        Method::TextDocumentReferences => call.answer::<ReferencesRequest>(navigation::references),
        Method::TextDocumentRename => call.answer_or_refuse::<RenameRequest>(rename::rename),
        Method::WorkspaceSymbol => call.answer::<WorkspaceSymbolRequest>(symbols::of_workspace),
        unknown => Err(RequestError::UnknownMethod(unknown.as_str().to_owned())),
    }
}

/// The protocol says to pass over a notification that is not known.
pub(super) fn notification(
    workspace: &mut Workspace,
    method: Notice<'_>,
    params: Value,
    outbox: &mut Outbox,
) -> Result<(), RequestError> {
    match method {
        Notice::TextDocumentDidOpen => {
            workspace.open(parameters::<DidOpenTextDocumentParams>(params)?.text_document, outbox)
        }
        Notice::TextDocumentDidChange => workspace.change(parameters(params)?, outbox),
        Notice::TextDocumentDidSave => workspace.find_homes(outbox),
        Notice::TextDocumentDidClose => {
            workspace.close(&parameters::<DidCloseTextDocumentParams>(params)?.text_document.uri, outbox);
        }
        Notice::WorkspaceDidChangeWorkspaceFolders => {
            let event = parameters::<DidChangeWorkspaceFoldersParams>(params)?.event;
            for added in &event.added {
                workspace.add_project(&added.uri, outbox);
            }
            for removed in &event.removed {
                workspace.remove_project(&removed.uri, outbox);
            }
        }
        _ => {}
    }
    Ok(())
}
