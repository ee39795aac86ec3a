//! What the program says about mistakes.

#[path = "../support/mod.rs"]
mod support;

mod case;
mod messages;
mod slips;
