//! Outside programs as agents, through the built binary and with real child processes.
#![cfg(unix)]

mod advice;
mod commands;
mod lifetime;
mod pipes;
mod replays;
mod replies;
#[path = "../support/mod.rs"]
mod support;
mod timing;
mod track;
