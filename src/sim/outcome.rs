//! Results and ranks.

use super::{Match, set_bits};
use crate::diagnostic::Error;

/// How a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// There is no result yet.
    Unfinished,
    /// The player in this seat has won.
    Win(usize),
    /// Nobody has won, or several have.
    Draw,
    /// The only player of a solitaire game has lost.
    Loss,
}

impl Outcome {
    /// The word for it in JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Outcome::Unfinished => "unfinished",
            Outcome::Win(_) => "win",
            Outcome::Draw => "draw",
            Outcome::Loss => "loss",
        }
    }
}

impl Match {
    /// The result so far.
    pub fn outcome(&self) -> Outcome {
        let mut winners = set_bits(self.machine.get(self.layout().winners));
        match (winners.next(), winners.next()) {
            _ if !self.is_over() => Outcome::Unfinished,
            (Some(winner), None) => Outcome::Win(winner),
            _ if self.game.players().len() == 1 && self.alive().count() == 0 => Outcome::Loss,
            _ => Outcome::Draw,
        }
    }

    /// Each player's `score`, if the game has one.
    pub fn scores(&mut self) -> Result<Option<Vec<i64>>, Error> {
        let Some(program) = self.game.compiled().programs.scores else { return Ok(None) };
        self.run(Some(program))?;
        let scores = self.layout().scores;
        Ok(Some(self.machine.memory[scores.at(0)..scores.at(scores.len as usize)].to_vec()))
    }

    /// Each player's rank, from 1: by winning, then by later elimination, then by score. Ties share a rank.
    pub fn ranks(&mut self) -> Result<Vec<usize>, Error> {
        let scores = self.scores()?;
        let layout = self.layout();
        let standing = |seat: usize| {
            let eliminated_at = self.machine.memory[layout.eliminated_at.at(seat)];
            let has_won = self.machine.get(layout.winners) >> seat & 1 == 1;
            let lasted = if eliminated_at == 0 { i64::MAX } else { eliminated_at };
            (has_won, lasted, scores.as_ref().map(|scores| scores[seat]))
        };
        let seats = 0..layout.seats();
        Ok(seats
            .clone()
            .map(|seat| 1 + seats.clone().filter(|&other| standing(other) > standing(seat)).count())
            .collect())
    }
}
