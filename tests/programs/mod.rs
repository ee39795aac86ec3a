//! Outside programs as agents, through the built binary and with real child processes.
#![cfg(unix)]

mod advice;
mod commands;
mod fixture;
mod lifetime;
mod memory;
mod pipes;
mod replays;
mod replies;
mod sandbox;
mod timing;
