//! The format of the 2010 Google AI Challenge, in which every bot sees itself as `1`.

use super::bikes::{self, FREE, MOVES, WALL};
use super::hackerrank;
use crate::base::diagnostic::wording::{counted, quoted};
use crate::base::diagnostic::{Code, Diagnostic, Source, Span};
use crate::base::grid::{MAX_CELLS, Picture};
use crate::engine::{Game, Match};

const FORMAT: &str = "the protocol `waterloo`";
/// The replies for `MOVES`.
pub(crate) const DIGITS: [&str; 4] = ["1", "2", "3", "4"];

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
    let geometry = state.game().schema().geometry;
    let mut cells: Vec<char> = bikes::empty_board(state.game())
        .into_iter()
        .map(|cell| if cell == WALL { WALL } else { ' ' })
        .collect();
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

/// The reply for an action. The format cannot express an action that a variant has added, so the first move
/// is sent instead.
pub(crate) fn reply_for(action: &str) -> &'static str {
    DIGITS[MOVES.iter().position(|name| *name == action).unwrap_or(0)]
}

/// Reads the rows that follow a line of `sizes`, and gives HackerRank's text for the board.
///
/// The reader takes the first seat, and each trail is only its head.
pub(crate) fn read_as_position(
    game: &Game,
    sizes: &Span,
    mut next_line: impl FnMut() -> Result<Option<Span>, Diagnostic>,
) -> Result<Source, Diagnostic> {
    let (cols, rows) = read_sizes(sizes)?;
    let mut lines = Vec::new();
    while lines.len() < rows {
        let cut_short = || {
            bad(
                format!("the board ends after {}", counted(lines.len(), "row")),
                sizes,
                &format!("calls for {rows}"),
            )
        };
        let line = next_line()?.ok_or_else(cut_short)?;
        let width = line.text().trim_end().chars().count();
        if width > cols {
            return Err(bad("a row of the board is too long".to_owned(), &line, &counted(width, "cell"))
                .label(sizes, counted(cols, "column")));
        }
        lines.push(line);
    }
    let picture = Picture::padded(lines, cols)?;
    if let Some((character, span)) = picture.first_unknown_character(&[WALL, ' ', '1', '2']) {
        return Err(bad(format!("a board cannot hold {character:?}"), &span, "not a cell"));
    }
    let head = |mark: char| match picture.cells_drawn_with(&[mark])[..] {
        [head] => Ok(format!("{} {}", head.row, head.col)),
        ref heads => Err(bad(
            format!("this board has {} drawn with `{mark}`", counted(heads.len(), "cell")),
            sizes,
            "needs exactly one",
        )),
    };
    let cells: Vec<char> = picture.characters().map(|cell| if cell == WALL { WALL } else { FREE }).collect();
    let (mover, grid) = (hackerrank::letter(game, 0), bikes::grid_text(&cells, cols));
    Ok(Source::new("the board", &format!("{mover}\n{} {}\n{rows} {cols}\n{grid}", head('1')?, head('2')?)))
}

/// Parses a line of sizes, which gives the columns and then the rows.
fn read_sizes(line: &Span) -> Result<(usize, usize), Diagnostic> {
    let numbers: Vec<Option<usize>> =
        line.text().split_whitespace().take(3).map(|word| word.parse().ok()).collect();
    let [Some(cols @ 1..), Some(rows @ 1..)] = numbers[..] else {
        let message = format!("expected a width and a height, but found {}", quoted(line.text()));
        return Err(bad(message, line, "not two numbers from 1 up"));
    };
    if rows.saturating_mul(cols) > MAX_CELLS {
        return Err(Picture::too_large(rows as u64, cols as u64, line));
    }
    Ok((cols, rows))
}

fn bad(problem: String, span: &Span, label: &str) -> Diagnostic {
    Diagnostic::new(Code::BadPosition, problem).label(span, label).with_help(
        "a board is `WIDTH HEIGHT`, then its rows: `#` for a wall, a blank for free, `1` for the bot and `2` for the other",
    )
}
