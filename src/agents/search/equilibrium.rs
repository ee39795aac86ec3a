//! Chooses for one of two players who move at once, by solving the round as a matrix game of their plans.
//!
//! A round of several steps is judged by the estimate at its end. After a round of one step, alpha-beta looks further.

use std::cmp::Ordering;

use super::alpha_beta::{AlphaBeta, MAX_DEPTH, WIN, is_result};
use super::round::RoundPlayer;
use crate::agents::Turn;
use crate::agents::advice::{Advice, Grounds};
use crate::agents::clock::{Clock, Halt};
use crate::agents::estimate::LeadScale;
use crate::agents::plans::{Plan, action_of, all_plans};
use crate::base::diagnostic::Diagnostic;
use crate::base::matrix_game::{MatrixGame, ROWS};
use crate::engine::{Fingerprint, Match, Rng};

const MAX_PLANS: usize = 10_000;
/// A budget is too small for this method unless it can try each plan against this many of the other side's.
const MIN_TRIES_PER_PLAN: u64 = 4;
/// A distant result is discounted by up to this share, so that the search wins early and loses late.
const MAX_DISCOUNT: f64 = 0.05;
const STEPS_TO_HALF_DISCOUNT: f64 = 30.0;

#[derive(Default)]
pub(super) struct Equilibrium {
    scale: Option<LeadScale>,
    /// The plan that was drawn for a round's earlier step, and the state that the round began from.
    drawn: Option<(Fingerprint, Plan, Grounds)>,
}

/// The strategy of the deepest search so far.
struct Solution {
    mix: Vec<(usize, f64)>,
    guarantee: f64,
    depth: u32,
}

impl Equilibrium {
    /// Gives `None` if the round has too many plans for the budget.
    pub fn advise(
        &mut self,
        known: &Match,
        turn: &Turn,
        alpha_beta: &mut AlphaBeta,
        rng: &mut Rng,
        clock: &mut Clock,
    ) -> Result<Option<Advice>, Diagnostic> {
        if !turn.planned().is_empty()
            && let Some(advice) = self.follow_plan(known, turn)
        {
            return Ok(Some(advice));
        }
        let foe = known.alive().find(|&seat| seat != turn.seat()).expect("two players are in the match");
        let (seats, mut state) = ([turn.seat(), foe], known.clone());
        let most = (alpha_beta.nodes_left() / (2 * MIN_TRIES_PER_PLAN)).min(MAX_PLANS as u64) as usize;
        let Some(mut own) = all_plans(&mut state, turn.seat(), most)? else { return Ok(None) };
        let Some(other) = all_plans(&mut state, foe, most)? else { return Ok(None) };
        own.retain(|plan| plan.starts_with(turn.planned()));
        if own.is_empty() {
            return Ok(None);
        }

        let mut solution = Solution { mix: vec![(rng.below(own.len()), 1.0)], guarantee: 0.0, depth: 0 };
        let side = known.game().schema().side_of(turn.seat());
        let searched = self.scale(known, side, rng, clock).and_then(|scale| {
            let round = Round { known, seats, plans: [&own, &other], scale };
            round.deepen(&mut solution, alpha_beta, clock)
        });
        if let Err(Halt::Failed(error)) = searched {
            return Err(error);
        }

        let plan = &own[solution.draw(rng)];
        let begins_alike = |row: usize| own[row].starts_with(&plan[..=turn.planned().len()]);
        let share = solution.mix.iter().filter(|(row, _)| begins_alike(*row)).map(|(_, share)| share).sum();
        let grounds = match solution.is_sure_to_win() {
            true => Grounds::Proof(Ordering::Greater),
            false => {
                Grounds::Equilibrium { share, depth: solution.depth + known.steps_left_in_round() as u32 }
            }
        };
        self.drawn = Some((known.fingerprint(), plan.clone(), grounds));
        Ok(self.follow_plan(known, turn))
    }

    fn follow_plan(&self, known: &Match, turn: &Turn) -> Option<Advice> {
        let (_, plan, grounds) = self.drawn.as_ref().filter(|(start, ..)| *start == known.fingerprint())?;
        let action = action_of(*plan.strip_prefix(turn.planned())?.first()?)?;
        Some(Advice { action, grounds: *grounds })
    }

    fn scale(
        &mut self,
        known: &Match,
        side: usize,
        rng: &mut Rng,
        clock: &mut Clock,
    ) -> Result<LeadScale, Halt> {
        let scale = self.scale.map_or_else(|| LeadScale::measure(known, side, rng, clock), Ok)?;
        Ok(*self.scale.insert(scale))
    }
}

struct Round<'a> {
    known: &'a Match,
    /// The searching seat comes first, here and in `plans`.
    seats: [usize; 2],
    plans: [&'a [Plan]; 2],
    scale: LeadScale,
}

impl Round<'_> {
    fn deepen(
        &self,
        solution: &mut Solution,
        alpha_beta: &mut AlphaBeta,
        clock: &mut Clock,
    ) -> Result<(), Halt> {
        let mut player = RoundPlayer::new(self.known, self.seats);
        let max_depth = if self.known.game().schema().steps_per_round == 1 { MAX_DEPTH } else { 0 };
        for depth in 0..=max_depth {
            alpha_beta.has_guessed = false;
            let mut game = MatrixGame::new(self.plans.map(<[Plan]>::len), solution.mix[0].0);
            let solved = game.solve(|row, column| {
                alpha_beta.count_node(clock)?;
                let end = player.play(&self.plans[0][row], &self.plans[1][column])?;
                Ok(self.payoff(alpha_beta.value_of(end, depth, clock)?))
            });
            if solved.is_ok() || depth == 0 {
                let found = game.strategy(ROWS);
                *solution = Solution { mix: found.mix.clone(), guarantee: found.guarantee, depth };
            }
            if solved.is_err() || !alpha_beta.has_guessed || solution.is_sure_to_win() {
                return solved;
            }
        }
        Ok(())
    }

    fn payoff(&self, value: i64) -> f64 {
        if !is_result(value) {
            return self.scale.payoff(value);
        }
        let steps = (WIN - value.abs()) as f64 - self.known.steps() as f64;
        value.signum() as f64 * (1.0 - MAX_DISCOUNT * steps / (steps + STEPS_TO_HALF_DISCOUNT))
    }
}

impl Solution {
    fn is_sure_to_win(&self) -> bool {
        self.mix.len() == 1 && self.guarantee >= 1.0 - MAX_DISCOUNT
    }

    fn draw(&self, rng: &mut Rng) -> usize {
        self.mix[rng.weighted(self.mix.iter().map(|&(_, share)| share))].0
    }
}
