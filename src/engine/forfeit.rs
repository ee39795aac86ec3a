//! Losses that a referee gives, whatever the rules say.

use super::journal::{Actor, Event};
use super::{Action, Game, Match, Play, Plays, Refused, StepError};
use crate::base::diagnostic::Diagnostic;

/// Why a player loses without playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Forfeit {
    Timeout,
    Crash,
    Unreadable,
    /// An illegal action, or no legal one, in a game without `on illegal`.
    Illegal,
    Resign,
}

impl Forfeit {
    pub const ALL: [Forfeit; 5] =
        [Forfeit::Timeout, Forfeit::Crash, Forfeit::Unreadable, Forfeit::Illegal, Forfeit::Resign];

    /// The word for it in scripts and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Forfeit::Timeout => "timeout",
            Forfeit::Crash => "crash",
            Forfeit::Unreadable => "unreadable",
            Forfeit::Illegal => "illegal",
            Forfeit::Resign => "resign",
        }
    }

    pub fn named(name: &str) -> Option<Forfeit> {
        Forfeit::ALL.into_iter().find(|forfeit| forfeit.name() == name)
    }

    /// Whether a bot failed to work, rather than to play well.
    pub fn is_fault(self) -> bool {
        matches!(self, Forfeit::Timeout | Forfeit::Crash | Forfeit::Unreadable)
    }
}

impl Game {
    /// What a referee plays for a player with no legal action.
    pub(crate) fn play_when_stuck(&self) -> Play {
        match self.compiled().programs.on_illegal {
            Some(_) => Play::Nothing,
            None => Play::Forfeit(Forfeit::Illegal),
        }
    }
}

impl Match {
    /// How a player has forfeited, if it has.
    pub(crate) fn forfeit(&self, seat: usize) -> Option<Forfeit> {
        self.machine.forfeits[seat]
    }

    /// Tells the journal of a forfeit in the step just played, with the referee's words for it.
    pub(crate) fn note_forfeit(&mut self, seat: usize, forfeit: Forfeit, remark: &str) {
        self.machine
            .record(Actor::Player(seat), || Some(Event::Forfeited { forfeit, remark: remark.to_owned() }));
    }

    /// Plays a step as a referee does: where an illegal action would be an error, its player forfeits.
    ///
    /// `plays` is left as it was played. Gives each such seat, with its action and why that was refused.
    pub(crate) fn advance_leniently(
        &mut self,
        plays: &mut Plays,
    ) -> Result<Vec<(usize, Action, Refused)>, Diagnostic> {
        let mut refusals = Vec::new();
        loop {
            let seat = match self.try_step(plays) {
                Ok(()) => return Ok(refusals),
                Err(StepError::Failed(raised)) => return Err(self.failure(raised)),
                Err(StepError::Illegal(seat)) => seat,
            };
            if let Play::Act(action) = plays[seat] {
                let refused = self.refusal(seat, action)?;
                refusals.extend(refused.map(|refused| (seat, action, refused)));
            }
            plays[seat] = Play::Forfeit(Forfeit::Illegal);
            // The step starts over, and so does its story.
            self.take_entries();
        }
    }
}
