//! An editor that keeps its own copy of each open text, and counts its columns by itself.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::core::workspace::starter;
use crate::lsp::event::Event;
use crate::lsp::server::Server;
use crate::lsp::uri::{FolderUri, path_of};
use crate::lsp::wire::Incoming;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Files are named by their paths in the scratch folder.
pub(super) struct Editor {
    server: Server,
    events: Receiver<Event>,
    _scratch: TempDir,
    root: PathBuf,
    counts_bytes: bool,
    pub texts: BTreeMap<String, String>,
    pub version: i32,
    pub diagnostics: BTreeMap<String, Vec<Value>>,
    pub shown_messages: Vec<String>,
    last_response: Value,
}

impl Editor {
    /// It has the starter in `game`, but for its scenarios, which are slow.
    pub fn new(capabilities: Value) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().join("Éva's #1 project");
        starter::write(&root.join("game")).unwrap();
        fs::remove_file(root.join("game/scenarios.ron")).unwrap();
        let (sender, events) = mpsc::channel();
        let mut editor = Self {
            server: Server::new(sender),
            events,
            _scratch: scratch,
            root,
            counts_bytes: false,
            texts: BTreeMap::new(),
            version: 0,
            diagnostics: BTreeMap::new(),
            shown_messages: Vec::new(),
            last_response: Value::Null,
        };
        let greeting =
            editor.request("initialize", json!({"processId": null, "rootUri": null, "capabilities": capabilities}));
        editor.counts_bytes = greeting["capabilities"]["positionEncoding"] == "utf-8";
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn plain() -> Self {
        Self::new(json!({}))
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root.join(file)
    }

    pub fn uri(&self, file: &str) -> String {
        let path = self.path(file).to_str().unwrap().replace('\\', "/");
        FolderUri::of(&"file:///".into()).join(path.trim_start_matches('/')).0
    }

    pub fn file_of(&self, uri: &Value) -> String {
        let path = path_of(&uri.as_str().unwrap().into()).unwrap();
        path.strip_prefix(&self.root).unwrap().to_str().unwrap().replace('\\', "/")
    }

