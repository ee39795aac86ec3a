//! The promises to users of an earlier release: their programs keep working, and their files keep opening.

mod api;
mod commands;
mod digests;
mod stored;
