//! The promises to users of an earlier release: their programs keep working, and their files keep opening.

#[path = "../support/mod.rs"]
mod support;

mod api;
mod commands;
mod digests;
mod stored;
