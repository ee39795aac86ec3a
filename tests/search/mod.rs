//! The agents `mcts` and `search`, against answers that were worked out on paper or by minimax.

mod budget;
mod chance;
mod estimates;
mod goals;
mod methods;
mod perfect_play;
mod play_command;
mod secrecy;
mod strength;
mod teams;
