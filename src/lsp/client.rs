//! What the editor can do, and what the server tells it of itself.

use lsp_types::{
    ChangeNotifications, ClientCapabilities, CodeActionKind, CodeActionOptions, CompletionOptions, InitializeResult,
    MarkupKind, PositionEncodingKind, RenameOptions, ResourceOperationKind, ServerCapabilities, ServerInfo,
    TextDocumentSyncKind, TextDocumentSyncOptions, WorkspaceFoldersServerCapabilities, WorkspaceOptions,
};
use serde::Deserialize;
use serde_json::Value;

use crate::core::text::lines::ColumnUnit;

pub(super) const SERVER_NAME: &str = "voxel-workshop";

#[derive(Debug, Clone)]
pub(super) struct Client {
    pub column_unit: ColumnUnit,
    pub takes_snippets: bool,
    pub shows_markdown: bool,
    pub nests_symbols: bool,
    /// Whether an edit can name the version of the text that it is for.
    pub takes_versioned_edits: bool,
    pub creates_files: bool,
    pub refreshes_hints: bool,
    /// The editor's own command that opens its list of completions.
    pub suggest_command: Option<String>,
}

/// What an editor's configuration may pass as `initializationOptions`.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    suggest_command: Option<String>,
}

impl Client {
    pub fn new(capabilities: ClientCapabilities, options: Option<Value>) -> Self {
        let encodings = capabilities.general.and_then(|general| general.position_encodings).unwrap_or_default();
        let text = capabilities.text_document.unwrap_or_default();
        let completion_item = text.completion.and_then(|completion| completion.completion_item).unwrap_or_default();
        let hover_formats = text.hover.and_then(|hover| hover.content_format).unwrap_or_default();
        let symbols = text.document_symbol.unwrap_or_default();
        let workspace = capabilities.workspace.unwrap_or_default();
        let edits = workspace.workspace_edit.unwrap_or_default();
        let takes_versioned_edits = edits.document_changes == Some(true);
        let operations = edits.resource_operations.unwrap_or_default();
        let options = options.and_then(|options| Options::deserialize(options).ok()).unwrap_or_default();
        Self {
            column_unit: if encodings.contains(&PositionEncodingKind::UTF8) {
                ColumnUnit::Bytes
            } else {
                ColumnUnit::Utf16
            },
            takes_snippets: completion_item.snippet_support == Some(true),
            shows_markdown: hover_formats.contains(&MarkupKind::Markdown),
            nests_symbols: symbols.hierarchical_document_symbol_support == Some(true),
            takes_versioned_edits,
            creates_files: takes_versioned_edits && operations.contains(&ResourceOperationKind::Create),
            refreshes_hints: workspace.inlay_hint.is_some_and(|hints| hints.refresh_support == Some(true)),
            suggest_command: options.suggest_command,
        }
    }

    pub fn greeting(&self) -> InitializeResult {
        let encoding = if self.column_unit == ColumnUnit::Bytes {
            PositionEncodingKind::UTF8
        } else {
            PositionEncodingKind::UTF16
        };
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::Incremental),
            save: Some(true.into()),
            ..Default::default()
        };
        let completion =
            CompletionOptions { trigger_characters: Some(vec!["\"".into(), "/".into()]), ..Default::default() };
        let action_kinds = vec![CodeActionKind::QuickFix, CodeActionKind::SourceFixAll];
        let actions = CodeActionOptions { code_action_kinds: Some(action_kinds), ..Default::default() };
        let folders = WorkspaceFoldersServerCapabilities {
            supported: Some(true),
            change_notifications: Some(ChangeNotifications::Bool(true)),
        };
        let capabilities = ServerCapabilities {
            position_encoding: Some(encoding),
            text_document_sync: Some(sync.into()),
            completion_provider: Some(completion),
            hover_provider: Some(true.into()),
            definition_provider: Some(true.into()),
            references_provider: Some(true.into()),
            rename_provider: Some(RenameOptions { prepare_provider: Some(true), ..Default::default() }.into()),
            document_symbol_provider: Some(true.into()),
            workspace_symbol_provider: Some(true.into()),
            code_action_provider: Some(actions.into()),
            inlay_hint_provider: Some(true.into()),
            workspace: Some(WorkspaceOptions { workspace_folders: Some(folders), ..Default::default() }),
            ..Default::default()
        };
        let version = Some(env!("CARGO_PKG_VERSION").to_owned());
        InitializeResult { capabilities, server_info: Some(ServerInfo { name: SERVER_NAME.to_owned(), version }) }
    }
}
