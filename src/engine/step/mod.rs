//! Plays one step. The compiler's schedule gives the order of the stages, and the driver here runs it.

mod dispatch;
mod driver;
mod ordering;
mod reordering;
mod results;
mod stuck;
mod together;

pub(super) use driver::Step;
pub(crate) use reordering::{Order, Reordering, SEAT_ORDER, Streams};
pub(super) use results::side_score;

use super::{Action, Forfeit, MAX_SEATS};
use crate::compiler::Scope;
use crate::vm::Raised;

/// What one player does in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Play {
    /// Takes no action. That runs `on illegal`, or loses if the game has no such hook.
    #[default]
    Nothing,
    /// Takes an action, which need not be legal.
    Act(Action),
    /// Loses, without `on illegal`.
    Forfeit(Forfeit),
}

/// By seat. The entries of players who do not act are not looked at.
pub(crate) type Plays = [Play; MAX_SEATS];

pub(super) fn only_play(seat: usize, play: Play) -> Plays {
    let mut plays = Plays::default();
    plays[seat] = play;
    plays
}

/// All that differs between the uses of a step: real play, a forecast, and the check for seat bias.
pub(super) struct Policy<'a> {
    pub scope: Scope,
    /// Whether an illegal action stops the step before anything changes, rather than reaching `on illegal`.
    pub refuses_illegal: bool,
    /// Without one, the actions of a priority run in seat order.
    pub reordering: Option<Reordering<'a>>,
}

impl Policy<'_> {
    pub fn lenient(scope: Scope) -> Policy<'static> {
        Policy { scope, refuses_illegal: false, reordering: None }
    }

    pub fn strict(scope: Scope) -> Policy<'static> {
        Policy { scope, refuses_illegal: true, reordering: None }
    }
}

pub(crate) enum StepError {
    /// This seat's action is illegal, and the policy refuses that. Nothing has changed.
    Illegal(usize),
    /// A rule failed, as by dividing by zero. The step is half done.
    Failed(Raised),
}

impl From<Raised> for StepError {
    fn from(raised: Raised) -> StepError {
        StepError::Failed(raised)
    }
}
