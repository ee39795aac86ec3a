//! A whole match in a few lines.

use std::fmt;

use anstream::adapter::strip_str;

use super::board::board;
use super::columns::columns;
use super::events::{describe, play_name, play_of};
use super::standings::standings;
use super::style::{self, BOLD, DIM, paint, plain};
use super::verdict::verdict;
use crate::base::diagnostic::Error;
use crate::base::diagnostic::wording::counted;
use crate::engine::Mark;
use crate::engine::{Actor, Event, Match, Outcome};

/// A longer list of plays is shown without its middle.
const MAX_PLAYS: usize = 12;
const MAX_TURNING_POINTS: usize = 8;

/// Collects a match's plays and turning points, step by step, for its summary.
#[derive(Default)]
pub(crate) struct MatchSummary {
    /// The names of the plays so far, by seat.
    plays: Vec<Vec<String>>,
    turning_points: Vec<Vec<String>>,
}

impl MatchSummary {
    pub fn add_step(&mut self, state: &Match) {
        let (game, entries) = (state.game(), state.entries().unwrap_or_default());
        self.plays.resize(game.players().len(), Vec::new());
        for entry in entries {
            let is_turning_point = match (&entry.event, entry.actor) {
                (Event::Chose(play), Actor::Player(seat)) => {
                    self.plays[seat].push(play_name(game, *play));
                    true
                }
                (Event::Marked { mark, .. }, _) => matches!(mark, Mark::Win | Mark::Lose | Mark::Draw),
                (event, _) => !matches!(
                    event,
                    Event::Changed { .. }
                        | Event::Drew { .. }
                        | Event::Abridged
                        | Event::Ordered { .. }
                        | Event::Summed { .. }
                ),
            };
            let Some(line) = describe(game, &entry.event).filter(|_| is_turning_point) else { continue };
            let subject = match (&entry.event, entry.actor) {
                (Event::Chose(_) | Event::Forfeited { .. }, Actor::Player(seat)) => {
                    format!("{} ", game.players()[seat])
                }
                (Event::Refused(_) | Event::Skipped, Actor::Player(seat)) => {
                    format!("{}'s {} ", game.players()[seat], play_name(game, play_of(entry.actor, entries)))
                }
                _ => String::new(),
            };
            let mut row = vec![format!("step {}", state.steps()), plain(&format!("{subject}{}", line.text))];
            row.extend(line.span.map(|rule| paint(DIM, &rule.file_and_line())));
            self.turning_points.push(row);
        }
        if let Some(verdict) = verdict(state, entries) {
            self.turning_points.push(vec![format!("step {}", state.steps()), plain(&verdict)]);
        }
    }

    /// The result, the actions, what decided it, the final board and the final state.
    pub fn render(&self, state: &mut Match) -> Result<String, Error> {
        let game = state.game().clone();
        let plays = |(seat, plays): (usize, &Vec<String>)| {
            let shown = abridged(plays, MAX_PLAYS, |skipped| paint(DIM, &format!("… {skipped} more …")));
            vec![style::player(game.schema(), seat), shown.join(" ")]
        };
        let plays: Vec<Vec<String>> =
            self.plays.iter().enumerate().filter(|(_, plays)| !plays.is_empty()).map(plays).collect();
        let turning_points =
            abridged(&self.turning_points, MAX_TURNING_POINTS, |skipped| vec![format!("… {skipped} more")]);
        let parts = [
            heading(state),
            columns(&plays, "  "),
            columns(&turning_points, "  "),
            board(state),
            standings(state)?,
        ];
        Ok(paragraphs(parts))
    }
}

/// The result so far, the board and the state, as the terminal shows them, without colour.
impl fmt::Display for Match {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Computing a score may fail until the match is over, and the text then has no standings.
        let standings = standings(&mut self.clone()).unwrap_or_default();
        let parts = [heading(self), board(self), standings];
        write!(formatter, "{}", strip_str(paragraphs(parts).trim_end()))
    }
}

fn heading(state: &Match) -> String {
    format!("{}: {}\n", paint(BOLD, state.game().title()), result_phrase(state))
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn abridged<T: Clone>(items: &[T], most: usize, gap: impl Fn(usize) -> T) -> Vec<T> {
    if items.len() <= most + 1 {
        return items.to_vec();
    }
    [&items[..most / 2], &[gap(items.len() - most)], &items[items.len() - most / 2..]].concat()
}

/// The result and the length of a match, as in "first wins after 6 steps".
pub(crate) fn result_phrase(state: &Match) -> String {
    let result = match state.outcome() {
        Outcome::Win(seat) => {
            format!(
                "{} wins",
                paint(style::of_player(state.game().schema(), seat).bold(), &state.game().players()[seat])
            )
        }
        Outcome::TeamWin(team) => format!("{} wins", paint(BOLD, state.game().schema().side_name(team))),
        Outcome::Draw => "a draw".to_owned(),
        Outcome::Loss => "lost".to_owned(),
        Outcome::Unfinished => "unfinished".to_owned(),
    };
    let mut length = counted(state.steps(), "step");
    if state.game().schema().steps_per_round > 1 {
        length.push_str(&format!(" ({})", counted(state.rounds(), "round")));
    }
    format!("{result} after {length}")
}
