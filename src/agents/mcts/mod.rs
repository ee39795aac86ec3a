//! Monte Carlo tree search, for any rule file.
//!
//! The tree's nodes are decisions: each is one seat's choice, keyed by all that the seat knows when it
//! chooses (its information set). So no choice can depend on another seat's choice in the same round, or on a
//! future random draw. Teammates share their payoffs, but not their plans.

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

use super::advice::{Advice, Grounds};
use super::clock::{Budget, Clock, warm_up};
use super::{Agent, Reply, Turn};
use crate::base::cancellation::Cancellation;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::engine::{Observation, Rng};

use search::{Search, SearchInput};

pub(crate) struct Mcts {
    budget: Budget,
    cancellation: Cancellation,
    /// Whether states are judged by the game's `estimate`, if it has one, and not by playouts.
    uses_estimate: bool,
    rng: Rng,

    /// The search is created at the first choice between several actions, and kept to reuse its tree and
    /// memory.
    search: Option<Search>,
}

impl Mcts {
    /// Once it is cancelled, it answers with the best that it has found so far.
    pub fn new(budget: Budget, cancellation: &Cancellation) -> Mcts {
        let cancellation = cancellation.clone();
        Mcts { budget, cancellation, uses_estimate: false, rng: Rng::default(), search: None }
    }

    pub(super) fn using_estimate(self) -> Mcts {
        Mcts { uses_estimate: true, ..self }
    }

    pub(super) fn advise(&mut self, turn: &Turn, clock: &mut Clock) -> Result<Advice, Diagnostic> {
        if let Some(action) = turn.only_action() {
            return Ok(Advice { action, grounds: Grounds::OnlyAction });
        }
        let input = SearchInput::new(turn);
        // An agent may be asked about another game without being started again.
        self.search.take_if(|search| !search.is_of(turn.game()));
        let uses_estimate = self.uses_estimate && turn.game().has_estimate();
        let search =
            self.search.get_or_insert_with(|| Search::new(&input.known, self.rng.clone(), uses_estimate));
        search.run(&input, self.budget.count(), clock)
    }
}

impl Agent for Mcts {
    fn start(&mut self, seed: u64) {
        (self.rng, self.search) = (Rng::new(seed), None);
    }

    fn prepare(&mut self, start: &Observation) {
        if self.is_timed() {
            warm_up(start);
        }
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        let advice = self.advise(turn, &mut self.budget.start_clock(&self.cancellation));
        Ok(Reply::Act(advice.map_err(|error| error.during("as `mcts` looked ahead"))?.action))
    }

    fn is_timed(&self) -> bool {
        self.budget.is_timed()
    }
}
