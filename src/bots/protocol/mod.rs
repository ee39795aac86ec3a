//! What a referee and a bot say to each other. Nothing here starts a process.

pub(super) mod messages;
mod reply;

use serde::Serialize;

use crate::agents::{Reply, Turn};
use crate::base::diagnostic::Diagnostic;
use crate::bots::SeatConfig;
use crate::engine::catalog::ConfiguredGame;
use crate::engine::{Game, Observation};
use crate::formats::{hackerrank, waterloo};
use messages::LegalForm;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    HackerRank,
    HackerRank15,
    Waterloo,
    Json,
    /// Like `Json`, but each legal action is only its text.
    JsonShort,
}

impl Protocol {
    pub const ALL: [Protocol; 5] = [
        Protocol::Json,
        Protocol::JsonShort,
        Protocol::HackerRank,
        Protocol::HackerRank15,
        Protocol::Waterloo,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Protocol::HackerRank => "hackerrank",
            Protocol::HackerRank15 => "hackerrank-15",
            Protocol::Waterloo => "waterloo",
            Protocol::Json => "json",
            Protocol::JsonShort => "json-short",
        }
    }

    pub fn named(name: &str) -> Option<Protocol> {
        Protocol::ALL.into_iter().find(|protocol| protocol.name() == name)
    }

    /// Whether one process plays the whole match, rather than one move.
    pub fn stays_alive(self) -> bool {
        matches!(self, Protocol::Waterloo | Protocol::Json | Protocol::JsonShort)
    }

    pub fn is_json(self) -> bool {
        matches!(self, Protocol::Json | Protocol::JsonShort)
    }

    /// The bytes that are each a whole reply, wherever they stand. It is `None` if a reply is a line.
    pub fn reply_bytes(self) -> Option<Vec<u8>> {
        (self == Protocol::Waterloo).then(|| waterloo::DIGITS.concat().into_bytes())
    }

    /// Checks that the game has everything that this protocol's messages refer to.
    pub fn check_fit(self, configured: &ConfiguredGame) -> Result<(), Diagnostic> {
        match self {
            Protocol::HackerRank => hackerrank::check_fit(&configured.game, true),
            Protocol::HackerRank15 => hackerrank::check_fit(&configured.game, false),
            Protocol::Waterloo => waterloo::check_fit(&configured.game),
            Protocol::Json | Protocol::JsonShort => Ok(()),
        }
    }

    /// What a bot reads before its first prompt. It may be empty.
    pub fn greeting(self, config: &SeatConfig) -> String {
        match self {
            Protocol::Json | Protocol::JsonShort => line(&messages::start(config)),
            _ => String::new(),
        }
    }

    /// What a bot reads before it answers, with its last line end.
    pub fn prompt(self, turn: &Turn) -> String {
        let forecast = || turn.forecast().to_match(0);
        match self {
            Protocol::HackerRank => hackerrank::position(&forecast(), turn.seat(), true),
            Protocol::HackerRank15 => hackerrank::position(&forecast(), turn.seat(), false),
            Protocol::Waterloo => waterloo::board(&forecast(), turn.seat()),
            Protocol::Json => line(&messages::turn(turn, LegalForm::Parts)),
            Protocol::JsonShort => line(&messages::turn(turn, LegalForm::Text)),
        }
    }

    /// Reads a bot's answer: one of its `reply_bytes`, or one line that is not blank, without the blanks around it.
    pub fn read_reply(self, game: &Game, seat: usize, line: &str) -> Reply {
        match self {
            Protocol::HackerRank | Protocol::HackerRank15 => reply::action(game, seat, line),
            Protocol::Waterloo => reply::digit(game, seat, line),
            Protocol::Json | Protocol::JsonShort => reply::json(game, seat, line),
        }
    }

    /// What a bot reads when the match is over. It may be empty.
    pub fn farewell(self, end: &Observation) -> String {
        match self {
            Protocol::Json | Protocol::JsonShort => messages::end(end).as_ref().map(line).unwrap_or_default(),
            _ => String::new(),
        }
    }
}

fn line(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("every key of a message is a string") + "\n"
}
