//! Chooses for one of two players who move at once, by solving the round as a matrix game of their plans.
//!
//! A round of several steps is judged by the estimate at its end. After a round of one step, alpha-beta looks further.

use std::cmp::Ordering;

use super::alpha_beta::{AlphaBeta, MAX_DEPTH};
use super::round::{LEAST_WIN, Round};
use super::slips::Slips;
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

#[derive(Default)]
pub(super) struct Equilibrium {
    scale: Option<LeadScale>,
    /// The plan that was drawn for a round's earlier step, and the state that the round began from.
    drawn: Option<(Fingerprint, Plan, Grounds)>,
}

/// The strategy of the deepest search so far.
struct Solution {
    mix: Vec<(usize, f64)>,
    is_sure_to_win: bool,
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

        let mut solution =
            Solution { mix: vec![(rng.below(own.len()), 1.0)], is_sure_to_win: false, depth: 0 };
        let side = known.game().schema().side_of(turn.seat());
        let searched = self.scale(known, side, rng, clock).and_then(|scale| {
            deepen(
                &mut Round::new(known, seats, [&own, &other], scale, alpha_beta, clock),
                &mut solution,
                rng,
            )
        });
        if let Err(Halt::Failed(error)) = searched {
            return Err(error);
        }

        let (drawn, _) = solution.mix[rng.weighted(solution.mix.iter().map(|&(_, share)| share))];
        let plan = &own[drawn];
        let begins_alike = |row: usize| own[row].starts_with(&plan[..=turn.planned().len()]);
        let share = solution.mix.iter().filter(|(row, _)| begins_alike(*row)).map(|(_, share)| share).sum();
        let grounds = match solution.is_sure_to_win {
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

fn deepen(round: &mut Round, solution: &mut Solution, rng: &mut Rng) -> Result<(), Halt> {
    let max_depth = if round.has_several_steps() { 0 } else { MAX_DEPTH };
    let slips = Slips::sample(round, rng)?;
    for depth in 0..=max_depth {
        round.alpha_beta.has_guessed = false;
        let mut game = MatrixGame::new(round.plan_counts(), solution.mix[0].0);
        let solved = game.solve(|row, column| Ok(slips.blend(row, round.payoff(row, column, depth)?)));
        if solved.is_ok() || depth == 0 {
            let found = game.strategy(ROWS);
            let is_sure_to_win =
                found.mix.len() == 1 && slips.unblend(found.mix[0].0, found.guarantee) >= LEAST_WIN;
            *solution = Solution { mix: found.mix.clone(), is_sure_to_win, depth };
        }
        if solved.is_err() || !round.alpha_beta.has_guessed || solution.is_sure_to_win {
            return solved;
        }
    }
    Ok(())
}
