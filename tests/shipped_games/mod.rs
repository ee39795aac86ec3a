//! The games and variants in `rules/`.

mod battle;
mod battle_model;
mod files;
mod perft;
mod random_play;
mod snake;
mod snake_model;
mod tron;
mod tron_model;
