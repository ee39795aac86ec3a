//! The `mcts` agent, against answers that were worked out on paper or by minimax.

mod budget;
mod chance;
mod goals;
mod perfect_play;
mod play_command;
mod secrecy;
mod strength;
mod teams;
