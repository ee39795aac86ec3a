//! A rules language and engine for turn-based grid games.
//!
//! A rule file of about a page defines a game. This crate compiles it into an action-dispatch table,
//! and one generic simulator plays it. The `gridlaw` program is a thin layer over it.
//!
//! ```
//! use gridlaw::{Game, Options, Outcome, Value};
//!
//! // A shipped game, with one parameter changed. A path works too.
//! let game = Game::load_with("battle", &Options::new().set("block=20"))?;
//! assert_eq!(game.players(), ["first", "second"]);
//!
//! let mut fight = game.start(0)?;
//! assert_eq!(fight.legal_actions(0)?.len(), 12);
//!
//! for (first, second) in [("MoveRight", "DoubleLeft"), ("BladeStrike", "Guard")] {
//!     fight.step(&[Some(game.action(0, first)?), Some(game.action(1, second)?)])?;
//! }
//! assert_eq!(fight.stat(1, "hp"), Some(Value::Int(90)));
//! assert_eq!(fight.outcome(), Outcome::Unfinished);
//! # Ok::<(), gridlaw::Error>(())
//! ```
//!
//! | To | Use | As in the command |
//! |---|---|---|
//! | describe a game | [`Game::schema`], [`Game::table`], [`shipped_games`] | `table`, `games` |
//! | list and play actions, by name or by number | [`Match::legal_actions`], [`Match::step`], [`Match::step_numbers`] | |
//! | see what a player knows | [`Match::observe`] | |
//! | ask an agent for an action | [`Agent`], [`built_in_agent`], [`ask`] | `position` |
//! | play a match between agents | [`MatchRunner`] | `play` |
//! | step many matches, as an environment for learning does | [`MatchBatch`] | |
//! | let an agent play under another referee | [`JsonBot`] | `bot` |
//! | record a match, or write its replay page | [`Transcript`] | `play --record`, `--html` |
//! | send a game to another process | [`Game::pack`] | |
//! | run a script | [`Script`] | `run` |
//! | learn why a step went as it did | [`Explanation`] | `run --explain` |
//! | check or test a file | [`check()`], [`test()`] | `check`, `test` |
//! | format a file | [`format()`] | `fmt` |
//! | build an editor | [`analyse`], [`tokens`] | |
//! | read the founding games' formats | [`judge`], [`Position`] | `judge`, `position` |
//! | count or time matches | [`Match::perft`], [`Match::play_randomly`] | `perft`, `bench` |

// Each module uses only those above it. The core comes first: see `.clippy.toml` for what it may not call.
#[deny(clippy::disallowed_methods)]
mod base;

#[deny(clippy::disallowed_methods)]
mod lang;

#[deny(clippy::disallowed_methods)]
mod vm;

#[deny(clippy::disallowed_methods)]
mod compiler;

#[deny(clippy::disallowed_methods)]
mod engine;

#[deny(clippy::disallowed_methods)]
mod formats;

#[deny(clippy::disallowed_methods)]
mod view;

#[deny(clippy::disallowed_methods)]
mod agents;

mod bots;

mod contest;

mod balance;

mod lsp;

mod studio;

mod cli;

pub use agents::{Agent, Reply, Turn, ask};
pub use base::diagnostic::{Code, Diagnostic, Error, Location, Source};
pub use base::grid::{Cell, Offset};
pub use base::value::{Kind, Type, Value};
pub use bots::{JsonBot, built_in_agent};
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use contest::referee::{MatchBatch, MatchRunner, Played, Transcript};
pub use engine::catalog::{Options, shipped_games};
pub use engine::script::{Analysis, Playthrough, Script, TestResult, analyse, check, test};
pub use engine::{
    Action, ActionRow, Backend, Dimension, Forfeit, Game, KindLegend, LegalNumbers, Match, Observation,
    Observations, Outcome, Play, Region, Schema, Seats, StoredValue, TableRow, Team, Variable,
};
pub use formats::{Position, judge};
pub use lang::format::format;
pub use lang::reference::{NameKind, Reference};
pub use lang::syntax::{Token, TokenKind, tokens};
pub use view::{Change, Explanation, ExplanationLine, ExplanationPart};
