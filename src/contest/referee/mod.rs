//! One match between agents, and its recording.

mod match_runner;
mod recording;
mod rule_copies;
mod seat;
#[cfg(test)]
mod tests;

pub(crate) use match_runner::{MatchConfig, MatchRunner, Played, log_path};
pub(crate) use recording::{Recorder, queues, write_whole};
pub(crate) use rule_copies::RuleCopies;
