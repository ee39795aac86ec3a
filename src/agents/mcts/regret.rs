//! How a seat chooses in a simultaneous step: by regret matching, whose average strategy nears an
//! equilibrium.
//!
//! Confidence bounds do not work for such a step: they settle on one action, which an opponent can exploit.

use super::confidence;
use super::tree::{Arm, Decision};
use crate::engine::Rng;

/// The share of the choices that are made at random, so that every arm goes on being measured.
const EXPLORATION: f64 = 0.15;
/// An arm's value follows its latest payoffs at least this fast, since the others' play keeps changing.
const MIN_LEARNING_RATE: f64 = 0.02;
/// An arm is ignored as noise if its weight is below `NOISE / sqrt(visits)` times the heaviest arm's.
const NOISE: f64 = 8.0;

/// Plays each arm in proportion to its regret, or uniformly if no regret is positive.
struct Strategy {
    total_regret: f64,
    even_share: f64,
}

impl Strategy {
    fn of(arms: &[Arm]) -> Strategy {
        let total_regret = arms.iter().map(|arm| arm.regret.max(0.0)).sum();
        Strategy { total_regret, even_share: 1.0 / arms.len() as f64 }
    }

    fn share(&self, arm: &Arm) -> f64 {
        if self.total_regret > 0.0 { arm.regret.max(0.0) / self.total_regret } else { self.even_share }
    }

    fn share_when_exploring(&self, arm: &Arm) -> f64 {
        EXPLORATION * self.even_share + (1.0 - EXPLORATION) * self.share(arm)
    }
}

/// Draws an arm to try. Every arm must have been tried once.
pub(super) fn select(arms: &[Arm], rng: &mut Rng) -> usize {
    let strategy = Strategy::of(arms);
    rng.weighted(arms.iter().map(|arm| strategy.share_when_exploring(arm)))
}

/// Draws an arm to play, from the average strategy without its noise.
pub(super) fn recommend(decision: &Decision, arms: &[Arm], rng: &mut Rng) -> usize {
    let heaviest = arms.iter().map(|arm| arm.weight).fold(0.0, f64::max);
    if heaviest == 0.0 {
        return confidence::recommend(decision, arms);
    }
    let threshold = heaviest * (NOISE / (decision.visits as f64).sqrt()).min(1.0);
    let weight = |arm: &Arm| if arm.weight >= threshold { arm.weight } else { 0.0 };
    rng.weighted(arms.iter().map(weight))
}

/// Updates the arms with the payoff of the one that `select` drew.
pub(super) fn learn(decision: &Decision, arms: &mut [Arm], chosen: usize, payoff: f64) {
    let strategy = Strategy::of(arms);
    // Each arm's value serves as a baseline, and only the chosen arm's deviation from it is divided by the
    // arm's probability. The estimate stays unbiased, and varies far less than the scaled payoff would.
    let surprise = payoff - arms[chosen].value;
    let correction = surprise / strategy.share_when_exploring(&arms[chosen]);
    let expected: f64 = arms.iter().map(|arm| strategy.share(arm) * arm.value).sum();
    let gained = expected + strategy.share(&arms[chosen]) * correction;
    for arm in arms.iter_mut() {
        // Later strategies rest on more samples, so they get more weight in the average.
        arm.weight += strategy.share(arm) * decision.visits as f64;
        arm.regret += arm.value - gained;
    }
    let arm = &mut arms[chosen];
    arm.regret += correction;
    arm.value += surprise * (1.0 / arm.visits as f64).max(MIN_LEARNING_RATE);
}
