//! One match between agents, and its recording.

mod bout;
mod recording;
mod seat;

pub(crate) use bout::{Bout, Played, Terms};
pub(crate) use recording::Recorder;
