//! The language server, driven over its standard input and output. `test_real_client.py` uses a real client.

mod client;
mod completion;
mod hover;
mod quick_fixes;
mod rename;
mod robustness;
mod typing;

use serde_json::{Value as Json, json};

use crate::support::Workspace;
use client::{Client, position, uri};

/// A folder with a server on it.
struct Editor {
    folder: Workspace,
    client: Client,
}

impl Editor {
    fn new() -> Editor {
        let folder = Workspace::new();
        Editor { client: Client::start(folder.path()), folder }
    }

    /// Saves and opens a file, and gives its URI and its diagnostics.
    fn open(&mut self, name: &str, text: &str) -> (String, Vec<Json>) {
        let uri = uri(&self.folder.write(name, text));
        let diagnostics = self.client.open(&uri, text);
        (uri, diagnostics)
    }

    /// Opens a file in which `^` marks the cursor, and makes a request there with some `more` parameters.
    fn ask(&mut self, name: &str, marked: &str, method: &str, mut more: Json) -> Result<Json, String> {
        let (uri, _) = self.open(name, &marked.replace('^', ""));
        more["textDocument"] = json!({"uri": uri});
        more["position"] = position(marked, marked.find('^').unwrap());
        self.client.request(&format!("textDocument/{method}"), more)
    }
}

/// Makes the protocol's edits, which come in order, to a text.
fn apply(text: &str, edits: &Json) -> String {
    let offset = |place: &Json| {
        (0..=text.len()).find(|&at| text.is_char_boundary(at) && position(text, at) == *place).unwrap()
    };
    let mut edited = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        edited.replace_range(
            offset(&edit["range"]["start"])..offset(&edit["range"]["end"]),
            edit["newText"].as_str().unwrap(),
        );
    }
    edited
}
