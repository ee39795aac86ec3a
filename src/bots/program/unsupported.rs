//! Outside Unix, an outside program is refused as soon as its command is read.

use std::path::{Path, PathBuf};

use crate::agents::Agent;
use crate::base::diagnostic::{Code, Diagnostic, Error, Span};
use crate::bots::SeatConfig;
use crate::bots::protocol::Protocol;

#[derive(Clone)]
pub(crate) enum BotCommand {}

impl BotCommand {
    pub fn read(text: &Span, _folder: &Path) -> Result<BotCommand, Diagnostic> {
        Err(unsupported().label(text, "cannot be started"))
    }

    pub fn shell_line(&self) -> String {
        match *self {}
    }

    pub fn files(&self) -> Vec<PathBuf> {
        match *self {}
    }
}

pub(crate) fn seat(_: Protocol, command: &BotCommand, _: SeatConfig) -> Result<Box<dyn Agent>, Error> {
    match *command {}
}

pub(crate) fn supervise() -> Result<(), Diagnostic> {
    Err(unsupported())
}

pub(crate) fn can_measure_memory() -> bool {
    false
}

fn unsupported() -> Diagnostic {
    Diagnostic::new(Code::BotNotStarted, "outside programs can play only on Linux and other Unix systems")
        .with_help("on Windows, run gridlaw under WSL")
}