    /// The buffer, or else the file.
    pub fn text(&self, file: &str) -> String {
        self.texts.get(file).cloned().unwrap_or_else(|| fs::read_to_string(self.path(file)).unwrap_or_default())
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    fn take(&mut self, event: Event) {
        self.server.handle(event);
        self.server.publish();
        let mut bytes = Vec::new();
        self.server.outbox.write_to(&mut bytes).unwrap();
        for framed in String::from_utf8(bytes).unwrap().split("Content-Length: ").skip(1) {
            self.receive(serde_json::from_str(framed.split_once("\r\n\r\n").unwrap().1).unwrap());
        }
    }

    fn receive(&mut self, message: Value) {
        let params = &message["params"];
        match message["method"].as_str() {
            Some("textDocument/publishDiagnostics") => {
                self.diagnostics
                    .insert(self.file_of(&params["uri"]), params["diagnostics"].as_array().unwrap().clone());
                self.diagnostics.retain(|_, diagnostics| !diagnostics.is_empty());
            }
            Some("window/showMessage") => self.shown_messages.push(params["message"].as_str().unwrap().to_owned()),
            Some(_) => {}
            None => self.last_response = message,
        }
    }

    /// Takes what the watcher and the slow checks send, until `is_done`.
    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            let Ok(event) = self.events.recv_timeout(PATIENCE) else { panic!("{:#?}", self.diagnostics) };
            self.take(event);
        }
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.take(Event::Message(Incoming::of(json!({"jsonrpc": "2.0", "method": method, "params": params}))));
    }

    /// The result, or else the error.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.take(Event::Message(Incoming::of(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))));
        let response = self.last_response.take();
        response.get("result").unwrap_or(&response["error"]).clone()
    }

    /// A request with the cursor just after the first `words`.
    pub fn request_at(&mut self, method: &str, file: &str, words: &str, mut more: Value) -> Value {
        let text = self.text(file);
        let position = self.position(&text, text.find(words).unwrap() + words.len());
        more["textDocument"] = json!({"uri": self.uri(file)});
        more["range"] = json!({"start": position, "end": position});
        more["position"] = position;
        self.request(&format!("textDocument/{method}"), more)
    }

    pub fn open_with(&mut self, file: &str, text: &str) {
        self.texts.insert(file.to_owned(), text.to_owned());
        let document = json!({"uri": self.uri(file), "languageId": "ron", "version": self.version, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn open(&mut self, file: &str) {
        self.open_with(file, &self.text(file));
    }

    pub fn close(&mut self, file: &str) {
        self.texts.remove(file);
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(file)}}));
    }

    /// Changes its own copy, and gives the change to send.
    pub fn splice(&mut self, file: &str, bytes: std::ops::Range<usize>, new: &str) -> Value {
        let mut text = self.text(file);
        let range = json!({"start": self.position(&text, bytes.start), "end": self.position(&text, bytes.end)});
        text.replace_range(bytes, new);
        self.texts.insert(file.to_owned(), text);
        json!({"range": range, "text": new})
    }

    pub fn send_changes(&mut self, file: &str, changes: Vec<Value>) {
        self.version += 1;
        let document = json!({"uri": self.uri(file), "version": self.version});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}));
    }

    pub fn replace(&mut self, file: &str, old: &str, new: &str) {
        let start = self.text(file).find(old).unwrap();
        let change = self.splice(file, start..start + old.len(), new);
        self.send_changes(file, vec![change]);
    }

    /// Opens each file that the edit changes, as editors do.
    pub fn apply(&mut self, edit: &Value) {
        let mut by_file = Vec::new();
        for (uri, edits) in edit["changes"].as_object().into_iter().flatten() {
            by_file.push((self.file_of(&json!(uri)), edits));
        }
        for change in edit["documentChanges"].as_array().into_iter().flatten() {
            match change.get("edits") {
                Some(edits) => by_file.push((self.file_of(&change["textDocument"]["uri"]), edits)),
                None => self.write(&self.file_of(&change["uri"]), ""),
            }
        }
        for (file, edits) in by_file {
            self.open(&file);
            let before = self.text(&file);
            let mut changes = Vec::new();
            for edit in edits.as_array().unwrap().iter().rev() {
                let bytes = self.offset(&before, &edit["range"]["start"])..self.offset(&before, &edit["range"]["end"]);
                changes.push(self.splice(&file, bytes, edit["newText"].as_str().unwrap()));
            }
            self.send_changes(&file, changes);
        }
    }

    pub fn position(&self, text: &str, offset: usize) -> Value {
        let before = &text[..offset];
        let in_line = before.rsplit('\n').next().unwrap();
        let column = if self.counts_bytes { in_line.len() } else { in_line.encode_utf16().count() };
        json!({"line": before.matches('\n').count(), "character": column})
    }

    fn offset(&self, text: &str, position: &Value) -> usize {
        let lines_above = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        let line_start: usize = lines_above.map(str::len).sum();
        let is_it = |offset: &usize| text.is_char_boundary(*offset) && self.position(text, *offset) == *position;
        (line_start..=text.len()).find(is_it).unwrap()
    }

    /// The text that a range covers.
    pub fn text_in(&self, file: &str, range: &Value) -> String {
        let text = self.text(file);
        text[self.offset(&text, &range["start"])..self.offset(&text, &range["end"])].to_owned()
    }

    /// `file: rule`, for each diagnostic.
    pub fn rules(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (file, diagnostics) in &self.diagnostics {
            lines.extend(
                diagnostics.iter().map(|diagnostic| format!("{file}: {}", diagnostic["code"].as_str().unwrap_or("-"))),
            );
        }
        lines
    }
}
