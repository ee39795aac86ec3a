//! Outside programs as agents.

use std::path::Path;

use super::protocol::Protocol;
use super::{Agent, Seating};
use crate::diagnostic::{Diagnostic, Error, Span};

/// The command that starts a bot.
#[derive(Clone)]
pub(crate) struct BotCommand;

impl BotCommand {
    /// Its relative paths count from `folder`.
    pub fn read(_text: &Span, _folder: &Path) -> Result<BotCommand, Diagnostic> {
        todo!()
    }
}

pub(super) fn seat(
    _protocol: Protocol,
    _command: &BotCommand,
    _seating: Seating,
) -> Result<Box<dyn Agent>, Error> {
    todo!()
}
