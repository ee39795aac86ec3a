//! What a referee and a bot say to each other. Nothing here starts a process.

use super::{Reply, Seating, Turn};
use crate::catalog::Edition;
use crate::diagnostic::Diagnostic;
use crate::sim::{Game, Match};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    HackerRank,
    HackerRank15,
    Waterloo,
    Json,
}

impl Protocol {
    pub const ALL: [Protocol; 4] =
        [Protocol::Json, Protocol::HackerRank, Protocol::HackerRank15, Protocol::Waterloo];

    pub fn name(self) -> &'static str {
        match self {
            Protocol::HackerRank => "hackerrank",
            Protocol::HackerRank15 => "hackerrank-15",
            Protocol::Waterloo => "waterloo",
            Protocol::Json => "json",
        }
    }

    /// Whether one process plays the whole match, rather than one move.
    pub fn stays_alive(self) -> bool {
        matches!(self, Protocol::Waterloo | Protocol::Json)
    }

    /// Whether the game has all that this protocol speaks of.
    pub fn check_fit(self, _edition: &Edition) -> Result<(), Diagnostic> {
        todo!()
    }

    /// What a bot reads before its first prompt. It may be empty.
    pub fn greeting(self, _seating: &Seating) -> String {
        todo!()
    }

    /// What a bot reads before it answers, with its last line end.
    pub fn prompt(self, _turn: &Turn) -> String {
        todo!()
    }

    /// Reads a bot's answer: one line that is not blank, without the blanks around it.
    pub fn read_reply(self, _game: &Game, _seat: usize, _line: &str) -> Reply {
        todo!()
    }

    /// What a bot reads when the match is over. It may be empty.
    pub fn farewell(self, _state: &Match) -> String {
        todo!()
    }
}
