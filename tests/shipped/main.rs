//! The games and variants in `rules/`.

#[path = "../support/mod.rs"]
mod support;

mod files;
mod perft;
mod random_play;
mod snake;
mod snake_model;
