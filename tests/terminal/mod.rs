//! How the program behaves towards a terminal, a pipe and a reader.

mod escapes;
mod explanations;
#[cfg(target_os = "linux")]
mod progress;
mod show;
mod standings;
mod streams;
mod watch;
mod wide_names;
