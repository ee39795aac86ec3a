//! How the program behaves towards a terminal, a pipe and a reader.

mod escapes;
mod explanations;
mod streams;
#[path = "../support/mod.rs"]
mod support;
mod watch;
