//! The actions that a seat has committed to, and what it knew when it chose them.

use std::collections::VecDeque;

use crate::engine::{Fingerprint, LegalActions, Match, Play};

pub(super) struct Plan {
    /// The planned plays that have not been played yet.
    plays: VecDeque<Play>,
    /// A hash of the seat, the state that it plans from, and its choices so far.
    knowledge: Fingerprint,
    first_step: u64,
}

impl Plan {
    pub fn new() -> Plan {
        Plan { plays: VecDeque::new(), knowledge: Fingerprint::EMPTY, first_step: 0 }
    }

    /// Starts again from `state`, with some choices already made.
    pub fn begin(&mut self, state: &Match, seat: usize, planned: &[Play]) {
        self.plays.clear();
        self.knowledge = state.fingerprint().with(seat as u64);
        self.first_step = state.steps();
        planned.iter().for_each(|&play| self.push(play));
    }

    pub fn push(&mut self, play: Play) {
        self.plays.push_back(play);
        self.knowledge =
            self.knowledge.with(if let Play::Act(action) = play { action.key() } else { u64::MAX });
    }

    pub fn take_play(&mut self) -> Play {
        self.plays.pop_front().unwrap_or_default()
    }

    pub fn is_spent(&self) -> bool {
        self.plays.is_empty()
    }

    /// A hash of all that the seat knows at its first choice, unless that choice needed a forecast.
    pub fn knowledge(&self) -> Fingerprint {
        self.knowledge
    }

    /// A hash of all that the seat knows when it chooses among `legal`, after `steps` steps of the match.
    ///
    /// The random draws of a forecast are not the real ones, so they count only through the actions that they allow.
    pub fn knowledge_at(&self, steps: u64, legal: LegalActions) -> Fingerprint {
        if steps == self.first_step {
            return self.knowledge;
        }
        legal.iter().fold(self.knowledge.with(steps), |knowledge, action| knowledge.with(action.key()))
    }
}
