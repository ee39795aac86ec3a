//! Who plays as one in a tournament's games. A side is a team, or a lone player in a game without teams.
//!
//! One agent fills all the seats of a side, so the schedule, the places and the ratings go by side.

use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use crate::engine::Schema;

/// A team, as `tournament.json` keeps it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredTeam {
    pub name: String,
    players: Vec<String>,
}

impl StoredTeam {
    pub fn all_of(schema: &Schema) -> Vec<StoredTeam> {
        let players = |seats: &[usize]| seats.iter().map(|&seat| schema.players[seat].clone()).collect();
        let teams = schema.teams.iter();
        teams.map(|team| StoredTeam { name: team.name.clone(), players: players(&team.seats) }).collect()
    }
}

impl Manifest {
    pub fn side_count(&self) -> usize {
        if self.teams.is_empty() { self.players.len() } else { self.teams.len() }
    }

    pub fn side_name(&self, side: usize) -> &str {
        self.teams.get(side).map_or_else(|| &self.players[side], |team| &team.name)
    }

    pub fn side_of(&self, seat: usize) -> usize {
        self.teams.iter().position(|team| team.players.contains(&self.players[seat])).unwrap_or(seat)
    }

    pub fn seats_of(&self, side: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.players.len()).filter(move |&seat| self.side_of(seat) == side)
    }

    /// Gives each seat its side's entry of `by_side`.
    pub fn by_seat<'a, T>(&self, by_side: &'a [T]) -> impl Iterator<Item = &'a T> {
        (0..self.players.len()).map(|seat| &by_side[self.side_of(seat)])
    }

    /// Whether there are no teams, or several that have every player once between them.
    pub fn has_sound_teams(&self) -> bool {
        let members = self.teams.iter().flat_map(|team| &team.players);
        let is_in_a_team = |player: &String| members.clone().any(|member| member == player);
        self.teams.is_empty()
            || (self.teams.len() > 1
                && members.clone().count() == self.players.len()
                && self.players.iter().all(is_in_a_team)
                && (0..self.teams.len()).all(|team| self.seats_of(team).next().is_some()))
    }
}
