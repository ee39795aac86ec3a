//! Talks to a studio as its page does.

use std::collections::VecDeque;
use std::net::TcpStream;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::support::studio::Studio;

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    /// The events that came while something else was awaited.
    events: VecDeque<Value>,
    last_id: u64,
}

pub fn uri(path: &Path) -> String {
    format!("file://{}", path.display())
}

impl Client {
    pub fn connect(studio: &Studio) -> Client {
        let stream = TcpStream::connect(studio.host()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        let address = format!("ws://{}/socket?token={}", studio.host(), studio.token());
        Client {
            socket: tungstenite::client(address, stream).unwrap().0,
            events: VecDeque::new(),
            last_id: 0,
        }
    }

    pub fn tell(&mut self, request: Value) {
        self.socket.send(Message::text(request.to_string())).unwrap();
    }

    /// Gives the result, or the error's message.
    pub fn ask(&mut self, mut request: Value) -> Result<Value, String> {
        self.last_id += 1;
        request["id"] = json!(self.last_id);
        self.tell(request);
        loop {
            let message = self.receive();
            if message["id"] != self.last_id {
                self.events.push_back(message);
            } else if let Some(error) = message["error"]["message"].as_str() {
                return Err(error.to_owned());
            } else {
                return Ok(message["result"].clone());
            }
        }
    }

    /// The data of the next such event that fits. Earlier ones of that name are dropped.
    pub fn event(&mut self, name: &str, fits: impl Fn(&Value) -> bool) -> Value {
        loop {
            let Some(place) = self.events.iter().position(|event| event["event"] == name) else {
                let message = self.receive();
                self.events.push_back(message);
                continue;
            };
            let data = self.events.remove(place).unwrap()["data"].take();
            if fits(&data) {
                return data;
            }
        }
    }

    fn receive(&mut self) -> Value {
        serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap()
    }

    /// Opens a file, and makes it the game that is played, with the steps given. Gives its URI.
    pub fn select(&mut self, uri: &str, steps: Value) -> String {
        let uri = self.ask(json!({"type": "open", "uri": uri})).unwrap()["uri"].as_str().unwrap().to_owned();
        self.tell(json!({"type": "select", "uri": uri, "record": {"seed": 1, "steps": steps}}));
        uri
    }

    pub fn edit(&mut self, uri: &str, text: &str) {
        self.tell(json!({"type": "edit", "uri": uri, "text": text, "base": null}));
    }

    /// The next state of the match in which a person has to choose.
    pub fn prompt(&mut self) -> Value {
        self.event("match", |update| update["prompt"].is_object())
    }

    pub fn ask_language_server(&mut self, method: &str, params: Value) -> Value {
        self.tell(json!({"type": "lsp", "message": {"id": method, "method": method, "params": params}}));
        self.event("lsp", |message| message["id"] == method)
    }

    pub fn open_in_language_server(&mut self, uri: &str, text: &str) {
        let document = json!({"uri": uri, "languageId": "gridlaw", "version": 1, "text": text});
        let message = json!({"method": "textDocument/didOpen", "params": {"textDocument": document}});
        self.tell(json!({"type": "lsp", "message": message}));
    }
}
