//! The strongest built-in agent. It picks a method from the shape of the game, and knows no game by name.

mod alpha_beta;
mod equilibrium;
mod move_order;
mod round;
mod slips;
mod transpositions;

use std::time::Duration;

use super::advice::{Advice, Grounds};
use super::clock::{Budget, Clock, warm_up};
use super::{Agent, Mcts, Reply, Turn};
use crate::base::cancellation::Cancellation;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::engine::{Match, Observation, Rng};
use alpha_beta::AlphaBeta;
use equilibrium::Equilibrium;

const TIME_FOR_A_HINT: Duration = Duration::from_secs(1);

/// What `search` would play in a person's place, after a second's thought.
pub(crate) fn hint(turn: &Turn) -> Result<Advice, Diagnostic> {
    let mut search = Search::new(Budget::Time(TIME_FOR_A_HINT), &Cancellation::default());
    search.start(turn.forecast().steps());
    search.advise(turn)
}

pub(crate) struct Search {
    budget: Budget,
    cancellation: Cancellation,
    rng: Rng,
    mcts: Mcts,
    /// It is made when it is first needed, and kept for what it has learnt.
    alpha_beta: Option<AlphaBeta>,
    equilibrium: Equilibrium,
}

#[derive(PartialEq)]
enum Method {
    AlphaBeta,
    Equilibrium,
    Mcts,
}

impl Method {
    fn for_state(state: &Match) -> Method {
        let (game, schema) = (state.game(), state.game().schema());
        let sides = state.alive().fold(0_u32, |sides, seat| sides | 1 << schema.side_of(seat)).count_ones();
        if !game.has_estimate() || game.has_chance() || sides != 2 {
            Method::Mcts
        } else if schema.turns_alternate && schema.steps_per_round == 1 {
            Method::AlphaBeta
        } else if !schema.turns_alternate && state.alive().count() == 2 {
            Method::Equilibrium
        } else {
            Method::Mcts
        }
    }
}

impl Search {
    /// Once it is cancelled, it answers with the best that it has found so far.
    pub fn new(budget: Budget, cancellation: &Cancellation) -> Search {
        Search {
            budget,
            cancellation: cancellation.clone(),
            rng: Rng::default(),
            mcts: Mcts::new(budget, cancellation).using_estimate(),
            alpha_beta: None,
            equilibrium: Equilibrium::default(),
        }
    }

    fn advise(&mut self, turn: &Turn) -> Result<Advice, Diagnostic> {
        let clock = self.budget.start_clock(&self.cancellation);
        self.advise_within(turn, clock).map_err(|error| error.during("as `search` looked ahead"))
    }

    fn advise_within(&mut self, turn: &Turn, mut clock: Clock) -> Result<Advice, Diagnostic> {
        if let Some(action) = turn.only_action() {
            return Ok(Advice { action, grounds: Grounds::OnlyAction });
        }
        let known = turn.observation().to_match(0);
        let method = Method::for_state(&known);
        if method == Method::Mcts {
            return self.mcts.advise(turn, &mut clock);
        }
        // An agent may be asked about another game, or for another seat, without being started again.
        if self.alpha_beta.take_if(|earlier| !earlier.fits(turn)).is_some() {
            self.equilibrium = Equilibrium::default();
        }
        let alpha_beta =
            self.alpha_beta.get_or_insert_with(|| AlphaBeta::new(turn, self.budget, &mut self.rng));
        alpha_beta.begin(turn, self.budget.count());
        let advice = match method {
            Method::AlphaBeta => Some(alpha_beta.best_action(&known, turn, &mut clock)?),
            _ => self.equilibrium.advise(&known, turn, alpha_beta, &mut self.rng, &mut clock)?,
        };
        advice.map_or_else(|| self.mcts.advise(turn, &mut clock), Ok)
    }
}

impl Agent for Search {
    fn start(&mut self, seed: u64) {
        (self.rng, self.alpha_beta, self.equilibrium) = (Rng::new(seed), None, Equilibrium::default());
        self.mcts.start(seed);
    }

    fn prepare(&mut self, start: &Observation) {
        if self.is_timed() {
            warm_up(start);
        }
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        Ok(Reply::Act(self.advise(turn)?.action))
    }

    fn is_timed(&self) -> bool {
        self.budget.is_timed()
    }
}
