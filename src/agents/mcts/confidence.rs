//! How a seat chooses when it moves alone: by confidence bounds (UCB), and by proof where there is one.

use super::tree::{Arm, Decision};

const EXPLORATION: f64 = 0.9;

/// The arm that might be worth the most. All must have been tried.
pub(super) fn select(decision: &Decision, arms: &[Arm], is_root: bool) -> usize {
    // With the usual logarithm, an arm that pays only after good replies is given up too soon.
    // Roots are also the same on every platform, which `ln` is not.
    let optimism = EXPLORATION * (decision.visits as f64).sqrt().sqrt();
    // A proven arm has nothing more to teach. It is followed only to tell an earlier decision its value.
    best(arms, |arm| if is_root && arm.is_exact { f64::NEG_INFINITY } else { bound(arm, optimism) })
}

/// The arm that is surest to be worth much.
pub(super) fn recommend(decision: &Decision, arms: &[Arm]) -> usize {
    decision.solution.unwrap_or_else(|| best(&arms[..decision.tried], |arm| bound(arm, -EXPLORATION)))
}

pub(super) fn learn(arm: &mut Arm, payoff: f64) {
    if !arm.is_exact {
        arm.value += (payoff - arm.value) / arm.visits as f64;
    }
}

/// Notes that an arm gives just `payoff` with best play. That solves its decision if it is enough,
/// or if all the other arms are proven too.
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
