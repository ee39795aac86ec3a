//! What the end of a playout is worth to each side: about 1 for a win, and -1 for a loss.
//!
//! A side is a team, or a lone player in a game without teams.

use std::cmp::Ordering;

use crate::base::diagnostic::Diagnostic;
use crate::engine::MAX_SEATS;
use crate::engine::{Match, Outcome};

/// The share of a payoff that depends on rank. The rest goes to the sides that come first.
const RANK_SHARE: f64 = 0.25;
/// A distant result is discounted by up to this share, so that the search wins early and loses late.
const MAX_DISCOUNT: f64 = 0.2;
const STEPS_TO_HALF_DISCOUNT: f64 = 30.0;
/// The searching side's penalty for a draw in which every player is out. The search assumes that opponents
/// are as strong as itself, so without the penalty it would risk a head-on crash with any of them.
const CONTEMPT: f64 = 0.5;

pub(super) struct Payoffs {
    pub by_side: [f64; MAX_SEATS],
    /// The side whose result could not have been better, except by coming sooner.
    pub winner: Option<usize>,
}

#[derive(Default)]
pub(super) struct PayoffScale {
    /// The side that searches.
    pub side: usize,
    /// How many steps had been played when the search began.
    pub first_step: u64,
    /// The scale of the scores, in a game with one side and a `score`.
    pub score_scale: Option<ScoreScale>,
}

/// Brings a game's scores to the size of the other payoffs.
#[derive(Clone, Copy)]
pub(super) struct ScoreScale {
    lowest: f64,
    highest: f64,
}

impl ScoreScale {
    pub const EMPTY: ScoreScale = ScoreScale { lowest: f64::INFINITY, highest: f64::NEG_INFINITY };

    pub fn include(&mut self, end: &mut Match) -> Result<(), Diagnostic> {
        let score = scores(end)?[0] as f64;
        (self.lowest, self.highest) = (self.lowest.min(score), self.highest.max(score));
        Ok(())
    }

    /// Maps the range of the included scores to 0..=2, and extrapolates for scores outside it.
    fn worth(self, score: i128) -> f64 {
        2.0 * (score as f64 - self.lowest) / (self.highest - self.lowest).max(1.0)
    }
}

impl PayoffScale {
    /// The result that a match's payoff stands for, compared with a draw. It is `None` where a score or a rank blurs that.
    pub fn result_worth(&self, payoff: f64) -> Option<Ordering> {
        let is_plain = payoff == 0.0 || payoff.abs() >= 1.0 - MAX_DISCOUNT;
        payoff.partial_cmp(&0.0).filter(|_| is_plain && self.score_scale.is_none())
    }

    /// A match that is not over is judged as if it had been left unfinished.
    pub fn measure(&self, end: &mut Match) -> Result<Payoffs, Diagnostic> {
        let steps = (end.steps() - self.first_step) as f64;
        let weight = 1.0 - MAX_DISCOUNT * steps / (steps + STEPS_TO_HALF_DISCOUNT);
        let (sides, outcome, scores) = (end.game().schema().side_count(), end.outcome(), scores(end)?);
        let mut by_side = [0.0; MAX_SEATS];
        for (side, payoff) in by_side.iter_mut().enumerate().take(sides) {
            *payoff =
                weight * if sides == 1 { solitaire_result(outcome) } else { result(end, &scores, side) };
        }
        if outcome == Outcome::Draw && end.alive().count() == 0 {
            let payoff = &mut by_side[self.side];
            *payoff = (*payoff - CONTEMPT * weight).max(-weight);
        }
        if let Some(scale) = self.score_scale {
            by_side[0] += scale.worth(scores[0]);
        }
        Ok(Payoffs { by_side, winner: outcome.winner().filter(|_| self.score_scale.is_none()) })
    }
}

/// Each side's score, which is the sum of its players'.
fn scores(end: &mut Match) -> Result<[i128; MAX_SEATS], Diagnostic> {
    let (by_seat, schema) = (end.scores_so_far()?.unwrap_or_default(), end.game().schema());
    let mut by_side = [0; MAX_SEATS];
    for (seat, &score) in by_seat.iter().enumerate().take(schema.players.len()) {
        by_side[schema.side_of(seat)] += i128::from(score);
    }
    Ok(by_side)
}

fn solitaire_result(outcome: Outcome) -> f64 {
    match outcome {
        Outcome::Win(_) | Outcome::TeamWin(_) => 1.0,
        Outcome::Loss => -1.0,
        Outcome::Draw | Outcome::Unfinished => 0.0,
    }
}

fn result(end: &Match, scores: &[i128], side: usize) -> f64 {
    let schema = end.game().schema();
    // Teammates share their fate, so any one of them stands for the team.
    let fate_of = |side: usize| end.fate(schema.teams.get(side).map_or(side, |team| team.seats[0]));
    let (sides, fate) = (schema.side_count(), fate_of(side));
    let (mut is_first, mut equals, mut lead) = (true, 0.0, 0.0);
    for other in 0..sides {
        let other_fate = fate_of(other);
        is_first &= fate >= other_fate;
        equals += f64::from(fate == other_fate);
        lead += f64::from((fate, scores[side]).cmp(&(other_fate, scores[other])) as i8);
    }
    let first_prize = if is_first { 2.0 / equals - 1.0 } else { -1.0 };
    (1.0 - RANK_SHARE) * first_prize + RANK_SHARE * lead / (sides - 1) as f64
}
