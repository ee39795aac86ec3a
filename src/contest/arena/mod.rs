//! Tournaments: who plays whom, the folder that keeps the games, and the standings.

mod cross_table;
mod folder;
mod growth;
mod json;
mod manifest;
mod merge;
mod notes;
mod pairings;
mod record;
mod repeats;
mod results;
mod roster;
mod schedule;
mod scoreboard;
mod sequential_test;
mod session;
mod shard;
mod sides;
mod site;
mod standings;
#[cfg(test)]
mod tests;
mod text;
mod tournament;

pub(crate) use json::standings_json;
pub(crate) use manifest::TournamentConfig;
pub(crate) use merge::merge;
pub(crate) use notes::{changed_bots, fault_notes, repeats_note};
pub(crate) use roster::read_agents;
pub(crate) use scoreboard::Scoreboard;
pub(crate) use shard::Shard;
pub(crate) use site::Site;
pub(crate) use text::standings_text;
pub(crate) use tournament::Tournament;

use std::path::Path;

use crate::base::diagnostic::wording::clipped;
use crate::base::diagnostic::{Code, Diagnostic};

fn bad_tournament(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadTournament, message)
}

fn quoted_path(path: &Path) -> String {
    format!("`{}`", clipped(&path.display().to_string(), 200))
}
