//! Monte Carlo tree search, for any rule file.
//!
//! The tree holds decisions: each is one seat's choice, filed under all that the seat knows when it makes it.
//! So no choice can depend on another's in the same round, or on a draw that is yet to come.

mod clock;
mod confidence;
mod descent;
mod evaluator;
mod payoff;
mod plan;
mod playout_limit;
mod regret;
mod search;
mod tree;

use std::time::Duration;

use super::{Agent, Reply, Turn};
use crate::base::diagnostic::Error;
use crate::engine::Rng;
use crate::engine::catalog::ConfiguredGame;
use clock::Clock;
use search::Search;

/// How long to search for each action.
#[derive(Clone, Copy)]
pub(crate) enum Budget {
    Iterations(u64),
    Time(Duration),
}

pub(crate) struct Mcts {
    budget: Budget,
    rng: Rng,
    max_steps: u64,
    /// Made at the first real choice, and kept for its memory.
    search: Option<Search>,
}

impl Mcts {
    pub fn new(budget: Budget, rng: Rng, configured: &ConfiguredGame) -> Mcts {
        configured.game.expect_heavy_use();
        Mcts { budget, rng, max_steps: configured.max_steps, search: None }
    }
}

impl Agent for Mcts {
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        if turn.choices == 1
            && let Some(only) = turn.legal_actions().next()
        {
            return Ok(Reply::Act(only));
        }
        let (iterations, mut clock) = match self.budget {
            Budget::Iterations(iterations) => (iterations, Clock::Unlimited),
            Budget::Time(time) => (u64::MAX, Clock::start(time)),
        };
        let search =
            self.search.get_or_insert_with(|| Search::new(turn.known, self.rng.clone(), self.max_steps));
        let action = search.run(turn, iterations, &mut clock);
        Ok(Reply::Act(action.map_err(|error| error.during("as `mcts` looked ahead"))?))
    }

    fn is_timed(&self) -> bool {
        matches!(self.budget, Budget::Time(_))
    }
}
