//! The language server's bytes: malformed messages, and the order of its life.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const PARSE_ERROR: i64 = -32700;
const INVALID_REQUEST: i64 = -32600;
const METHOD_NOT_FOUND: i64 = -32601;
const INVALID_PARAMS: i64 = -32602;
const NOT_INITIALIZED: i64 = -32002;

fn framed(body: impl AsRef<[u8]>) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat()
}

fn request(id: i64, method: &str, params: Value) -> Vec<u8> {
    framed(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string())
}

fn notification(method: &str) -> Vec<u8> {
    framed(json!({"jsonrpc": "2.0", "method": method}).to_string())
}

fn initialize() -> Vec<u8> {
    request(1, "initialize", json!({"processId": null, "rootUri": null, "capabilities": {}}))
}

/// The server's messages, and whether it ended with success.
fn conversation(input: &[Vec<u8>]) -> (Vec<Value>, bool) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_voxel-workshop"));
    let mut server = command.args(["lsp", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    server.stdin.take().unwrap().write_all(&input.concat()).unwrap();
    let output = server.wait_with_output().unwrap();
    let mut messages = Vec::new();
    for frame in String::from_utf8(output.stdout).unwrap().split("Content-Length: ").skip(1) {
        let (length, body) = frame.split_once("\r\n\r\n").unwrap();
        assert_eq!(length, body.len().to_string());
        messages.push(serde_json::from_str(body).unwrap());
    }
    (messages, output.status.success())
}

#[test]
fn a_malformed_message_gets_an_error_and_the_server_lives_on() {
    let cases = [
        (framed("{oops"), PARSE_ERROR),
        (framed(b"\"\xFF\""), PARSE_ERROR),
        (framed("[".repeat(10_000)), PARSE_ERROR),
        (b"Content-Type: text\r\n\r\n{}".to_vec(), PARSE_ERROR),
        (b"Content-Length: many\r\n\r\n".to_vec(), PARSE_ERROR),
        (b"Content-Length: 2\r\n\r\n{\"longer\": 1}".to_vec(), PARSE_ERROR),
        (b"Content-Length: 99999999999\r\n\r\n".to_vec(), INVALID_REQUEST),
        (framed("[]"), INVALID_REQUEST),
        (framed(r#"{"jsonrpc": "2.0", "id": 7}"#), INVALID_REQUEST),
        (initialize(), INVALID_REQUEST),
        (request(7, "textDocument/teleport", json!({})), METHOD_NOT_FOUND),
        (request(7, "textDocument/hover", json!({"position": -1})), INVALID_PARAMS),
    ];
    for (bytes, code) in cases {
        let shown = String::from_utf8_lossy(&bytes).into_owned();
        let input =
            [initialize(), bytes, notification("$/unknown"), request(2, "shutdown", json!(null)), notification("exit")];
        let (messages, has_succeeded) = conversation(&input);
        let [_, refusal, last] = &messages[..] else { panic!("{shown}: {messages:#?}") };
        assert_eq!(refusal["error"]["code"], code, "{shown}");
        assert_eq!(*last, json!({"jsonrpc": "2.0", "id": 2, "result": null}), "{shown}");
        assert!(has_succeeded);
    }
}

#[test]
fn requests_are_served_only_between_initialize_and_shutdown() {
    let search = || request(3, "workspace/symbol", json!({"query": ""}));
    let (messages, _) =
        conversation(&[search(), initialize(), search(), request(2, "shutdown", json!(null)), search()]);
    assert_eq!(messages[0]["error"]["code"], NOT_INITIALIZED);
    assert_eq!(messages[2]["result"], json!([]));
    assert_eq!(messages[4]["error"]["code"], INVALID_REQUEST);
}

#[test]
fn a_notification_that_cannot_be_read_is_shown_and_a_lost_editor_ends_the_server() {
    let (messages, has_succeeded) = conversation(&[initialize(), notification("textDocument/didChange")]);
    assert_eq!(messages[1]["method"], "window/showMessage");
    assert!(!has_succeeded);

    let half_a_character = framed(r#"{"jsonrpc": "2.0", "method": "textDocument/didChange", "params": ["\ud83d"]}"#);
    let (messages, _) = conversation(&[initialize(), half_a_character]);
    assert_eq!(messages[1]["error"]["code"], PARSE_ERROR);
    assert_eq!(messages[2]["method"], "window/showMessage");
}
