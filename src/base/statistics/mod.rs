//! What can be concluded from the results of games. Nothing here knows about rules or agents.

mod elo;
mod matrix;
mod regression;
mod share;
mod sprt;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use elo::{Rating, ratings};
pub(crate) use regression::{Fit, Regression};
pub(crate) use share::{Gap, counts_differ, share_interval};
pub(crate) use sprt::{Sprt, SprtPlan, Verdict};
pub(crate) use tally::{Tally, head_to_head};

/// How many standard deviations a 95% interval reaches to each side.
const DEVIATIONS_95: f64 = 1.959_963_984_540_054;

/// A lead of 400 Elo is odds of ten to one.
const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

/// The share of the points that goes to a player who is this much stronger.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOG_ODDS).exp())
}
