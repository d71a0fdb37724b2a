//! The messages that wait to be written.

use std::io::{self, Write};

use lsp_types::json_rpc::{Id, RequestObject, ResponseObject};
use lsp_types::{MessageType, Notification, Request, ShowMessageNotification, ShowMessageParams};
use serde::Serialize;

use super::error::RequestError;
use super::wire;

#[derive(Serialize)]
#[serde(untagged)]
enum Outgoing {
    Call(RequestObject),
    Response(ResponseObject),
}

#[derive(Default)]
pub(super) struct Outbox {
    messages: Vec<Outgoing>,
    requests_sent: i64,
}

impl Outbox {
    pub fn respond(&mut self, response: ResponseObject) {
        self.messages.push(Outgoing::Response(response));
    }

    pub fn refuse(&mut self, id: Id, error: &RequestError) {
        self.respond(ResponseObject::from_error(id, error.to_json()));
    }

    pub fn notify<N: Notification>(&mut self, params: N::Params) {
        self.messages.push(Outgoing::Call(RequestObject::from_notification::<N>(params)));
    }

    pub fn request<R: Request>(&mut self, params: R::Params) {
        self.requests_sent += 1;
        self.messages.push(Outgoing::Call(RequestObject::from_request::<R>(self.requests_sent.into(), params)));
    }

    /// For a fault that has no place in any file.
    pub fn show_error(&mut self, message: &str) {
        let params = ShowMessageParams { kind: MessageType::Error, message: format!("Voxel Workshop: {message}") };
        self.notify::<ShowMessageNotification>(params);
    }

    pub fn write_to(&mut self, output: &mut impl Write) -> io::Result<()> {
        for message in self.messages.drain(..) {
            wire::write(output, &message)?;
        }
        output.flush()
    }
}
