//! Results and ranks.

use super::{Match, set_bits};
use crate::base::diagnostic::Error;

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
        let (has_score, seats) = (self.game.compiled().programs.scores.is_some(), self.layout().seats());
        Ok(Some(self.scores_by_seat()?[..seats].to_vec()).filter(|_| has_score))
    }

    /// Each player's rank, from 1: by winning, then by later elimination, then by score. Ties share a rank.
    pub fn ranks(&mut self) -> Result<Vec<usize>, Error> {
        let scores = self.scores_by_seat()?;
        let standing = |seat: usize| (self.fate(seat), scores[seat]);
        let seats = 0..self.layout().seats();
        Ok(seats
            .clone()
            .map(|seat| 1 + seats.clone().filter(|&other| standing(other) > standing(seat)).count())
            .collect())
    }
}
