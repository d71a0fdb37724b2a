//! Messages as bytes: a header with the length, an empty line, and JSON.
//!
//! The reader of the `lsp-server` crate ends at the first malformed message, and allocates whatever length it is told.
//! This one answers with an error, and finds the next header.

use std::io::{self, BufRead, Read, Write};

use lsp_types::json_rpc::{Id, RequestObject};
use memchr::memmem;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::RequestError;
use crate::core::index::sources::MAX_FILE_MEBIBYTES;
use crate::core::workspace::bytes::BYTES_PER_MEBIBYTE;

/// Room for the largest file, with its quotes and line ends escaped.
const MAX_MESSAGE_MEBIBYTES: u64 = 2 * MAX_FILE_MEBIBYTES;
/// A longer line is no header, and is read in pieces.
const LONGEST_HEADER: u64 = 64 * 1024;
const LENGTH_HEADER: &str = "content-length:";
/// The methods that open and change a file start so.
const ABOUT_TEXT: &[u8] = b"textDocument/did";

pub(super) enum Incoming {
    Request {
        id: Id,
        method: String,
        params: Value,
    },
    Notification {
        method: String,
        params: Value,
    },
    /// It is no JSON, but seems to have carried the text of a file.
    LostText(RequestError),
    /// To a request of the server's, none of which needs an answer.
    Response,
    Malformed {
        id: Id,
        error: RequestError,
    },
}

impl Incoming {
    fn unreadable(error: RequestError) -> Self {
        Self::Malformed { id: Id::Null, error }
    }

    pub fn of(message: Value) -> Self {
        let has = |member: &str| message.get(member).is_some();
        if !has("method") && (has("result") || has("error")) {
            return Self::Response;
        }
        let id = Id::deserialize(&message["id"]).unwrap_or(Id::Null);
        match serde_json::from_value(message).map(RequestObject::into_parts) {
            Ok((method, Some(id), params)) if !method.is_empty() => {
                Self::Request { id, method, params: params.unwrap_or_default() }
            }
            Ok((method, None, params)) if !method.is_empty() => {
                Self::Notification { method, params: params.unwrap_or_default() }
            }
            _ => Self::Malformed { id, error: RequestError::NotARequest },
        }
    }
}

/// `None` once the input has ended.
pub(super) fn read(input: &mut impl BufRead) -> Option<Incoming> {
    let mut length = None;
    let mut has_header = false;
    loop {
        let line = read_line(input)?.to_ascii_lowercase();
        if line.trim().is_empty() && has_header {
            break;
        }
        has_header |= !line.trim().is_empty();
        // The rest of a message that was longer than it said stands before the header.
        if let Some((_, digits)) = line.rsplit_once(LENGTH_HEADER) {
            length = digits.trim().parse::<u64>().ok();
        }
    }
    let Some(length) = length else { return Some(Incoming::unreadable(RequestError::NoLength)) };
    if length > MAX_MESSAGE_MEBIBYTES * BYTES_PER_MEBIBYTE {
        return Some(Incoming::unreadable(RequestError::TooLong(MAX_MESSAGE_MEBIBYTES)));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    Some(match serde_json::from_slice(&body) {
        Ok(message) => Incoming::of(message),
        Err(error) if memmem::find(&body, ABOUT_TEXT).is_some() => Incoming::LostText(RequestError::NotJson(error)),
        Err(error) => Incoming::unreadable(RequestError::NotJson(error)),
    })
}

fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok()?;
    if line.is_empty() { None } else { Some(String::from_utf8_lossy(&line).into_owned()) }
}

pub(super) fn write(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    write!(output, "Content-Length: {}\r\n\r\n", body.len())?;
    output.write_all(&body)
}
