//! One match between agents, and its recording.

mod batch;
mod batch_rounds;
mod match_runner;
mod opening;
mod planned_step;
mod recording;
mod recording_text;
mod rule_copies;
mod transcript;

pub use batch::MatchBatch;
pub use match_runner::MatchRunner;
pub(crate) use match_runner::{MatchConfig, log_path};
pub(crate) use opening::Opening;
pub use planned_step::Played;
pub(crate) use recording::{Recorder, expected_result, game_reference, queues, string as script_string};
pub(crate) use recording_text::{plays_digest, with_agents_renamed};
pub(crate) use rule_copies::RuleCopies;
pub use transcript::Transcript;
