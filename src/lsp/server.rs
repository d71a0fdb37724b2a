//! The server's life, from `initialize` to `exit`.

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::mpsc::Sender;

use lsp_types::json_rpc::{Id, ResponseObject};
use lsp_types::{
    DidChangeTextDocumentNotification, InitializeParams, InitializeRequest, LspNotificationMethod, LspRequestMethod,
    Notification, ShutdownRequest, Uri, WorkspaceFolders,
};
use serde_json::Value;

use super::client::Client;
use super::dispatch::{self, parameters};
use super::error::RequestError;
use super::event::Event;
use super::outbox::Outbox;
use super::wire::Incoming;
use super::workspace::Workspace;
use crate::core::text::phrase::quoted;
use crate::core::workspace::shown_path::shown;

pub(super) struct Server {
    pub outbox: Outbox,
    events: Sender<Event>,
    stage: Stage,
    /// They are opened once the editor has its answer to `initialize`, and says that it is ready.
    first_projects: Vec<Uri>,
}

enum Stage {
    Starting,
    Serving(Box<Workspace>),
    ShutDown,
    Exited(ExitCode),
}

impl Server {
    pub fn new(events: Sender<Event>) -> Self {
        Self { outbox: Outbox::default(), events, stage: Stage::Starting, first_projects: Vec::new() }
    }

    pub fn exit_status(&self) -> Option<ExitCode> {
        if let Stage::Exited(status) = self.stage { Some(status) } else { None }
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Message(Incoming::Request { id, method, params }) => {
                match guarded(|| self.answer(id.clone(), &method, params)) {
                    Ok(response) => self.outbox.respond(response),
                    Err(error) => self.outbox.refuse(id, &error),
                }
            }
            Event::Message(Incoming::Notification { method, params }) => {
                match guarded(|| self.take_note(&method, params)) {
                    Ok(()) => {}
                    Err(error) if method == DidChangeTextDocumentNotification::METHOD.as_str() => {
                        self.lose_text(&error)
                    }
                    // A notification has no answer to carry the error.
                    Err(error) => {
                        self.outbox.show_error(&format!("{} was passed over, since {error}", quoted(&method)))
                    }
                }
            }
            Event::Message(Incoming::LostText(error)) => {
                self.outbox.refuse(Id::Null, &error);
                self.lose_text(&error);
            }
            Event::Message(Incoming::Response) => {}
            Event::Message(Incoming::Malformed { id, error }) => self.outbox.refuse(id, &error),
            Event::InputEnded => self.exit(),
            Event::DiskChanged { folder, files } => {
                if let Some(folder) = self.workspace().and_then(|workspace| workspace.folder_mut(&folder)) {
                    folder.files.take_disk_files(files);
                }
            }
            Event::SlowChecksEnded { folder, run, issues } => {
                if let Some(folder) = self.workspace().and_then(|workspace| workspace.folder_mut(&folder)) {
                    folder.take_slow_issues(run, issues);
                }
            }
            Event::SlowChecksFailed { folder } => {
                let cause = RequestError::Panicked;
                self.outbox.show_error(&format!("the slow checks of {} have no result, since {cause}", shown(&folder)));
            }
        }
    }

    /// Checks whatever has changed, and tells the editor.
    pub fn publish(&mut self) {
        let Stage::Serving(workspace) = &mut self.stage else { return };
        let outcome = guarded(|| {
            workspace.publish(&mut self.outbox);
            Ok(())
        });
        if let Err(error) = outcome {
            self.outbox.show_error(&format!("the issues are out of date, since {error}"));
        }
    }

    fn lose_text(&mut self, cause: &RequestError) {
        self.outbox.show_error(&format!("a change did not reach the server, since {cause}. Reopen your catalog files"));
        if let Some(workspace) = self.workspace() {
            workspace.doubt_buffers();
        }
    }

    fn workspace(&mut self) -> Option<&mut Workspace> {
        if let Stage::Serving(workspace) = &mut self.stage { Some(workspace) } else { None }
    }

    fn answer(&mut self, id: Id, method: &str, params: Value) -> Result<ResponseObject, RequestError> {
        match (&mut self.stage, LspRequestMethod::from(method)) {
            (Stage::Starting, LspRequestMethod::Initialize) => Ok(self.initialize(id, parameters(params)?)),
            (Stage::Starting, _) => Err(RequestError::NotInitialized),
            (Stage::Serving(_), LspRequestMethod::Initialize) => Err(RequestError::InitializedTwice),
            (Stage::Serving(_), LspRequestMethod::Shutdown) => {
                self.stage = Stage::ShutDown;
                Ok(ResponseObject::from_success::<ShutdownRequest>(id, ()))
            }
            (Stage::Serving(workspace), method) => dispatch::request(workspace, id, method, params),
            (Stage::ShutDown | Stage::Exited(_), _) => Err(RequestError::ShutDown),
        }
    }

    fn initialize(&mut self, id: Id, params: InitializeParams) -> ResponseObject {
        #[expect(deprecated, reason = "some editors send no list of folders")]
        let root = params.root_uri;
        self.first_projects = match params.workspace_folders_initialize_params.workspace_folders {
            Some(WorkspaceFolders::WorkspaceFolderList(folders)) => {
                folders.into_iter().map(|folder| folder.uri).collect()
            }
            _ => Vec::from_iter(root),
        };
        let client = Client::new(params.capabilities, params.initialization_options);
        let greeting = client.greeting();
        self.stage = Stage::Serving(Box::new(Workspace::new(client, self.events.clone())));
        ResponseObject::from_success::<InitializeRequest>(id, greeting)
    }

    fn take_note(&mut self, method: &str, params: Value) -> Result<(), RequestError> {
        match (&mut self.stage, LspNotificationMethod::from(method)) {
            (_, LspNotificationMethod::Exit) => self.exit(),
            (Stage::Serving(workspace), LspNotificationMethod::Initialized) => {
                for project in self.first_projects.drain(..) {
                    workspace.add_project(&project, &mut self.outbox);
                }
            }
            (Stage::Serving(workspace), method) => dispatch::notification(workspace, method, params, &mut self.outbox)?,
            _ => {}
        }
        Ok(())
    }

    /// The protocol counts an exit with no `shutdown` before it as a failure.
    fn exit(&mut self) {
        let status = if matches!(self.stage, Stage::ShutDown) { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        self.stage = Stage::Exited(status);
    }
}

/// A panic costs one message, and not the whole server.
fn guarded<T>(work: impl FnOnce() -> Result<T, RequestError>) -> Result<T, RequestError> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(RequestError::Panicked))
}
