//! Results go to standard output, and everything else to standard error.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};

use crate::base::diagnostic::wording::printable;
use crate::base::diagnostic::{Code, Diagnostic, Error};

pub(super) type Outcome = Result<(), Failure>;

pub(super) enum Failure {
    Input(Error),
    Output(io::Error),
    /// The error has been printed already.
    Shown,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        match self {
            Failure::Output(cause) => {
                show(&[Diagnostic::new(Code::UnwritableFile, format!("cannot write the output: {cause}"))])
            }
            Failure::Input(error) => show(error.diagnostics()),
            Failure::Shown => {}
        }
        ExitCode::FAILURE
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Input(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        Failure::Input(diagnostic.into())
    }
}

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether the reader of standard output has left, as `head` does. A command that never ends by itself must ask.
pub(super) fn is_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

/// Runs a write to standard output, unless the reader has left. A closed pipe is no error and stops nothing,
/// so a command's exit status and the files that it saves do not depend on who reads its output.
pub(super) fn unless_closed(write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    if is_closed() {
        return Ok(());
    }
    match write() {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        written => written,
    }
}

/// Writes text, without its colours unless it goes to a terminal that wants them.
pub(super) fn print(text: &str) -> Outcome {
    let write = || {
        match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => {
                io::stdout().write_all(anstream::adapter::strip_str(text).to_string().as_bytes())?
            }
            _ => anstream::stdout().write_all(text.as_bytes())?,
        }
        io::stdout().flush()
    };
    unless_closed(write).map_err(Failure::Output)
}

/// Writes text for another program, byte for byte.
pub(super) fn print_exactly(text: &str) -> Outcome {
    print_bytes(text.as_bytes())
}

pub(super) fn print_bytes(bytes: &[u8]) -> Outcome {
    unless_closed(|| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()))
        .map_err(Failure::Output)
}

/// JSON escapes most controls by itself, but not those above 127, which some terminals obey.
pub(super) fn print_json(value: &serde_json::Value) -> Outcome {
    let mut line = String::new();
    for character in value.to_string().chars() {
        match character {
            '\u{7f}'..='\u{9f}' => line.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => line.push(character),
        }
    }
    print(&(line + "\n"))
}

/// Writes to standard error. A failure is ignored, as there is nowhere left to report it.
pub(super) fn remark(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}

pub(super) fn show(diagnostics: &[Diagnostic]) {
    let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    for diagnostic in diagnostics {
        remark(&(diagnostic.render(colour) + "\n"));
    }
}

/// Shows diagnostics, and fails if any is an error.
pub(super) fn conclude(diagnostics: &[Diagnostic]) -> Outcome {
    show(diagnostics);
    if diagnostics.iter().all(Diagnostic::is_warning) { Ok(()) } else { Err(Failure::Shown) }
}

/// Prints a user's own text.
pub(super) fn print_plain(text: &str) -> Outcome {
    print(&printable(text))
}
