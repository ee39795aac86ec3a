//! Monte Carlo tree search.

use std::time::Duration;

use super::{Agent, Reply, Turn};
use crate::catalog::Edition;
use crate::diagnostic::Error;
use crate::sim::Dice;

/// How long to search for each action.
#[derive(Clone, Copy)]
pub(crate) enum Budget {
    Iterations(u64),
    Time(Duration),
}

pub(super) struct Mcts;

impl Mcts {
    pub fn new(_budget: Budget, _dice: Dice, _edition: &Edition) -> Mcts {
        Mcts
    }
}

impl Agent for Mcts {
    fn choose(&mut self, _turn: &Turn) -> Result<Reply, Error> {
        todo!()
    }
}
