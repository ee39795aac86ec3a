//! Plays one plan against another and values the outcome, for two players who move at once in a game without chance.

use super::alpha_beta::{AlphaBeta, WIN, is_result};
use crate::agents::clock::{Clock, Halt};
use crate::agents::estimate::LeadScale;
use crate::agents::plans::Plan;
use crate::base::diagnostic::Diagnostic;
use crate::engine::{Match, Play, Plays};

/// A distant result is worth as little as this, so that the search wins early and loses late.
pub(super) const LEAST_WIN: f64 = 0.95;
const STEPS_TO_HALF_DISCOUNT: f64 = 30.0;
/// Nothing is searched beyond a round of several steps, so a lead at its end is trusted this much less.
const DOUBT_WITHOUT_SEARCH: f64 = 4.0;

/// A row is one of the searching seat's plans, and a column one of the foe's.
pub(super) struct Round<'a> {
    pub alpha_beta: &'a mut AlphaBeta,
    pub clock: &'a mut Clock,
    /// The searching seat comes first, here and in `plans`.
    seats: [usize; 2],
    plans: [&'a [Plan]; 2],
    scale: LeadScale,
    /// The match at the start, and after each step of the last pair of plans. Plans are tried in order, so most pairs
    /// begin as the last one did.
    states: Vec<Match>,
    played: Vec<[Play; 2]>,
}

impl<'a> Round<'a> {
    pub fn new(
        known: &Match,
        seats: [usize; 2],
        plans: [&'a [Plan]; 2],
        scale: LeadScale,
        alpha_beta: &'a mut AlphaBeta,
        clock: &'a mut Clock,
    ) -> Round<'a> {
        let states = vec![known.clone(); known.steps_left_in_round() as usize + 1];
        let mut round = Round { alpha_beta, clock, seats, plans, scale, states, played: Vec::new() };
        if round.has_several_steps() {
            round.scale = scale.times(DOUBT_WITHOUT_SEARCH);
        }
        round
    }

    pub fn has_several_steps(&self) -> bool {
        self.states[0].game().schema().steps_per_round > 1
    }

    pub fn plan_counts(&self) -> [usize; 2] {
        self.plans.map(<[Plan]>::len)
    }

    /// What the searching seat gains, from -1 to 1, looking `depth` steps beyond the round.
    pub fn payoff(&mut self, row: usize, column: usize, depth: u32) -> Result<f64, Halt> {
        self.alpha_beta.count_node(self.clock)?;
        let first_step = self.states[0].steps();
        self.play(&self.plans[0][row], &self.plans[1][column])?;
        let value = self.alpha_beta.value_of(&mut self.states[self.played.len()], depth, self.clock)?;
        if !is_result(value) {
            return Ok(self.scale.payoff(value));
        }
        let steps = (WIN - value.abs()) as f64 - first_step as f64;
        Ok(value.signum() as f64 * (1.0 - (1.0 - LEAST_WIN) * steps / (steps + STEPS_TO_HALF_DISCOUNT)))
    }

    /// Plays to the end of the round, or to the end of the match if that comes sooner.
    fn play(&mut self, own: &[Play], other: &[Play]) -> Result<(), Diagnostic> {
        let steps = || own.iter().zip(other).map(|(&own, &other)| [own, other]);
        let shared = steps().zip(&self.played).take_while(|(step, played)| step == *played).count();
        self.played.truncate(shared);
        for step in steps().skip(shared) {
            let (earlier, later) = self.states.split_at_mut(self.played.len() + 1);
            let state = &earlier[self.played.len()];
            if state.is_over() {
                break;
            }
            let mut plays = Plays::default();
            (plays[self.seats[0]], plays[self.seats[1]]) = (step[0], step[1]);
            later[0].clone_from(state);
            later[0].advance_leniently(&mut plays, |_, _, _| {})?;
            self.played.push(step);
        }
        Ok(())
    }
}
