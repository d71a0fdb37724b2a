//! Why a message was not acted on.

use std::sync::Arc;

use lsp_types::{ErrorCodes, LspErrorCodes, json_rpc};

use crate::core::assist::actions::RenameRefusal;
use crate::core::text::phrase::quoted;

#[derive(Debug, thiserror::Error)]
pub(super) enum RequestError {
    #[error("the message has no `Content-Length` that can be read")]
    NoLength,
    #[error("the message is longer than the limit of {0} MiB")]
    TooLong(u64),
    #[error("the message is not JSON: {0}")]
    NotJson(serde_json::Error),
    #[error("the message is not a request or a notification of JSON-RPC 2.0")]
    NotARequest,
    #[error("there is no method {}", quoted(.0))]
    UnknownMethod(String),
    #[error("the parameters do not fit the method: {0}")]
    BadParameters(serde_json::Error),
    #[error("`initialize` must come first")]
    NotInitialized,
    #[error("`initialize` has come already")]
    InitializedTwice,
    #[error("the server has been shut down")]
    ShutDown,
    #[error("a fault in the Workshop stopped it: please report this, with the editor's log")]
    Panicked,
    #[error(transparent)]
    Rename(#[from] RenameRefusal),
    #[error("{} is not UTF-8, so an editor may damage it: convert it first", quoted(.0))]
    NotUnicode(Arc<str>),
    #[error("{} has a carriage return that ends no line, and editors count its lines differently: open it first", quoted(.0))]
    StrayCarriageReturn(Arc<str>),
    #[error("a change to {} may not have reached the server: close that file, and open it again", quoted(.0))]
    MissedChange(Arc<str>),
    #[error("{} has changed on disk since the editor loaded it: reload or close it first", quoted(.0))]
    Outdated(Arc<str>),
    #[error("{} is open by another path, through a link: close it there first", quoted(.0))]
    OpenElsewhere(Arc<str>),
    #[error("another program is saving the catalogs: try again in a moment")]
    Busy,
    #[error("this editor cannot make that change to {}", quoted(.0))]
    BeyondTheEditor(Arc<str>),
}

impl RequestError {
    fn code(&self) -> ErrorCodes {
        match self {
            Self::NoLength | Self::NotJson(_) => ErrorCodes::ParseError,
            Self::TooLong(_) | Self::NotARequest | Self::InitializedTwice | Self::ShutDown => {
                ErrorCodes::InvalidRequest
            }
            Self::UnknownMethod(_) => ErrorCodes::MethodNotFound,
            Self::BadParameters(_) => ErrorCodes::InvalidParams,
            Self::NotInitialized => ErrorCodes::ServerNotInitialized,
            Self::Panicked => ErrorCodes::InternalError,
            Self::Rename(_)
            | Self::NotUnicode(_)
            | Self::StrayCarriageReturn(_)
            | Self::MissedChange(_)
            | Self::Outdated(_)
            | Self::OpenElsewhere(_)
            | Self::Busy
            | Self::BeyondTheEditor(_) => ErrorCodes::Custom(LspErrorCodes::RequestFailed.into()),
        }
    }

    pub fn to_json(&self) -> json_rpc::Error {
        json_rpc::Error { code: self.code(), message: self.to_string(), data: None }
    }
}
