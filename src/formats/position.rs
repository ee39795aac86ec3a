//! HackerRank's position format for Tron: the mover, the heads, the sizes, and the grid.

use std::fmt;

use super::bikes::{FREE, heads};
use super::{hackerrank, unfit};
use crate::base::diagnostic::wording::{counted, quoted, suggest};
use crate::base::diagnostic::{Code, Diagnostic, Error, Source, Span};
use crate::base::grid::{Cell, MAX_CELLS, Picture};
use crate::base::value::Value;
use crate::engine::catalog::{self, Options};
use crate::engine::{Action, Match, Play, Plays};
use crate::lang::check::Map;
use crate::lang::syntax::tree::{Body, ItemKind};
use crate::lang::variants::Rulebook;

const FORM: &str = "a position is the player to move, each player's row and column, the rows and columns of the grid, and the grid";

/// A match in the middle of play, as HackerRank shows it to a bot.
///
/// `Display` writes it in the form in which it was read.
#[derive(Debug)]
pub struct Position {
    state: Match,
    mover: usize,
    grid: Picture,
    has_sizes: bool,
}

/// A player as the position format describes it.
struct Bike<'a> {
    name: &'a str,
    characters: Vec<char>,
}

impl Position {
    /// Reads a position, with or without its line of sizes, for the game in `rules`.
    pub fn read(rules: &Source, position: &Source, options: &Options) -> Result<Position, Error> {
        Position::read_for(&catalog::read_rulebook(rules)?, position, options, options.seed.unwrap_or(0))
    }

    pub(crate) fn read_for(
        book: &Rulebook,
        position: &Source,
        options: &Options,
        seed: u64,
    ) -> Result<Position, Error> {
        let mut setup = options.setup()?;
        let bikes = bikes(book)?;
        let mut reader = Reader::new(position);
        let mover = reader.mover(&bikes)?;
        let heads = bikes.iter().map(|bike| reader.head(bike.name)).collect::<Result<Vec<_>, _>>()?;
        let sizes = reader.sizes();
        let rows = reader.grid(sizes.as_ref())?;
        let grid = Picture::new(rows.clone())?;
        for (seat, (bike, (head, span))) in bikes.iter().zip(heads).enumerate() {
            let geometry = grid.geometry();
            if geometry.index(head) == geometry.nowhere() {
                let size = format!("the grid is {} by {}", geometry.rows, geometry.cols);
                return Err(bad(format!("the head of `{}` is off the grid", bike.name), &span, &size).into());
            }
            let mut trail = grid.cells_drawn_with(&bike.characters);
            trail.push(head);
            setup
                .starts
                .extend([("pos", seat, Value::Cell(Some(head))), ("trail", seat, Value::Cells(trail))]);
        }
        setup.map = Some(Map::Rows(rows));
        let mut state = catalog::compile(book, &setup, options.backend)?.start(seed)?;
        state.give_turn(mover);
        Ok(Position { state, mover, grid, has_sizes: sizes.is_some() })
    }

    /// The seat of the player to move.
    pub fn mover(&self) -> usize {
        self.mover
    }

    /// The match that the position stands for.
    pub fn state(&self) -> &Match {
        &self.state
    }

    /// The legal actions of the player to move.
    pub fn legal_actions(&mut self) -> Result<Vec<Action>, Error> {
        self.state.legal_actions(self.mover)
    }

    /// Plays some players' actions, each given with its seat.
    ///
    /// If every acting player has an action, a whole step is played. Otherwise the actions must be legal,
    /// their effects apply, and no result is judged.
    pub fn play(&mut self, actions: &[(usize, Action)]) -> Result<(), Error> {
        let (mut plays, mut given) = (Plays::default(), 0);
        for &(seat, action) in actions {
            if !self.state.acting().any(|acting| acting == seat)
                || !self.state.game().offers(seat, action)
                || given >> seat & 1 == 1
            {
                let player = self.state.game().players().get(seat).map_or("?", String::as_str);
                let help = if self.state.is_over() {
                    "the match is over"
                } else {
                    "give at most one action to each player who acts"
                };
                return Err(Diagnostic::new(Code::IllegalAction, format!("`{player}` cannot act here"))
                    .with_help(help)
                    .into());
            }
            plays[seat] = Play::Act(action);
            given |= 1 << seat;
        }
        if !self.state.is_over() && actions.len() == self.state.acting().count() {
            self.state.advance(&plays)?;
        } else {
            self.state.apply_only(given, &plays)?;
        }
        Ok(())
    }

    /// The reason for each illegal action among `actions`.
    pub(crate) fn refusals(&mut self, actions: &[(usize, Action)]) -> Vec<String> {
        let game = self.state.game().clone();
        let mut reasons = Vec::new();
        for &(seat, action) in actions.iter().filter(|&&(seat, action)| game.offers(seat, action)) {
            // An error in the rule is reported when the action is played.
            if let Ok(Some(refused)) = self.state.refusal(seat, action) {
                let (player, name) = (&game.players()[seat], game.action_name(action));
                let rule = refused.clause.file_and_line();
                reasons.push(format!("{player}'s {name} is refused: {} ({rule})", refused.reason));
            }
        }
        reasons
    }

    pub(crate) fn heads(&self) -> Vec<Option<Cell>> {
        heads(&self.state)
    }

    /// The grid as it was read, with the trails as they are now.
    pub(crate) fn rows(&self) -> Vec<String> {
        hackerrank::grid_on(self.empty_board(), &self.state).lines().map(str::to_owned).collect()
    }

