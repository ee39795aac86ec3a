//! One match between agents, and its recording.

mod match_runner;
mod recording;
mod rule_copies;

pub(crate) use match_runner::{MatchConfig, log_path};
pub use match_runner::{MatchRunner, Played};
pub(crate) use recording::{Recorder, queues, write_whole};
pub(crate) use rule_copies::RuleCopies;
