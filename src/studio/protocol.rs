//! What the page may ask for. A file is named by its URI, as in the language server's protocol.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::opponents::Opponent;
use super::play::{Keepsake, Question, Record};
use crate::base::diagnostic::{Code, Diagnostic};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Request {
    /// A message for the language server.
    Lsp {
        message: lsp_server::Message,
    },

    List,
    Open {
        uri: String,
    },
    /// The editor's text of a file. `base` is the saved text that it began from, if there was one.
    Edit {
        uri: String,
        text: String,
        base: Option<String>,
    },
    /// Drops a file's unsaved text too.
    Close {
        uri: String,
    },
    /// Writes nothing unless the file still holds `base`.
    Save {
        uri: String,
        text: String,
        base: Option<String>,
    },
    /// Saves a text as a new file, whose name is that of `uri` with `label` added.
    SaveCopy {
        uri: String,
        label: String,
        text: String,
    },
    CreateVariant {
        uri: String,
        title: String,
    },

    /// Chooses the game that is played, tested and tuned, and its match.
    Select {
        uri: String,
        record: Record,
    },
    /// The values to try, by the names that `--set` takes.
    Tune {
        settings: BTreeMap<String, String>,
    },
    /// Gives the text of the game's file with a value written into it.
    WriteValue {
        name: String,
        value: String,
    },
    Balance {
        agent: Opponent,
    },

    Start {
        record: Record,
    },
    /// Who plays each seat. `None` is a person.
    Seats {
        agents: Vec<Option<Opponent>>,
    },
    /// Chooses an action by its number. `turn` tells a late answer to an earlier prompt.
    Act {
        turn: u64,
        action: usize,
    },
    Undo,
    /// Forgets the steps after this many, and plays on.
    PlayFrom {
        step: usize,
    },
    Explain {
        question: Question,
    },
    /// Asks what `search` would play in the person's place.
    Hint,
    Keep {
        keepsake: Keepsake,
    },
}

/// The error for a request that the page should not have made.
pub(super) fn misuse(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadValue, message)
}
