//! Just enough of an editor to drive `voxel-workshop lsp` through its pipes.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

/// Both from 0. The workload is ASCII, so any unit will do.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub fn to_json(self) -> Value {
        json!({"line": self.line, "character": self.column})
    }
}

pub struct OpenFile {
    pub uri: String,
    /// As it was opened.
    text: String,
    version: i32,
}

impl OpenFile {
    /// The start of the first `words` after the first `mark`.
    pub fn find(&self, mark: &str, words: &str) -> Position {
        let from = self.text.find(mark).unwrap();
        let before = &self.text[..from + self.text[from..].find(words).unwrap()];
        Position { line: before.matches('\n').count(), column: before.rsplit('\n').next().unwrap().len() }
    }
}

pub struct LanguageClient {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    issue_counts: HashMap<String, usize>,
}

impl LanguageClient {
    pub fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_voxel-workshop"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let input = server.stdin.take().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self { server, input, output, issue_counts: HashMap::new() };
        client.request("initialize", json!({"processId": null, "rootUri": null, "capabilities": {}}));
        client
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        let body = message.to_string();
        self.input.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has ended");
        }
        let mut body = vec![0; header.trim().trim_start_matches("Content-Length: ").parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        let message: Value = serde_json::from_slice(&body).unwrap();
        if let Some(diagnostics) = message["params"]["diagnostics"].as_array() {
            self.issue_counts.insert(message["params"]["uri"].to_string(), diagnostics.len());
        }
        message
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"id": 1, "method": method, "params": params}));
        loop {
            let mut message = self.receive();
            if message["id"] == 1 {
                return message["result"].take();
            }
        }
    }

    /// Waits for the issues of every file, and gives their number.
    fn issues_after(&mut self, file: &OpenFile) -> usize {
        loop {
            let params = &self.receive()["params"];
            if params["uri"] == file.uri && params["version"] == file.version {
                break;
            }
        }
        // Those of other files are sent together with these, and so before any later answer.
        self.request("benchmark/none", json!({}));
        self.issue_counts.values().sum()
    }

    pub fn open(&mut self, path: &Path) -> OpenFile {
        let uri = format!("file:///{}", path.to_str().unwrap().replace('\\', "/").trim_start_matches('/'));
        let file = OpenFile { uri, text: fs::read_to_string(path).unwrap(), version: 0 };
        let document = json!({"uri": file.uri, "languageId": "ron", "version": file.version, "text": file.text});
        self.send(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}));
        self.issues_after(&file);
        file
    }

    /// Types `new` over the `old` that is at `start`, and gives the number of issues in the folder.
    pub fn replace(&mut self, file: &mut OpenFile, start: Position, old: &str, new: &str) -> usize {
        file.version += 1;
        let end = Position { column: start.column + old.len(), ..start };
        let change = json!({"range": {"start": start.to_json(), "end": end.to_json()}, "text": new});
        let params = json!({"textDocument": {"uri": file.uri, "version": file.version}, "contentChanges": [change]});
        self.send(json!({"method": "textDocument/didChange", "params": params}));
        self.issues_after(file)
    }

    /// `NaN` where the system does not tell it.
    pub fn resident_mib(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.server.id())).unwrap_or_default();
        crate::memory::kib_in(&status, "VmRSS:") / crate::memory::KIB_PER_MIB
    }
}

impl Drop for LanguageClient {
    fn drop(&mut self) {
        self.send(json!({"method": "exit"}));
        self.server.wait().unwrap();
    }
}
