use super::{Agent, Reply, Turn};
use crate::base::diagnostic::Error;
use crate::engine::Rng;

/// Chooses uniformly among the legal actions.
#[derive(Default)]
pub(crate) struct Random(Rng);

impl Agent for Random {
    fn start(&mut self, seed: u64) {
        self.0 = Rng::new(seed);
    }

    #[inline(always)]
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        Ok(Reply::Act(turn.legal.draw(&mut self.0).expect("a turn has a legal action")))
    }
}
