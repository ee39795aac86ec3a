//! Plays what the seats have planned for one step, as a referee does.

use crate::agents::Planner;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::wording::quoted;
use crate::engine::{Game, Match, Play, Plays};

/// What one player did in one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The step, counted from 1.
    pub step: u64,
    /// The player.
    pub seat: usize,
    /// What was played.
    pub play: Play,
}

/// Plays the next step of each acting seat's plan, or else `opening`. `note` hears of each play.
///
/// `game` is the match's own. It is passed apart so that it can be read while the match is stepped.
#[inline]
pub(super) fn play_planned_step(
    game: &Game,
    state: &mut Match,
    planners: &mut [Planner],
    opening: Option<&Plays>,
    mut note: impl FnMut(Played),
) -> Result<(), Diagnostic> {
    let (step, acting) = (state.steps() + 1, state.acting());
    let mut plays = Plays::default();
    for seat in acting.clone() {
        let play = match opening {
            Some(opening) => opening[seat],
            None => planners[seat].take_play(),
        };
        plays[seat] = match play {
            Play::Nothing => game.play_when_stuck(),
            play => play,
        };
    }
    let advanced = state.advance_leniently(&mut plays, |seat, action, refused| {
        let name = quoted(&game.action_name(action));
        planners[seat].remark = format!("{name} is refused: {}", refused.reason);
    });
    // The plays are recorded even if a rule fails in this step, so that the recording reproduces the error.
    for seat in acting {
        note(Played { step, seat, play: plays[seat] });
        if let Play::Forfeit(forfeit) = plays[seat] {
            state.note_forfeit(seat, forfeit, &planners[seat].remark);
        }
    }
    advanced
}
