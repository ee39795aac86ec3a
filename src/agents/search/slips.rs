//! A model of a foe who does not always find the equilibrium.
//!
//! Against perfect play, a round's equilibrium is often a stand-off, which lets a weaker foe off too. So where the foe has
//! many plans, each own plan is also judged by what it gains against a sample of poorer ones.

use super::round::Round;
use crate::agents::clock::Halt;
use crate::engine::Rng;

/// How often the foe is thought to slip.
const SHARE: f64 = 0.5;
/// A foe with fewer plans than this is thought to choose well.
const MIN_PLANS: usize = 100;
const MAX_SAMPLES: u64 = 12;
/// Sampling takes about one part in this many of the nodes or the time, at most.
const PARTS_OF_BUDGET: u64 = 4;

#[derive(Default)]
pub(super) struct Slips {
    /// By row: the mean payoff against the sample. It is empty if the foe is not thought to slip.
    gains: Vec<f64>,
}

impl Slips {
    /// Half of the sample is random plans. Each of the others is the best reply to one random plan of the searching seat.
    pub fn sample(round: &mut Round, rng: &mut Rng) -> Result<Slips, Halt> {
        let [rows, columns] = round.plan_counts();
        let affordable = round.alpha_beta.nodes_left() / (PARTS_OF_BUDGET * (rows + columns) as u64);
        let samples = affordable.min(MAX_SAMPLES);
        if !round.has_several_steps() || columns < MIN_PLANS {
            return Ok(Slips::default());
        }
        let mut gains = vec![0.0; rows];
        let mut taken = 0;
        while taken < samples && round.clock.share_used() * (PARTS_OF_BUDGET as f64) < 1.0 {
            let mut column = rng.below(columns);
            if taken % 2 == 0 {
                column = best_reply(round, rng.below(rows), column)?;
            }
            for (row, gain) in gains.iter_mut().enumerate() {
                *gain += round.payoff(row, column, 0)?;
            }
            taken += 1;
        }
        Ok(Slips { gains: gains.into_iter().filter(|_| taken > 0).map(|gain| gain / taken as f64).collect() })
    }

    /// What a row gains if the foe sometimes slips, and otherwise plays a plan that gives `payoff`.
    pub fn blend(&self, row: usize, payoff: f64) -> f64 {
        self.gains.get(row).map_or(payoff, |gain| SHARE * gain + (1.0 - SHARE) * payoff)
    }

    pub fn unblend(&self, row: usize, blended: f64) -> f64 {
        self.gains.get(row).map_or(blended, |gain| (blended - SHARE * gain) / (1.0 - SHARE))
    }
}

/// Of equally good replies, it takes the first from `first` on.
fn best_reply(round: &mut Round, row: usize, first: usize) -> Result<usize, Halt> {
    let [_, columns] = round.plan_counts();
    let (mut best, mut least) = (first, f64::INFINITY);
    for column in (first..columns).chain(0..first) {
        let payoff = round.payoff(row, column, 0)?;
        if payoff < least {
            (best, least) = (column, payoff);
        }
    }
    Ok(best)
}
