//! One match between agents, and its recording.

mod bout;
mod recording;
mod rule_copies;
mod seat;
#[cfg(test)]
mod tests;

pub(crate) use bout::{Bout, Played, Terms, log_path};
pub(crate) use recording::{Recorder, queues, write_whole};
pub(crate) use rule_copies::RuleCopies;
