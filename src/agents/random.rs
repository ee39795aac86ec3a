use super::{Agent, Reply, Turn};
use crate::base::diagnostic::Error;
use crate::engine::Rng;

/// Takes any legal action, each as likely as the next.
pub(crate) struct Random(pub Rng);

impl Agent for Random {
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        let action = turn.foreseen.marked_action(turn.seat, self.0.below(turn.choices));
        Ok(Reply::Act(action.expect("there are as many legal actions as were counted")))
    }
}
