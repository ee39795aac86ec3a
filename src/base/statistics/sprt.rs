//! A sequential probability ratio test of which of two players is stronger.
//!
//! Each player's lead is tested against no difference, so that equal players are found equal instead
//! of one being called stronger by luck. The likelihood of a mean score is that of the best-fitting distribution
//! with that mean, so nothing is assumed about draws.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::expected_score;

/// The alternative hypothesis is a mixture: a lead of the margin, and with weight `LARGE_LEAD_SHARE` one that is
/// this many Elo larger. The larger lead lets the test stop early when the players are far apart.
const LARGE_LEAD: f64 = 250.0;
const LARGE_LEAD_SHARE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SprtPlan {
    /// The smallest difference that matters, in Elo.
    pub margin: f64,
    /// The chance of calling one of two equal players stronger.
    pub alpha: f64,
    /// The chance of missing a lead of `margin`.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Player 0 or player 1.
    Stronger(usize),
    /// Neither leads by the margin.
    Even,
}

pub(crate) struct Sprt {
    pub plan: SprtPlan,
    /// How often each score has come up, keyed by `f64::to_bits` of the score.
    counts: BTreeMap<u64, f64>,
}

impl Sprt {
    pub fn new(plan: SprtPlan) -> Sprt {
        Sprt { plan, counts: BTreeMap::new() }
    }

    /// Takes player 0's share of the points in one independent trial.
    pub fn add(&mut self, score: f64) {
        *self.counts.entry(score.to_bits()).or_default() += 1.0;
    }

    pub fn verdict(&self) -> Option<Verdict> {
        let SprtPlan { margin, alpha, beta } = self.plan;
        let alpha_each = alpha / 2.0;
        let equal = self.log_likelihood(0.5);
        let ratio = |elo: f64| (self.log_likelihood(expected_score(elo)) - equal).exp();
        let mut is_even = true;
        for (player, sign) in [(0, 1.0), (1, -1.0)] {
            let at_margin = ratio(sign * margin);
            let mixed =
                (1.0 - LARGE_LEAD_SHARE) * at_margin + LARGE_LEAD_SHARE * ratio(sign * (margin + LARGE_LEAD));
            if mixed >= 1.0 / alpha_each {
                return Some(Verdict::Stronger(player));
            }
            is_even &= at_margin <= beta;
        }
        is_even.then_some(Verdict::Even)
    }

    /// The log likelihood, less a constant, of the likeliest distribution of scores that has this mean.
    ///
    /// That distribution divides each observed frequency by `1 + multiplier * (score - mean)`.
    fn log_likelihood(&self, mean: f64) -> f64 {
        const HALVINGS: usize = 32;
        let gaps = || self.counts.iter().map(|(&bits, &count)| (f64::from_bits(bits) - mean, count));
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..HALVINGS {
            let multiplier = low.midpoint(high);
            let slope: f64 = gaps().map(|(gap, count)| count * gap / (1.0 + multiplier * gap)).sum();
            if slope > 0.0 { low = multiplier } else { high = multiplier }
        }
        -gaps().map(|(gap, count)| count * (low.midpoint(high) * gap).ln_1p()).sum::<f64>()
    }
}
