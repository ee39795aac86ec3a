//! The commands that load a game and play scripts, through the built program.

mod basics;
mod coverage;
mod kinds;
mod profile;
mod scripts;
