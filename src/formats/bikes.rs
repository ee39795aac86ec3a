//! What the formats for Tron see of a match: the walls, the heads and the trails.

use super::{stat_of_type, unfit};
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::grid::Cell;
use crate::base::value::{Type, Value};
use crate::engine::{Game, Match};

/// The moves in clockwise order, as the Waterloo format numbers them.
pub(super) const MOVES: [&str; 4] = ["UP", "RIGHT", "DOWN", "LEFT"];
pub(super) const WALL: char = '#';
pub(super) const FREE: char = '-';
const WAYS_TO_DRAW_FREE: [char; 3] = [FREE, ' ', '.'];

const USE_JSON: &str = "it is for `tron` and its variants; the protocol `json` suits every game";

/// Whether a game is enough like Tron for the protocol called `format`.
pub(super) fn check_fit(format: &str, game: &Game) -> Result<(), Diagnostic> {
    let lacks = |need: String| Err(unfit(format, game.source().name(), &need, USE_JSON));
    for (stat, ty) in [("pos", Type::Cell), ("trail", Type::Cells)] {
        if stat_of_type(game, stat, &ty).is_none() {
            return lacks(format!("a stat `{stat}` that is {}", ty.described()));
        }
    }
    for (seat, home) in game.schema().homes.iter().enumerate() {
        let player = quoted(&home.name);
        if home.characters.first().is_none_or(|mark| mark.is_whitespace() || [WALL, FREE].contains(mark)) {
            return lacks(format!("a letter for the player {player}"));
        }
        if let Some(name) = MOVES.into_iter().find(|name| game.action(seat, name).is_err()) {
            return lacks(format!("an action `{name}` for the player {player}"));
        }
    }
    let is_known = |mark: &char| *mark == WALL || WAYS_TO_DRAW_FREE.contains(mark);
    for terrain in &game.schema().terrains {
        if !terrain.indices.is_empty() && !terrain.characters.iter().any(is_known) {
            let message = format!("{format} cannot show the terrain {}", quoted(&terrain.name));
            return Err(Diagnostic::new(Code::UnfitRules, message)
                .label(&terrain.declaration, "neither a wall (`#`) nor free (`-`)")
                .with_help(USE_JSON));
        }
    }
    Ok(())
}

/// The board without the bikes, row by row, whatever characters its map was drawn with.
pub(super) fn empty_board(game: &Game) -> Vec<char> {
    let mut cells = vec![FREE; game.schema().geometry.cells()];
    for terrain in &game.schema().terrains {
        if terrain.characters.contains(&WALL) {
            terrain.indices.iter().for_each(|index| cells[index] = WALL);
        }
    }
    cells
}

pub(super) fn heads(state: &Match) -> Vec<Option<Cell>> {
    let head = |seat| if let Some(Value::Cell(cell)) = state.stat(seat, "pos") { cell } else { None };
    (0..state.game().players().len()).map(head).collect()
}

/// Draws each seat's trail on `cells`, with its `mark`.
pub(super) fn draw_trails(state: &Match, cells: &mut [char], mark: impl Fn(usize) -> char) {
    for seat in 0..state.game().players().len() {
        if let Some(Value::Cells(trail)) = state.stat(seat, "trail") {
            trail.into_iter().for_each(|cell| cells[state.game().schema().geometry.index(cell)] = mark(seat));
        }
    }
}

/// The cells as text, with a line end after each row.
pub(super) fn grid_text(cells: &[char], cols: usize) -> String {
    cells.chunks(cols.max(1)).flat_map(|row| row.iter().chain(&['\n'])).collect()
}
