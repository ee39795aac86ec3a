//! Writes a match as HackerRank shows it to a bot. `position.rs` reads it back.

use super::bikes;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::grid::Cell;
use crate::engine::{Game, Match};
use crate::lang::syntax::tree::ItemKind;
use crate::lang::variants::Rulebook;

/// The rows and columns of the fixed-size game, whose positions have no line of sizes.
const FIXED_SIDE: usize = 15;

pub(crate) fn check_fit(game: &Game, has_sizes: bool) -> Result<(), Diagnostic> {
    let format = if has_sizes { "the protocol `hackerrank`" } else { "the protocol `hackerrank-15`" };
    bikes::check_fit(format, game)?;
    let (rows, cols) = game.board_size().unwrap_or_default();
    if has_sizes || (rows, cols) == (FIXED_SIDE, FIXED_SIDE) {
        return Ok(());
    }
    let message = format!("{format} needs a board of 15 by 15, but this one is {rows} by {cols}");
    Err(Diagnostic::new(Code::UnfitRules, message)
        .with_help("its bots are not told the size; choose a map of 15 by 15, or the protocol `hackerrank`"))
}

pub(crate) fn position(state: &Match, mover: usize, has_sizes: bool) -> String {
    position_on(bikes::empty_board(state.game()), state, mover, has_sizes)
}

/// The text of a position. `empty_board` is the board without the bikes.
pub(super) fn position_on(empty_board: Vec<char>, state: &Match, mover: usize, has_sizes: bool) -> String {
    let place =
        |head: Option<Cell>| head.map_or("-1 -1".to_owned(), |cell| format!("{} {}", cell.row, cell.col));
    let heads: Vec<String> = bikes::heads(state).into_iter().map(place).collect();
    let geometry = state.game().schema().geometry;
    let sizes = if has_sizes { format!("{} {}\n", geometry.rows, geometry.cols) } else { String::new() };
    format!("{}\n{}\n{sizes}{}", letter(state.game(), mover), heads.join(" "), grid_on(empty_board, state))
}

pub(super) fn grid_on(mut empty_board: Vec<char>, state: &Match) -> String {
    bikes::draw_trails(state, &mut empty_board, |seat| letter(state.game(), seat));
    bikes::grid_text(&empty_board, state.game().schema().geometry.cols)
}

pub(super) fn letter(game: &Game, seat: usize) -> char {
    game.schema().homes[seat].characters[0]
}

/// Whether `text` holds a whole position, so that a bot need not wait for the end of its input.
///
/// Without a line of sizes, only a position of the fixed-size game can be recognised as complete.
pub(crate) fn is_complete(book: &Rulebook, text: &str) -> bool {
    let players = book.definitions.iter().filter(|definition| definition.heading.kind == ItemKind::Player);
    let words: Vec<&str> = text.split_whitespace().skip(1 + 2 * players.count()).collect();
    let width = |word: &&str| word.chars().count();
    if let [rows, cols, grid @ ..] = &words[..]
        && let (Ok(rows), Ok(cols)) = (rows.parse::<usize>(), cols.parse::<usize>())
    {
        return !grid.is_empty() && grid.iter().map(width).sum::<usize>() >= rows.saturating_mul(cols);
    }
    words.len() == FIXED_SIDE && words.iter().all(|row| width(row) == FIXED_SIDE)
}
