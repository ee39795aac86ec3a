//! Outside programs as agents.
//!
//! The referee never starts a bot itself. For each seat it starts a supervisor, which is this same program
//! run as `gridlaw keeper`. The supervisor owns the bot's processes, pipes, clock, log and scratch folder.
//! It cleans up when its pipe from the referee closes, which the system does however the referee ends.

#[cfg(unix)]
mod bot;
#[cfg(unix)]
mod command;
#[cfg(unix)]
mod message;
#[cfg(unix)]
mod supervisor;
#[cfg(not(unix))]
mod unsupported;
#[cfg(unix)]
mod verdict;

#[cfg(not(unix))]
pub(crate) use unsupported::{BotCommand, can_measure_memory, seat, supervise};
#[cfg(unix)]
pub(crate) use {bot::seat, command::BotCommand, supervisor::can_measure_memory, supervisor::supervise};
