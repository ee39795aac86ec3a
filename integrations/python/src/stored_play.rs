//! A play as a pickle holds it. Later releases must go on reading this form.

use gridlaw::{Forfeit, Game, Play, Played, Transcript};
use pyo3::prelude::*;

use crate::arguments::{action_number, no_such_action};

/// The step, the seat, and the action's number or one of the constants below.
pub type StoredPlay = (u64, usize, i64);

const NOTHING: i64 = -1;
/// An illegal action is the only way to forfeit in a match that Python plays.
const FORFEIT: i64 = -2;

pub fn store(game: &Game, played: &Played) -> StoredPlay {
    let code = match played.play {
        Play::Act(action) => action_number(game, action) as i64,
        Play::Forfeit(_) => FORFEIT,
        _ => NOTHING,
    };
    (played.step, played.seat, code)
}

pub fn restore(game: &Game, seed: u64, plays: &[StoredPlay]) -> PyResult<Transcript> {
    let mut transcript = Transcript::new(game, seed);
    for &(step, seat, code) in plays {
        let play = match code {
            NOTHING => Play::Nothing,
            FORFEIT => Play::Forfeit(Forfeit::Illegal),
            number => {
                Play::Act(game.numbered_action(number as usize).ok_or_else(|| no_such_action(game, number))?)
            }
        };
        transcript.push(step, seat, play);
    }
    Ok(transcript)
}
