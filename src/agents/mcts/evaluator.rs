//! Judges a state by its numbers, in a game whose random matches are too long to say much.
//!
//! Over hundreds of random steps, the effect of one good action drowns in the luck that follows.
//! But the same matches show, on the whole, which stats go with winning.

use super::clock::{Clock, Halt};
use super::payoff::PayoffScale;
use super::playout_limit::HORIZON;
use crate::base::statistics::{Fit, Regression};
use crate::base::value::Type;
use crate::engine::MAX_SEATS;
use crate::engine::Variable;
use crate::engine::{Match, Rng};

const MATCHES_TO_STUDY: u64 = 400;
/// After these, a game with short matches is studied no further.
const FIRST_MATCHES: u64 = 16;
/// In actions of each player.
const LONG_MATCH: u64 = 100;
const STEPS_BETWEEN_SAMPLES: u64 = 8;
const STEPS_TO_HALF_WEIGHT: f64 = 20.0;
const MAX_NUMBERS: usize = 32;
/// A guess is never worth as much as a result.
const MAX_GUESS: f64 = 0.75;

/// A variable's number in the schema, and the index of one of its values.
type Place = (usize, usize);

/// A guess at each seat's payoff.
pub(super) struct LinearEvaluator {
    numbers: Vec<Place>,
    by_seat: Vec<Fit>,
}

impl LinearEvaluator {
    pub fn payoffs(&self, state: &Match) -> [f64; MAX_SEATS] {
        let mut payoffs = [0.0; MAX_SEATS];
        for (payoff, fit) in payoffs.iter_mut().zip(&self.by_seat) {
            *payoff = fit.guess(read(&self.numbers, state)).clamp(-MAX_GUESS, MAX_GUESS);
        }
        payoffs
    }
}

/// Random matches on their way to an evaluator.
pub(super) struct EvaluatorTraining {
    numbers: Vec<Place>,
    by_seat: Vec<Regression>,
    matches: u64,
    /// Of all the players together.
    actions: u64,
}

impl EvaluatorTraining {
    /// Gives `None` for a game that has no numbers, or that is played alone.
    pub fn new(state: &Match) -> Option<EvaluatorTraining> {
        let is_number =
            |variable: &&Variable| variable.ty == Type::Int && !variable.is_layer() && !variable.is_fixed;
        let variables = state.game().schema().variables.iter().filter(is_number);
        let places = variables.flat_map(|variable| (0..variable.count).map(|index| (variable.number, index)));
        let numbers: Vec<Place> = places.take(MAX_NUMBERS).collect();
        let by_seat: Vec<Regression> =
            state.game().players().iter().map(|_| Regression::new(numbers.len())).collect();
        (!numbers.is_empty() && by_seat.len() > 1).then_some(EvaluatorTraining {
            numbers,
            by_seat,
            matches: 0,
            actions: 0,
        })
    }

    pub fn is_done(&self) -> bool {
        self.matches >= MATCHES_TO_STUDY || (self.matches >= FIRST_MATCHES && !self.has_long_matches())
    }

    fn has_long_matches(&self) -> bool {
        self.actions >= LONG_MATCH * self.matches * self.by_seat.len() as u64
    }

    /// Plays `state` on at random, and learns from how that ends.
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
            samples.extend(read(&self.numbers, state));
            clock.play_out(state, rng, last_step.min(state.steps() + STEPS_BETWEEN_SAMPLES))?;
        }
        let payoffs = PayoffScale { first_step, ..PayoffScale::default() }.measure(state)?;
        let steps = state.steps() - first_step;
        for (sample, age) in samples.chunks(self.numbers.len()).zip(0..) {
            // A state has little to do with a result that is far off.
            let steps_to_end = steps.saturating_sub(age * STEPS_BETWEEN_SAMPLES) as f64;
            let nearness = STEPS_TO_HALF_WEIGHT / (STEPS_TO_HALF_WEIGHT + steps_to_end);
            for (regression, payoff) in self.by_seat.iter_mut().zip(payoffs.by_seat) {
                regression.add(sample, nearness * payoff);
            }
        }
        self.matches += 1;
        self.actions += steps * acting;
        Ok(())
    }

    /// Gives an evaluator only if the numbers foretell more than as many made-up ones would by luck.
    pub fn conclude(self) -> Option<LinearEvaluator> {
        let by_seat: Vec<Fit> = self.by_seat.iter().map(Regression::fit).collect();
        let by_luck = self.numbers.len() as f64 / self.matches as f64;
        let is_telling = by_seat.iter().all(|fit| fit.explained > by_luck);
        (self.has_long_matches() && is_telling).then_some(LinearEvaluator { numbers: self.numbers, by_seat })
    }
}

fn read(numbers: &[Place], state: &Match) -> impl Iterator<Item = f64> {
    let variables = &state.game().schema().variables;
    numbers.iter().map(|&(variable, index)| state.value(&variables[variable], index).int() as f64)
}
