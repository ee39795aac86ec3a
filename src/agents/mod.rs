//! The choosers of actions: the `Agent` trait, the built-in players, a person at the terminal, and the solver.

mod advice;
mod clock;
mod estimate;
mod human;
mod mcts;
mod planner;
mod plans;
mod random;
mod search;
pub(crate) mod solver;
mod turn;

pub(crate) use clock::Budget;
pub(crate) use human::Human;
pub(crate) use mcts::Mcts;
pub(crate) use planner::Planner;
pub use planner::ask;
pub(crate) use random::Random;
pub(crate) use search::{Search, hint};
pub use turn::Turn;

use crate::base::diagnostic::Error;
use crate::engine::{Action, Forfeit, Observation};

/// One seat's player. [`built_in_agent`](crate::built_in_agent) makes those that gridlaw has.
///
/// ```
/// use gridlaw::{Agent, Error, Game, Options, Play, Reply, Turn, ask};
///
/// struct Last;
///
/// impl Agent for Last {
///     fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
///         Ok(turn.legal_actions().last().map_or(Reply::Quit, Reply::Act))
///     }
/// }
///
/// let game = Game::load("connect_four")?;
/// let plan = ask(&mut Last, &game.start(0)?, 0, &Options::new())?;
/// assert_eq!(plan, [Play::Act(game.action(0, "Drop(6)")?)]);
/// # Ok::<(), Error>(())
/// ```
pub trait Agent: Send {
    /// A match is about to begin. `seed` is for the agent's own random choices.
    fn start(&mut self, _seed: u64) {}

    /// Follows [`Agent::start`], for work that should not count against the time of the first choice.
    fn prepare(&mut self, _start: &Observation) {}

    /// Chooses the action for one step. The agent is asked only when it has a legal action. An error ends the
    /// match without a result.
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error>;

    /// Whether the agent plays against the clock, and so must think at the same time as the others.
    fn is_timed(&self) -> bool {
        false
    }

    /// The match has ended, or has been left unfinished.
    fn finish(&mut self, _end: &Observation) {}
}

/// What an agent answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// An action. One that is not legal, or not the player's own, is dealt with as the rules deal with any illegal action.
    Act(Action),
    /// The agent named an action that is legal in no state. The text says why.
    NeverLegal(String),
    /// Loses the match, with a remark for the recording.
    Forfeit(Forfeit, String),
    /// Leaves the match unfinished.
    Quit,
    /// Leaves the match unfinished, and asks for the player's last choice to be taken back. `gridlaw play` does that.
    Undo,
}
