//! A small client of the language server, which the benchmark uses too.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value as Json, json};

pub struct Client {
    pub server: Child,
    pub input: ChildStdin,
    output: BufReader<ChildStdout>,
    last_id: i32,
    /// Those that came while a reply was awaited.
    pub notifications: Vec<Notification>,
}

impl Client {
    pub fn start(root: &Path) -> Client {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridlaw"));
        let mut server = command
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (input, output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let mut client = Client { server, input, output, last_id: 0, notifications: Vec::new() };
        client.request("initialize", json!({"rootUri": uri(root), "capabilities": {}})).unwrap();
        client.notify("initialized", json!({}));
        client
    }

    pub fn notify(&mut self, method: &str, params: Json) {
        Message::from(Notification::new(method.to_owned(), params)).write(&mut self.input).unwrap();
        self.input.flush().unwrap();
    }

    /// Gives the result, or the error's message.
    pub fn request(&mut self, method: &str, params: Json) -> Result<Json, String> {
        self.last_id += 1;
        Message::from(Request::new(self.last_id.into(), method.to_owned(), params))
            .write(&mut self.input)
            .unwrap();
        loop {
            match self.receive() {
                Message::Response(response) => {
                    return response.response_result.map_err(|error| error.message);
                }
                Message::Notification(notification) => self.notifications.push(notification),
                Message::Request(_) => {}
            }
        }
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.output).unwrap().expect("the server has stopped")
    }

    /// Opens a file, and gives its diagnostics.
    pub fn open(&mut self, uri: &str, text: &str) -> Vec<Json> {
        self.notifications.clear();
        self.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": uri, "languageId": "gridlaw", "version": 0, "text": text}}),
        );
        self.diagnostics(uri)
    }

    /// Makes one change to a file, and gives its diagnostics.
    pub fn change(&mut self, uri: &str, change: Json) -> Vec<Json> {
        self.notifications.clear();
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": {"uri": uri, "version": 1}, "contentChanges": [change]}),
        );
        self.diagnostics(uri)
    }

    /// Waits for the next diagnostics of a file, unless they have come already.
    pub fn diagnostics(&mut self, uri: &str) -> Vec<Json> {
        loop {
            if let Some(found) = self.notifications.iter().position(|note| note.params["uri"] == uri) {
                return self.notifications.remove(found).params["diagnostics"].as_array().unwrap().clone();
            }
            if let Message::Notification(notification) = self.receive() {
                self.notifications.push(notification);
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

pub fn uri(path: &Path) -> String {
    format!("file://{}", path.canonicalize().unwrap().display()).replace(' ', "%20")
}

/// The position of a byte in a text whose lines end with LF or CRLF.
pub fn position(text: &str, offset: usize) -> Json {
    let before = &text[..offset];
    let line = before.rsplit('\n').next().unwrap();
    json!({"line": before.matches('\n').count(), "character": line.encode_utf16().count()})
}
