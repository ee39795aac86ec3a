//! The format of the 2010 Google AI Challenge, in which every bot sees itself as `1`.

use super::bikes::{self, MOVES, WALL};
use crate::diagnostic::wording::counted;
use crate::diagnostic::{Code, Diagnostic};
use crate::sim::{Game, Match};

const FORMAT: &str = "the protocol `waterloo`";
/// The replies for `MOVES`.
const DIGITS: [&str; 4] = ["1", "2", "3", "4"];

pub(crate) fn check_fit(game: &Game) -> Result<(), Diagnostic> {
    bikes::check_fit(FORMAT, game)?;
    if game.players().len() == 2 {
        return Ok(());
    }
    let players = counted(game.players().len(), "player");
    let message = format!("{FORMAT} is for two players, but `{}` has {players}", game.source().name());
    Err(Diagnostic::new(Code::UnfitRules, message).with_help("use the protocol `hackerrank` or `json`"))
}

pub(crate) fn board(state: &Match, mover: usize) -> String {
    let geometry = state.layout().geometry;
    let mut cells: Vec<char> =
        bikes::ground(state.game()).into_iter().map(|cell| if cell == WALL { WALL } else { ' ' }).collect();
    bikes::draw_trails(state, &mut cells, |_| WALL);
    for (seat, head) in bikes::heads(state).into_iter().enumerate() {
        if let Some(head) = head {
            cells[geometry.index(head)] = if seat == mover { '1' } else { '2' };
        }
    }
    format!("{} {}\n{}", geometry.cols, geometry.rows, bikes::grid_text(&cells, geometry.cols))
}

/// The name of the action that a reply stands for.
pub(crate) fn move_of(reply: &str) -> Option<&'static str> {
    DIGITS.iter().position(|digit| *digit == reply).map(|index| MOVES[index])
}
