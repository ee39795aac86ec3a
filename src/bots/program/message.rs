//! What a referee and a supervisor say to each other, as lines of JSON. Both processes run the same build,
//! so the format has no version. A bot's input can be huge, so it follows its order as plain bytes.

use std::ffi::OsString;
use std::io::{self, BufRead, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The process name of a supervisor. It is not `gridlaw`, so that the supervisor survives `pkill gridlaw`
/// and can clean up.
pub(super) const SUPERVISOR_NAME: &str = "bot-keeper";

/// The most bytes in a line of a bot's output.
pub(super) const MAX_LINE: usize = 64 * 1024;

/// The referee's first message.
#[derive(Serialize, Deserialize)]
pub(super) struct LaunchRequest {
    pub launch: Launch,
    pub stays_alive: bool,
    /// See `Protocol::reply_bytes`.
    pub reply_bytes: Option<Vec<u8>>,
    pub memory_mb: Option<u32>,
    pub log: Option<OsString>,
}

/// A command that works from any folder.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Launch {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    /// The paths that the scratch folder must link to. Each link has the file name of its target.
    pub links: Vec<OsString>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    /// Sends a prompt to the bot. The supervisor answers with one `Report`.
    Ask { limit: Duration },
    /// Sends the bot its last input, and ends the supervisor.
    Dismiss,
}

pub(super) type Report = Result<Answer, SupervisorError>;

/// What a bot did when it was asked. `unfinished` is what it wrote that is not yet a reply, and may be empty.
#[derive(Serialize, Deserialize)]
pub(super) enum Answer {
    Reply(String),
    /// A line of more than `MAX_LINE` bytes. The text is its start.
    Overlong(String),
    /// Text that the bot wrote between its last reply and this prompt.
    Unasked(String),
    /// The bot passed its limit on memory, in this turn or since the last.
    OverMemory,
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

/// A failure that is not the bot's fault, with the system's error message.
#[derive(Serialize, Deserialize)]
pub(super) enum SupervisorError {
    NotStarted(String),
    NoScratchFolder(String),
    UnwritableLog(String),
}

pub(super) fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    pipe.write_all(&line)?;
    pipe.flush()
}

pub(super) fn send_order(pipe: &mut impl Write, order: &Order, input: &str) -> io::Result<()> {
    serde_json::to_writer(&mut *pipe, &(order, input.len()))?;
    pipe.write_all(b"\n")?;
    pipe.write_all(input.as_bytes())?;
    pipe.flush()
}

/// Reads an order, and the input for the bot that comes with it.
pub(super) fn receive_order(pipe: &mut impl BufRead) -> io::Result<(Order, Vec<u8>)> {
    let (order, length) = receive(pipe)?;
    let mut input = vec![0; length];
    pipe.read_exact(&mut input)?;
    Ok((order, input))
}

pub(super) fn receive<T: DeserializeOwned>(pipe: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    pipe.read_line(&mut line)?;
    if !line.ends_with('\n') {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(serde_json::from_str(&line)?)
}