    fn empty_board(&self) -> Vec<char> {
        let seats = &self.state.game().schema().homes;
        let is_trail = |character: &char| seats.iter().any(|seat| seat.characters.contains(character));
        self.grid.characters().map(|drawn| if is_trail(&drawn) { FREE } else { drawn }).collect()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&hackerrank::position_on(
            self.empty_board(),
            &self.state,
            self.mover,
            self.has_sizes,
        ))
    }
}

fn bikes(book: &Rulebook) -> Result<Vec<Bike<'_>>, Error> {
    let lacks = |need: &str| unfit("a position", book.source.name(), need, "use `tron`, or a variant of it");
    for stat in ["pos", "trail"] {
        let mut headings = book.definitions.iter().map(|definition| &definition.heading);
        if !headings.any(|heading| heading.kind == ItemKind::Stat && heading.span().text() == stat) {
            return Err(lacks(&format!("a stat `{stat}`")).into());
        }
    }
    let mut bikes = Vec::new();
    for definition in book.definitions.iter() {
        let Body::Player { characters, .. } = &definition.body else { continue };
        let name = definition.heading.span().text();
        if characters.is_empty() {
            return Err(lacks(&format!("a character for the player `{name}`")).into());
        }
        bikes.push(Bike {
            name,
            characters: characters.iter().flat_map(|written| written.text().chars()).collect(),
        });
    }
    Ok(bikes)
}

struct Reader {
    /// The unread words in reverse order, so that the next one can be popped.
    words: Vec<Span>,
    last: Span,
}

impl Reader {
    fn new(source: &Source) -> Reader {
        let text = source.text();
        let span_of = |word: &str| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            source.span(start..start + word.len())
        };
        // A grid within `MAX_CELLS` cannot have more words than this, so the rest are not read.
        let mut words: Vec<Span> = text.split_whitespace().take(2 * MAX_CELLS).map(span_of).collect();
        words.reverse();
        Reader { words, last: source.span(0..0) }
    }

    fn word(&mut self, what: &str) -> Result<Span, Diagnostic> {
        let word = self.words.pop().ok_or_else(|| {
            bad(format!("the position ends where {what} should be"), &self.last, "the last word")
        })?;
        self.last = word.clone();
        Ok(word)
    }

    fn mover(&mut self, bikes: &[Bike]) -> Result<usize, Diagnostic> {
        let word = self.word("the player to move")?;
        let is_meant = |bike: &Bike| {
            bike.name == word.text() || word.text().parse().is_ok_and(|mark| bike.characters.contains(&mark))
        };
        bikes.iter().position(is_meant).ok_or_else(|| {
            let help = suggest(word.text(), "player", bikes.iter().map(|bike| bike.name));
            bad(
                format!("expected the player to move, but found {}", quoted(word.text())),
                &word,
                "not a player",
            )
            .with_help(help)
        })
    }

    fn head(&mut self, player: &str) -> Result<(Cell, Span), Diagnostic> {
        let mut number = |part: &str| {
            let word = self.word(&format!("the {part} of `{player}`"))?;
            let problem = || format!("expected the {part} of `{player}`, but found {}", quoted(word.text()));
            word.text()
                .parse()
                .map(|number| (number, word.clone()))
                .map_err(|_| bad(problem(), &word, "not a number from 0 up"))
        };
        let ((row, first), (col, last)) = (number("row")?, number("column")?);
        Ok((Cell { row, col }, first.to(&last)))
    }

    /// Reads the line of sizes, which a position of the fixed-size game does not have.
    fn sizes(&mut self) -> Option<(usize, usize, Span)> {
        let [.., cols, rows] = &self.words[..] else { return None };
        let sizes = (rows.text().parse().ok()?, cols.text().parse().ok()?, rows.to(cols));
        self.words.truncate(self.words.len() - 2);
        self.last = sizes.2.clone();
        Some(sizes)
    }

    fn grid(&mut self, sizes: Option<&(usize, usize, Span)>) -> Result<Vec<Span>, Diagnostic> {
        let first = self.word("the grid")?;
        let words: Vec<Span> = std::iter::once(first).chain(self.words.drain(..).rev()).collect();
        let Some(&(rows, cols, ref sizes)) = sizes else { return Ok(words) };
        if rows.saturating_mul(cols) > MAX_CELLS {
            return Err(Picture::too_large(rows as u64, cols as u64, sizes));
        }
        let mut grid = Vec::new();
        for word in &words {
            // Line breaks carry no meaning, so one word may hold several rows.
            let mut edges: Vec<usize> =
                word.text().char_indices().map(|(at, _)| at).take(MAX_CELLS + 1).collect();
            if cols == 0 || !edges.len().is_multiple_of(cols) {
                let wrong = bad(
                    "a row of the grid has the wrong length".to_owned(),
                    word,
                    &counted(edges.len(), "cell"),
                );
                return Err(wrong.label(sizes, counted(cols, "column")));
            }
            edges.push(word.text().len());
            grid.extend(
                (0..edges.len() - 1).step_by(cols).map(|cell| word.part(edges[cell]..edges[cell + cols])),
            );
        }
        if grid.len() != rows {
            let wrong = bad(
                format!("the grid has {}, not {rows}", counted(grid.len(), "row")),
                sizes,
                "rows, then columns",
            );
            return Err(wrong.label(&words[words.len() - 1], "the last row"));
        }
        Ok(grid)
    }
}

fn bad(problem: String, span: &Span, label: &str) -> Diagnostic {
    Diagnostic::new(Code::BadPosition, problem).label(span, label).with_help(FORM)
}
