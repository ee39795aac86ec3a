use super::{Agent, Reply, Turn};
use crate::diagnostic::Error;

#[derive(Default)]
pub(super) struct Human {}

impl Agent for Human {
    fn choose(&mut self, _turn: &Turn) -> Result<Reply, Error> {
        todo!()
    }
}
