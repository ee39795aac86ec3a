//! One match between agents, and its recording.

mod match_runner;
mod opening;
mod recording;
mod recording_text;
mod rule_copies;

pub(crate) use match_runner::{MatchConfig, log_path};
pub use match_runner::{MatchRunner, Played};
pub(crate) use opening::Opening;
pub(crate) use recording::{Recorder, expected_result, game_reference, queues, string as script_string};
pub(crate) use recording_text::{plays_digest, with_agents_renamed};
pub(crate) use rule_copies::RuleCopies;
