//! `play` between built-in agents and people: rounds, recordings and replays.

mod human;
mod recordings;
mod rounds;
#[cfg(unix)]
mod saved_files;
mod teams;
