//! Finds the exact value of a small game, and a strategy that is sure of it.
//!
//! Every position keeps a lower and an upper bound. A pass searches each position once, depth first, and takes a position
//! that it meets again at its bounds so far. So a bound is never a guess. One pass settles a game without cycles. With
//! cycles, passes repeat until the bounds meet, or stop moving.

mod bounds;
mod choices;
mod pass;
mod refusal;

use crate::base::diagnostic::Diagnostic;
use crate::base::stack::{MIB, with_stack};
use crate::engine::chance::starts;
use crate::engine::{Game, Match, Play};
use bounds::Bounds;
use choices::Choices;
use pass::Solver;
use refusal::Refusal;

/// No match is followed further, since each step takes stack.
const MAX_STEPS: u64 = 10_000;
const STACK_PER_STEP: usize = 8 << 10;
/// A value is given once its bounds are this close, and is rounded to as many digits.
const PRECISION: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub memory_mb: u64,
    pub seconds: u64,
}

pub(crate) struct Solution {
    /// What the first seat expects, with a win 1, a draw 0 and a loss -1.
    pub value: f64,
    /// It is empty if the match is over, or has several starts.
    pub strategies: Vec<Strategy>,
    pub positions: usize,
    pub starts: usize,
}

/// One player's plans for the rest of the round, each with its probability, the likeliest first.
pub(crate) struct Strategy {
    pub seat: usize,
    pub plans: Vec<(Vec<Play>, f64)>,
}

/// Solves a game from `position`, or else from its start. The game must have been compiled to branch on draws.
///
/// `progress` hears how many positions have been met.
pub(crate) fn solve(
    game: &Game,
    position: Option<Match>,
    limits: Limits,
    progress: &dyn Fn(usize),
) -> Result<Solution, Diagnostic> {
    let mut solver = Solver::new(limits, progress);
    let solved =
        with_stack(MAX_STEPS as usize * STACK_PER_STEP + MIB, || solve_with(&mut solver, game, position))?;
    solved.map_err(|refusal| refusal.into_error(limits, solver.positions()))
}

fn solve_with(solver: &mut Solver, game: &Game, position: Option<Match>) -> Result<Solution, Refusal> {
    if game.schema().side_count() > 2 {
        return Err(Refusal::TooManySides(game.schema().side_count()));
    }
    game.expect_heavy_use();
    let starts = if position.is_some() { Vec::new() } else { starts(game)? };
    let mut root = match &starts[..] {
        [only] => Some(Match::start(game, only.seed, false)?),
        _ => position,
    };
    loop {
        solver.begin_pass();
        let (mut bounds, mut strategies) = (Bounds::exactly(0.0), Vec::new());
        match &mut root {
            Some(state) => (bounds, strategies) = solver.search_root(state)?,
            None => {
                for start in &starts {
                    bounds = bounds
                        .plus(start.probability, solver.bounds(&mut Match::start(game, start.seed, false)?)?);
                }
            }
        }
        if bounds.width() <= PRECISION / 10.0 {
            // The solver's values are for the first side, which need not hold the first seat.
            let Bounds { low, high } = bounds.for_side(game.schema().side_of(0));
            let (value, starts) = (rounded((low + high) / 2.0), starts.len().max(1));
            return Ok(Solution { value, strategies, positions: solver.positions(), starts });
        } else if !solver.has_learnt {
            let bounds = bounds.for_side(game.schema().side_of(0));
            return Err(if solver.was_cut_short { Refusal::TooLong } else { Refusal::Endless(bounds) });
        }
    }
}

/// What each player of a side does in a mix of the side's choices.
fn strategies(choices: &Choices, mix: &[(usize, f64)]) -> Vec<Strategy> {
    let seats = choices.plans(0).map(|(seat, _)| Strategy { seat, plans: Vec::new() });
    let mut strategies: Vec<Strategy> = seats.collect();
    for &(choice, probability) in mix {
        for (strategy, (_, plan)) in strategies.iter_mut().zip(choices.plans(choice)) {
            match strategy.plans.iter_mut().find(|(known, _)| known == plan) {
                Some((_, total)) => *total += probability,
                None => strategy.plans.push((plan.clone(), probability)),
            }
        }
    }
    for strategy in &mut strategies {
        strategy.plans.iter_mut().for_each(|(_, probability)| *probability = rounded(*probability));
        strategy.plans.retain(|(plan, probability)| {
            *probability > 0.0 && plan.iter().any(|&play| play != Play::Nothing)
        });
        strategy.plans.sort_by(|one, other| other.1.total_cmp(&one.1));
    }
    strategies.retain(|strategy| !strategy.plans.is_empty());
    strategies
}

fn rounded(number: f64) -> f64 {
    let scale = PRECISION.recip().round();
    // Adding zero turns a negative zero into the plain one.
    (number * scale).round() / scale + 0.0
}
