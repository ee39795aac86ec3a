//! Outside programs as agents.
//!
//! The referee never starts a bot itself. For each seat it starts a keeper, which is this same program
//! run as `gridlaw keeper`. The keeper owns the bot's processes, pipes, clock, log and scratch folder.
//! It cleans up when its pipe from the referee closes, and the system closes that however the referee ends.

#[cfg(unix)]
mod bot;
#[cfg(unix)]
mod command;
#[cfg(unix)]
mod keeper;
#[cfg(unix)]
mod message;
#[cfg(not(unix))]
mod unsupported;
#[cfg(unix)]
mod verdict;

#[cfg(not(unix))]
pub(crate) use unsupported::{BotCommand, keep, seat};
#[cfg(unix)]
pub(crate) use {bot::seat, command::BotCommand, keeper::keep};
