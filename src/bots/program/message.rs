//! What a referee and a supervisor say to each other, as lines of JSON. Both are the same build.

use std::ffi::OsString;
use std::io::{self, BufRead, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// What `ps` calls a supervisor. Whoever kills all that is called `gridlaw` leaves it to clean up.
pub(super) const SUPERVISOR_NAME: &str = "bot-keeper";

/// The most bytes in a line of a bot's output.
pub(super) const MAX_LINE: usize = 64 * 1024;

/// The referee's first message.
#[derive(Serialize, Deserialize)]
pub(super) struct LaunchRequest {
    pub launch: Launch,
    pub stays_alive: bool,
    pub log: Option<OsString>,
}

/// A command that works from any folder.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Launch {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// What the scratch folder must have a link to, under the same name.
    pub links: Vec<OsString>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    /// Gets one `Report`.
    Ask { input: String, limit: Duration },
    /// The last order.
    Dismiss { input: String },
}

pub(super) type Report = Result<Answer, SupervisorError>;

/// What a bot did when it was asked. `unfinished` is what it wrote with no line end, and may be empty.
#[derive(Serialize, Deserialize)]
pub(super) enum Answer {
    Line(String),
    /// With the start of the line.
    Overlong(String),
    /// What it wrote between its last reply and this prompt.
    Unasked(String),
    TimedOut {
        unfinished: String,
    },
    Ended {
        unfinished: String,
        ending: Ending,
        last_error: String,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Ending {
    Status(i32),
    Signal(i32),
}

/// What went wrong through no fault in the bot's play, with the system's words for it.
#[derive(Serialize, Deserialize)]
pub(super) enum SupervisorError {
    NotStarted(String),
    NoScratchFolder(String),
    UnwritableLog(String),
}

pub(super) fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    pipe.write_all(&line)
}

pub(super) fn receive<T: DeserializeOwned>(pipe: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    pipe.read_line(&mut line)?;
    if !line.ends_with('\n') {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(serde_json::from_str(&line)?)
}
