//! Counting the sequences of legal steps: the usual check of a move generator.

use super::{Action, Match, Play, Plays};
use crate::check::MAX_SEATS;
use crate::diagnostic::{Diagnostic, Error};
use crate::stack::with_deep_stack;

impl Match {
    /// Counts the sequences of exactly `depth` steps in which every acting player takes a legal action.
    ///
    /// A finished match is not extended, and a player with no legal action has one choice.
    pub fn perft(&self, depth: u32) -> Result<u128, Error> {
        Ok(count(&mut self.clone(), depth, &mut Vec::new())?)
    }
}

/// What one level of the search needs. Levels are kept for use again, so that nothing is allocated.
struct Level {
    child: Match,
    actions: [Vec<Action>; MAX_SEATS],
}

fn count(state: &mut Match, depth: u32, spare: &mut Vec<Level>) -> Result<u128, Diagnostic> {
    if depth == 0 || state.is_over() {
        return Ok((depth == 0).into());
    }
    if depth == 1 {
        return state.acting().try_fold(1_u128, |product, seat| {
            Ok(product.saturating_mul(state.count_actions(seat)?.max(1).into()))
        });
    }
    let mut level =
        spare.pop().unwrap_or_else(|| Level { child: state.clone(), actions: Default::default() });
    for seat in state.acting() {
        state.list_actions(seat, &mut level.actions[seat])?;
    }
    let (mut picks, mut total) = ([0; MAX_SEATS], 0_u128);
    loop {
        let mut plays = Plays::default();
        for seat in state.acting() {
            plays[seat] =
                level.actions[seat].get(picks[seat]).map_or(Play::Nothing, |&action| Play::Act(action));
        }
        level.child.clone_from(state);
        level.child.advance(&plays)?;
        total = total.saturating_add(with_deep_stack(|| count(&mut level.child, depth - 1, spare))?);
        // The next combination, as on an odometer.
        let Some(seat) = state.acting().find(|&seat| picks[seat] + 1 < level.actions[seat].len()) else {
            break;
        };
        picks[seat] += 1;
        picks[..seat].fill(0);
    }
    spare.push(level);
    Ok(total)
}
