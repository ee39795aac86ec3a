//! What the referee says to a bot, what it takes as an answer, and gridlaw's own bots.
#![cfg(unix)]

mod bad_input;
mod harness;
mod json;
mod kinds_and_teams;
mod manual;
mod own_bots;
mod past_input;
mod replies;
mod tron;
