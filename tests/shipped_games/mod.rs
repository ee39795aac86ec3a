//! The games and variants in `rules/`.

mod battle;
pub mod battle_model;
mod classics;
mod files;
mod kalah;
mod perft;
mod random_play;
mod snake;
mod snake_model;
mod sokoban;
mod tron;
mod tron_model;
mod twenty48;
mod twenty48_model;
