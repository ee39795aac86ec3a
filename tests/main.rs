//! The integration tests, as one program with a module for each subject.
//!
//! `allocation.rs` stands apart, because it replaces the allocator of the whole program.

mod architecture;
mod arena;
mod backends;
mod balance;
mod commands;
mod diagnostics;
mod docs;
mod editor;
mod formats;
mod formatter;
mod front_end;
mod language;
mod library;
mod machine_code;
mod memory_limits;
mod pages;
mod programs;
mod protocols;
mod referee;
mod released;
mod robustness;
mod search;
mod shipped_games;
mod solver;
mod studio;
mod support;
mod terminal;
mod user_games;
mod variants;
