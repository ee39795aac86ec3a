//! Evaluates a state by its numeric variables, in a game whose random playouts are too long to be
//! informative.
//!
//! Over hundreds of random steps, the effect of one good action is lost in noise. But taken together, the
//! same matches show which stats correlate with winning.

use super::features::Features;
use super::payoff::PayoffScale;
use super::playout_limit::HORIZON;
use crate::agents::clock::{Clock, Halt};
use crate::base::statistics::{Fit, Regression};
use crate::engine::MAX_SEATS;
use crate::engine::{Match, Rng};

const MATCHES_TO_STUDY: u64 = 400;
/// Training stops after this many matches if they turn out to be short.
const FIRST_MATCHES: u64 = 16;
/// A match counts as long at this many actions for each player.
const LONG_MATCH: u64 = 100;
const STEPS_BETWEEN_SAMPLES: u64 = 8;
const STEPS_TO_HALF_WEIGHT: f64 = 20.0;
/// Estimates are clamped to this size, so that none is worth as much as a real result.
const MAX_GUESS: f64 = 0.75;

/// Estimates each side's payoff as a linear function of the state's numbers.
pub(super) struct LinearEvaluator {
    features: Features,
    by_side: Vec<Fit>,
}

impl LinearEvaluator {
    pub fn payoffs(&self, state: &Match) -> [f64; MAX_SEATS] {
        let mut payoffs = [0.0; MAX_SEATS];
        for (payoff, fit) in payoffs.iter_mut().zip(&self.by_side) {
            *payoff = fit.guess(self.features.read(state)).clamp(-MAX_GUESS, MAX_GUESS);
        }
        payoffs
    }
}

/// Collects samples from random matches, to fit a [`LinearEvaluator`] to them.
pub(super) struct EvaluatorTraining {
    features: Features,
    by_side: Vec<Regression>,
    seats: u64,
    matches: u64,
    /// How many actions all the players together have played.
    actions: u64,
}

impl EvaluatorTraining {
    /// Returns `None` for a game that has no numeric variables, or only one side.
    pub fn new(state: &Match) -> Option<EvaluatorTraining> {
        let schema = state.game().schema();
        let features = Features::of(schema);
        let by_side: Vec<Regression> =
            (0..schema.side_count()).map(|_| Regression::new(features.count())).collect();
        (features.count() > 0 && by_side.len() > 1).then_some(EvaluatorTraining {
            features,
            by_side,
            seats: schema.players.len() as u64,
            matches: 0,
            actions: 0,
        })
    }

    pub fn is_done(&self) -> bool {
        self.matches >= MATCHES_TO_STUDY || (self.matches >= FIRST_MATCHES && !self.has_long_matches())
    }

    fn has_long_matches(&self) -> bool {
        self.actions >= LONG_MATCH * self.matches * self.seats
    }

    /// Plays on from `state` at random, and adds samples of that match to the training data.
    pub fn play_one(
        &mut self,
        state: &mut Match,
        max_steps: u64,
        rng: &mut Rng,
        clock: &mut Clock,
    ) -> Result<(), Halt> {
        let (first_step, acting) = (state.steps(), state.acting().count() as u64);
        let last_step = max_steps.min(first_step + HORIZON);
        let mut samples: Vec<f64> = Vec::new();
        while !state.is_over() && state.steps() < last_step {
            samples.extend(self.features.read(state));
            clock.play_out(state, rng, last_step.min(state.steps() + STEPS_BETWEEN_SAMPLES))?;
        }
        let payoffs = PayoffScale { first_step, ..PayoffScale::default() }.measure(state)?;
        let steps = state.steps() - first_step;
        for (sample, age) in samples.chunks(self.features.count()).zip(0..) {
            // A sample far from the end gets less weight, because it says little about the result.
            let steps_to_end = steps.saturating_sub(age * STEPS_BETWEEN_SAMPLES) as f64;
            let nearness = STEPS_TO_HALF_WEIGHT / (STEPS_TO_HALF_WEIGHT + steps_to_end);
            for (regression, payoff) in self.by_side.iter_mut().zip(payoffs.by_side) {
                regression.add(sample, nearness * payoff);
            }
        }
        self.matches += 1;
        self.actions += steps * acting;
        Ok(())
    }

    /// Returns an evaluator only if the variables predict the results better than as many random ones would.
    pub fn conclude(self) -> Option<LinearEvaluator> {
        let by_side: Vec<Fit> = self.by_side.iter().map(Regression::fit).collect();
        let by_luck = self.features.count() as f64 / self.matches as f64;
        let is_telling = by_side.iter().all(|fit| fit.explained > by_luck);
        (self.has_long_matches() && is_telling)
            .then_some(LinearEvaluator { features: self.features, by_side })
    }
}
