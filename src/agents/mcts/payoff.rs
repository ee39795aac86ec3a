//! What the end of a playout is worth to each seat: about 1 for a win, and -1 for a loss.

use crate::base::diagnostic::Diagnostic;
use crate::engine::MAX_SEATS;
use crate::engine::{Match, Outcome};

/// The share of a payoff that depends on rank. The rest goes to the seats that come first.
const RANK_SHARE: f64 = 0.25;
/// A distant result is discounted by up to this share, so that the search wins early and loses late.
const MAX_DISCOUNT: f64 = 0.2;
const STEPS_TO_HALF_DISCOUNT: f64 = 30.0;
/// The searching seat's penalty for a draw in which every player is out. The search assumes that opponents
/// are as strong as itself, so without the penalty it would risk a head-on crash with any of them.
const CONTEMPT: f64 = 0.5;

pub(super) struct Payoffs {
    pub by_seat: [f64; MAX_SEATS],
    /// The seat whose result could not have been better, except by coming sooner.
    pub winner: Option<usize>,
}

#[derive(Default)]
pub(super) struct PayoffScale {
    /// The seat that searches.
    pub seat: usize,
    /// How many steps had been played when the search began.
    pub first_step: u64,
    /// The scale of the scores, in a one-player game with a `score`.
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
    fn worth(self, score: i64) -> f64 {
        2.0 * (score as f64 - self.lowest) / (self.highest - self.lowest).max(1.0)
    }
}

impl PayoffScale {
    /// A match that is not over is judged as if it had been left unfinished.
    pub fn measure(&self, end: &mut Match) -> Result<Payoffs, Diagnostic> {
        let steps = (end.steps() - self.first_step) as f64;
        let weight = 1.0 - MAX_DISCOUNT * steps / (steps + STEPS_TO_HALF_DISCOUNT);
        let (seats, outcome, scores) = (end.game().players().len(), end.outcome(), scores(end)?);
        let mut by_seat = [0.0; MAX_SEATS];
        for (seat, payoff) in by_seat.iter_mut().enumerate().take(seats) {
            *payoff =
                weight * if seats == 1 { solitaire_result(outcome) } else { result(end, &scores, seat) };
        }
        if outcome == Outcome::Draw && end.alive().count() == 0 {
            let payoff = &mut by_seat[self.seat];
            *payoff = (*payoff - CONTEMPT * weight).max(-weight);
        }
        let winner = match (self.score_scale, outcome) {
            (Some(scale), _) => {
                by_seat[0] += scale.worth(scores[0]);
                None
            }
            (None, Outcome::Win(seat)) => Some(seat),
            (None, _) => None,
        };
        Ok(Payoffs { by_seat, winner })
    }
}

fn scores(end: &mut Match) -> Result<[i64; MAX_SEATS], Diagnostic> {
    Ok(end.scores_so_far()?.unwrap_or_default())
}

fn solitaire_result(outcome: Outcome) -> f64 {
    match outcome {
        Outcome::Win(_) | Outcome::TeamWin(_) => 1.0,
        Outcome::Loss => -1.0,
        Outcome::Draw | Outcome::Unfinished => 0.0,
    }
}

fn result(end: &Match, scores: &[i64], seat: usize) -> f64 {
    let seats = end.game().players().len();
    let fate = end.fate(seat);
    let (mut is_first, mut equals, mut lead) = (true, 0.0, 0.0);
    for other in 0..seats {
        let other_fate = end.fate(other);
        is_first &= fate >= other_fate;
        equals += f64::from(fate == other_fate);
        lead += f64::from((fate, scores[seat]).cmp(&(other_fate, scores[other])) as i8);
    }
    let first_prize = if is_first { 2.0 / equals - 1.0 } else { -1.0 };
    (1.0 - RANK_SHARE) * first_prize + RANK_SHARE * lead / (seats - 1) as f64
}
