//! Monte Carlo tree search, for any rule file.
//!
//! The tree's nodes are decisions: each is one seat's choice, keyed by all that the seat knows when it
//! chooses (its information set). So no choice can depend on another seat's choice in the same round, or on a
//! future random draw. Teammates share their payoffs, but not their plans.

mod clock;
mod confidence;
mod descent;
mod evaluator;
mod features;
mod payoff;
mod plan;
mod playout_limit;
mod regret;
mod search;
mod tree;

use std::time::Duration;

use super::{Agent, Reply, Turn};
use crate::base::cancellation::Cancellation;
use crate::base::diagnostic::Error;
use crate::engine::Rng;

use clock::Clock;
use search::{Search, SearchInput};

/// How long to search for each action.
#[derive(Clone, Copy)]
pub(crate) enum Budget {
    Iterations(u64),
    Time(Duration),
}

pub(crate) struct Mcts {
    budget: Budget,
    cancellation: Cancellation,
    rng: Rng,

    /// The search is created at the first choice between several actions, and kept to reuse its tree and
    /// memory.
    search: Option<Search>,
}

impl Mcts {
    /// Once it is cancelled, it answers with the best that it has found so far.
    pub fn new(budget: Budget, cancellation: &Cancellation) -> Mcts {
        Mcts { budget, cancellation: cancellation.clone(), rng: Rng::default(), search: None }
    }
}

impl Agent for Mcts {
    fn start(&mut self, seed: u64) {
        (self.rng, self.search) = (Rng::new(seed), None);
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        if turn.legal.len() == 1
            && let Some(only) = turn.legal_actions().next()
        {
            return Ok(Reply::Act(only));
        }
        let (iterations, time) = match self.budget {
            Budget::Iterations(iterations) => (iterations, None),
            Budget::Time(time) => (u64::MAX, Some(time)),
        };
        let mut clock = Clock::start(time, self.cancellation.clone());
        let input = SearchInput::new(turn);
        // An agent may be asked about another game without being started again.
        self.search.take_if(|search| !search.is_of(turn.game()));
        let search = self.search.get_or_insert_with(|| Search::new(&input.known, self.rng.clone()));
        let action = search.run(&input, iterations, &mut clock);
        Ok(Reply::Act(action.map_err(|error| error.during("as `mcts` looked ahead"))?))
    }

    fn is_timed(&self) -> bool {
        matches!(self.budget, Budget::Time(_))
    }
}
