//! Those who choose actions: the `Agent` trait, the built-in players, and a person at the terminal.

mod human;
mod mcts;
mod random;

pub(crate) use human::Human;
pub(crate) use mcts::{Budget, Mcts};
pub(crate) use random::Random;

use std::path::PathBuf;
use std::time::Duration;

use crate::base::diagnostic::Error;
use crate::engine::catalog::ConfiguredGame;
use crate::engine::{Action, Forfeit, Match, Play};

/// One seat's player, for one match.
pub(crate) trait Agent: Send {
    /// It is asked only when there is a legal action. An error ends the match without a result.
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error>;

    /// Whether it plays against the clock, and so must think while the others do.
    fn is_timed(&self) -> bool {
        false
    }

    /// The match has ended, or has been left unfinished.
    fn finish(&mut self, _state: &Match) {}
}

/// All that an agent may know when it chooses. Neither match foretells the real one's random draws.
///
/// A round of several steps is planned before any of it is played, with one turn for each step.
pub(crate) struct Turn<'a> {
    pub seat: usize,
    /// The match as it stands.
    pub known: &'a Match,
    /// What the agent has chosen for the round's earlier steps.
    pub planned: &'a [Play],
    /// The match after those choices alone. Its legal actions have been counted, which marks them.
    pub foreseen: &'a Match,
    /// How many actions are legal in `foreseen`. At least one is.
    pub choices: usize,
}

impl Turn<'_> {
    pub fn legal_actions(&self) -> impl Iterator<Item = Action> {
        self.foreseen.marked_actions(self.seat)
    }
}

pub(crate) enum Reply {
    /// One of the seat's own actions. It need not be legal.
    Act(Action),
    /// An action that is legal in no state, and why.
    NeverLegal(String),
    /// With a remark for the recording.
    Forfeit(Forfeit, String),
    /// Leaves the match unfinished.
    Quit,
}

/// What an agent is given when it sits down to a match.
pub(crate) struct SeatConfig<'a> {
    pub configured: &'a ConfiguredGame,
    pub seat: usize,
    /// For a built-in agent's own draws. No outside program may learn it.
    pub seed: u64,
    pub limits: TimeLimits,
    /// The file for an outside program's standard error. It is made only if there is any.
    pub log: Option<PathBuf>,
}

/// How long an outside program may think.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TimeLimits {
    pub each_move: Duration,
    pub first_move: Duration,
}
