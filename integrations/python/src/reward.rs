//! How rewards follow from results and scores.

use gridlaw::{Error, Game, Match, MatchBatch, Outcome, Schema};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Reward {
    /// 1 for a win, -1 for a loss and 0 for a draw, once it is certain.
    Result,
    /// Each change in the score of a player's side.
    Score,
}

impl Reward {
    /// With no name, it is the score in a game that has one and no rival to beat.
    pub fn named(name: Option<&str>, game: &Game) -> PyResult<Reward> {
        let schema = game.schema();
        let has_one_side = schema.players.len() == 1 || schema.teams.len() == 1;
        match name {
            None if schema.has_score && has_one_side => Ok(Reward::Score),
            None | Some("result") => Ok(Reward::Result),
            Some("score") if schema.has_score => Ok(Reward::Score),
            Some("score") => {
                Err(PyValueError::new_err(format!("{:?} has no `score` to reward", game.title())))
            }
            Some(other) => {
                Err(PyValueError::new_err(format!("`reward` is \"result\" or \"score\", not {other:?}")))
            }
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Reward::Result => "result",
            Reward::Score => "score",
        }
    }
}

/// What has been paid in one match of a batch so far.
#[derive(Default)]
pub struct Ledger {
    /// A bit for each seat whose result is certain. Such a seat gets no further reward.
    pub terminated: u64,
    /// By seat: the score as it was last seen. It is empty unless scores are rewarded.
    pub scores: Vec<i64>,
}

impl Ledger {
    /// Begins with a match at its start. The score that it starts with is not rewarded.
    pub fn open(&mut self, reward: Reward, batch: &mut MatchBatch, index: usize) {
        self.terminated = 0;
        if reward == Reward::Score {
            let seats = batch.state(index).game().players().len();
            self.scores = batch.scores(index).ok().flatten().unwrap_or_else(|| vec![0; seats]);
        }
    }

    /// Writes each seat's reward since the last call, into zeros. After an error, the ledger is as it was.
    pub fn pay(
        &mut self,
        reward: Reward,
        batch: &mut MatchBatch,
        index: usize,
        rewards: &mut [f32],
    ) -> Result<(), Error> {
        let terminated = terminated_seats(batch.state(index));
        match reward {
            Reward::Result if terminated == self.terminated => {}
            Reward::Result => pay_results(terminated & !self.terminated, batch, index, rewards)?,
            Reward::Score => self.pay_scores(batch, index, rewards)?,
        }
        self.terminated = terminated;
        Ok(())
    }

    pub fn is_terminated(&self, seat: usize) -> bool {
        has_seat(self.terminated, seat)
    }

    fn pay_scores(&mut self, batch: &mut MatchBatch, index: usize, rewards: &mut [f32]) -> Result<(), Error> {
        let (scores, state) = (batch.scores(index), batch.state(index));
        let scores = match scores {
            // A score may make sense only at the end.
            Err(_) if !state.is_over() => return Ok(()),
            scores => scores?.expect("the game has a score"),
        };
        for (seat, reward) in rewards.iter_mut().enumerate().filter(|&(seat, _)| !self.is_terminated(seat)) {
            let side =
                (0..scores.len()).filter(|&other| has_seat(side_of(state.game().schema(), seat), other));
            *reward = side
                .map(|member| i128::from(scores[member]) - i128::from(self.scores[member]))
                .sum::<i128>() as f32;
        }
        self.scores = scores;
        Ok(())
    }
}

/// A player who is out shares the result of its team, so that is certain only when the whole team is out.
pub fn terminated_seats(state: &Match) -> u64 {
    let schema = state.game().schema();
    let everyone = (1 << schema.players.len()) - 1;
    if state.is_over() {
        return everyone;
    }
    state.alive().fold(everyone, |out, seat| out & !side_of(schema, seat))
}

/// As in a contest, a draw counts only for those who share the first place.
fn pay_results(seats: u64, batch: &mut MatchBatch, index: usize, rewards: &mut [f32]) -> Result<(), Error> {
    let state = batch.state(index);
    let (winners, is_draw) = (state.winners(), state.outcome() == Outcome::Draw);
    let ranks = if is_draw { batch.ranks(index)? } else { Vec::new() };
    for (seat, reward) in rewards.iter_mut().enumerate().filter(|&(seat, _)| has_seat(seats, seat)) {
        *reward = if winners.clone().any(|winner| winner == seat) {
            1.0
        } else if ranks.get(seat) == Some(&1) {
            0.0
        } else {
            -1.0
        };
    }
    Ok(())
}

/// The bits of a seat and its teammates.
fn side_of(schema: &Schema, seat: usize) -> u64 {
    let team = schema.teams.iter().find(|team| team.seats.contains(&seat));
    team.map_or(1 << seat, |team| team.seats.iter().map(|member| 1 << member).sum())
}

pub fn has_seat(seats: u64, seat: usize) -> bool {
    seats >> seat & 1 == 1
}
