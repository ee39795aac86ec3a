//! One step of a match on one screen, for an animation.

use super::board::board;
use super::columns::{side_by_side, widest_line};
use super::explanation_text::explanation;
use super::standings::standings;
use super::style::{BOLD, paint};
use crate::engine::Match;

const GAP: usize = 2;

/// The title, the board and the stats, and below them what has just happened.
pub(crate) fn frame(state: &Match, width: usize) -> String {
    let board = board(state);
    // Computing a score may fail until the match is over, and the frame then has no standings.
    let stats = standings(&mut state.clone()).unwrap_or_default();
    let is_beside = !board.is_empty() && widest_line(&board) + GAP + widest_line(&stats) <= width;
    let scene = if is_beside { side_by_side(&board, &stats, GAP) } else { board + &stats };
    format!("{}\n{scene}{}", paint(BOLD, state.game().title()), explanation(state))
}
