//! The files that gridlaw reads beside rules and scripts, and all files as people really save them.

mod judge;
mod map_levels;
mod maps;
mod position;
mod saved_files;
