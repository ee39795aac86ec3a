//! Outside programs as agents: their processes and protocols, and gridlaw as somebody else's bot.

pub(crate) mod client;
mod past_input;
pub(crate) mod program;
pub(crate) mod protocol;
mod seat_config;
mod spec;

pub use client::JsonBot;
pub(crate) use past_input::{InputRequest, past_input, replay_command};
pub(crate) use seat_config::{BotLimits, SeatConfig};
pub use spec::built_in_agent;
pub(crate) use spec::{AgentKind, AgentSpec};

/// A bot in Python for the protocol `json`, for people to begin from.
pub(crate) const STARTER: &str = include_str!("starter.py");
