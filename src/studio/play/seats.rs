//! The agents of the page's match. None of them waits: one that has no answer quits, and the match is resumed later.

use std::collections::VecDeque;
use std::sync::mpsc::Sender;

use super::prompt::Prompt;
use crate::agents::{Agent, Reply, Turn};
use crate::base::cancellation::Cancellation;
use crate::base::diagnostic::Error;
use crate::engine::Action;
use crate::studio::opponents::Opponent;

pub(super) enum Seat {
    /// Gives the answers that the person has made, and then asks for the next.
    Person {
        answers: VecDeque<Action>,
        asks: Sender<Prompt>,
    },
    BuiltIn {
        agent: Box<dyn Agent>,
        cancellation: Cancellation,
    },
    /// A built-in agent while the match is paused.
    Waiting,
}

impl Seat {
    /// `answers` are those of all seats.
    pub fn person(seat: usize, answers: &[(usize, Action)], asks: Sender<Prompt>) -> Seat {
        let own = answers.iter().filter(|(chooser, _)| *chooser == seat);
        Seat::Person { answers: own.map(|&(_, action)| action).collect(), asks }
    }

    pub fn built_in(opponent: Opponent, cancellation: &Cancellation) -> Seat {
        let agent = opponent.spec().built_in_until(cancellation).expect("each opponent is a built-in agent");
        Seat::BuiltIn { agent, cancellation: cancellation.clone() }
    }
}

impl Agent for Seat {
    fn start(&mut self, seed: u64) {
        if let Seat::BuiltIn { agent, .. } = self {
            agent.start(seed);
        }
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        match self {
            Seat::Person { answers, asks } => {
                if answers.is_empty() {
                    _ = asks.send(Prompt::new(turn));
                }
                Ok(answers.pop_front().map_or(Reply::Quit, Reply::Act))
            }
            Seat::BuiltIn { agent, cancellation } => {
                let reply = agent.choose(turn)?;
                Ok(if cancellation.is_cancelled() { Reply::Quit } else { reply })
            }
            Seat::Waiting => Ok(Reply::Quit),
        }
    }

    /// A referee asks timed agents last. So no thinking is wasted on a step for which a person has yet to choose.
    fn is_timed(&self) -> bool {
        !matches!(self, Seat::Person { .. })
    }
}
