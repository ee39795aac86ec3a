//! How a seat chooses when it moves alone: by confidence bounds (UCB), and by proof where there is one.

use super::tree::{Arm, Decision};

const EXPLORATION: f64 = 0.9;

/// The arm with the highest upper confidence bound. Every arm must have been tried.
pub(super) fn select(decision: &Decision, arms: &[Arm], is_root: bool) -> usize {
    // The bonus grows with a fourth root: with the usual logarithm, an arm that pays only after good replies
    // is abandoned too soon. `sqrt` also gives the same result on every platform, which `ln` does not.
    let optimism = EXPLORATION * (decision.visits as f64).sqrt().sqrt();
    // A proven arm's value is known. It is followed only below the root, to pass that value to earlier
    // decisions.
    best(arms, |arm| if is_root && arm.is_exact { f64::NEG_INFINITY } else { bound(arm, optimism) })
}

/// The proven best arm, or else the arm with the highest lower confidence bound.
pub(super) fn recommend(decision: &Decision, arms: &[Arm]) -> usize {
    decision.solution.unwrap_or_else(|| best(&arms[..decision.tried], |arm| bound(arm, -EXPLORATION)))
}

pub(super) fn learn(arm: &mut Arm, payoff: f64) {
    if !arm.is_exact {
        arm.value += (payoff - arm.value) / arm.visits as f64;
    }
}

/// Records that an arm gives exactly `payoff` with best play. The decision is then solved if `is_enough`, or
/// if all its other arms are proven too.
pub(super) fn prove(decision: &mut Decision, arms: &mut [Arm], chosen: usize, payoff: f64, is_enough: bool) {
    arms[chosen].value = payoff;
    arms[chosen].is_exact = true;
    if is_enough {
        decision.solution = Some(chosen);
    } else if decision.has_every_action() && arms.iter().all(|arm| arm.is_exact) {
        decision.solution = Some(best(arms, |arm| arm.value));
    }
}

fn bound(arm: &Arm, optimism: f64) -> f64 {
    if arm.is_exact { arm.value } else { arm.value + optimism / (arm.visits as f64).sqrt() }
}

/// The first arm with the highest merit, or 0 if there is no arm.
fn best(arms: &[Arm], merit: impl Fn(&Arm) -> f64) -> usize {
    let (mut best, mut highest) = (0, f64::NEG_INFINITY);
    for (index, merit) in arms.iter().map(merit).enumerate() {
        if merit > highest {
            (best, highest) = (index, merit);
        }
    }
    best
}
