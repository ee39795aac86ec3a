//! Everything that decides a tournament's games, as `tournament.json` keeps it.

use std::fmt::Display;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::schedule::Schedule;
use super::{bad_tournament, quoted_path};
use crate::base::diagnostic::wording::{names, quoted};
use crate::base::diagnostic::{Diagnostic, Error, Source};
use crate::base::statistics::SprtPlan;
use crate::bots::AgentSpec;
use crate::bots::TimeLimits;
use crate::engine::MAX_SEATS;
use crate::engine::catalog::ConfiguredGame;

/// The version of the whole folder, and of the order of the games.
const FORMAT: u64 = 1;

/// The organiser's settings, other than the game and the agents.
#[derive(Clone, Copy)]
pub(crate) struct TournamentConfig {
    /// How many games each pairing plays on each map.
    pub games: u64,
    pub seed: u64,
    pub limits: TimeLimits,
    pub sprt: Option<SprtPlan>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u64,
    pub title: String,
    digest: String,
    pub players: Vec<String>,
    settings: Vec<String>,
    /// The maps. The list is empty if the game's own board is used.
    pub maps: Vec<Map>,
    pub agents: Vec<Entrant>,
    pub games_per_pairing: u64,
    pub seed: u64,
    max_steps: u64,
    time_ms: u128,
    first_time_ms: u128,
    pub sprt: Option<SprtPlan>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Map {
    name: String,
    rows: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Entrant {
    pub name: String,
    /// The agent as the organiser wrote it.
    agent: String,
}

impl Manifest {
    /// There is a configured game for each map, or a single one if there are no maps.
    pub fn new(
        configured_games: &[ConfiguredGame],
        maps: &[Source],
        agents: &[AgentSpec],
        config: TournamentConfig,
    ) -> Manifest {
        let map = |(map, configured): (&Source, &ConfiguredGame)| Map {
            name: map.name().to_owned(),
            rows: configured.map.clone().unwrap_or_default(),
        };
        let entrant =
            |agent: &AgentSpec| Entrant { name: agent.name.clone(), agent: agent.written.text().to_owned() };
        let ConfiguredGame { game, settings, max_steps, .. } = &configured_games[0];
        Manifest {
            format: FORMAT,
            title: game.title().to_owned(),
            digest: game.digest(),
            players: game.players().to_vec(),
            settings: settings.clone(),
            maps: maps.iter().zip(configured_games).map(map).collect(),
            agents: agents.iter().map(entrant).collect(),
            games_per_pairing: config.games,
            seed: config.seed,
            max_steps: *max_steps,
            time_ms: config.limits.each_move.as_millis(),
            first_time_ms: config.limits.first_move.as_millis(),
            sprt: config.sprt,
        }
    }

    pub fn read(path: &Path) -> Result<Manifest, Error> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let source = Source::read(path)?;
        let damaged = |cause: &dyn Display| {
            bad_tournament(format!("{} is damaged: {cause}", quoted_path(path)))
                .with_help("restore it from a copy, or begin again in another folder")
        };
        let Version { format } = serde_json::from_str(source.text()).map_err(|cause| damaged(&cause))?;
        if format != FORMAT {
            let message =
                format!("{} is in format {format}, but this program reads {FORMAT}", quoted_path(path));
            return Err(bad_tournament(message).with_help("use the version of gridlaw that wrote it").into());
        }
        let manifest: Manifest = serde_json::from_str(source.text()).map_err(|cause| damaged(&cause))?;
        // The players' names are checked because they become parts of file names.
        let is_a_name = |player: &String| player.chars().all(unicode_ident::is_xid_continue);
        if !(2..=MAX_SEATS).contains(&manifest.players.len()) || !manifest.players.iter().all(is_a_name) {
            return Err(damaged(&"no game has these players").into());
        }
        manifest.schedule().map_err(|cause| damaged(&cause.message()))?;
        Ok(manifest)
    }

    pub fn schedule(&self) -> Result<Schedule, Diagnostic> {
        let schedule =
            Schedule::new(self.agents.len(), self.players.len(), self.boards(), self.games_per_pairing)?;
        if self.sprt.is_some() && self.agents.len() != 2 {
            return Err(bad_tournament(format!(
                "`--sprt` compares two agents, but there are {}",
                self.agents.len()
            ))
            .with_help("give two agents, or leave out `--sprt`"));
        }
        Ok(schedule)
    }

    /// How many boards are played on.
    pub fn boards(&self) -> usize {
        self.maps.len().max(1)
    }

    /// How `other` differs, a line for each thing. The number of games, and the names of files, may differ.
    pub fn differences(&self, other: &Manifest) -> Vec<String> {
        let mut lines = Vec::new();
        for ((what, own), (_, others)) in self.compared_fields().into_iter().zip(other.compared_fields()) {
            if own != others {
                lines.push(format!("{what}: {own}, not {others}"));
            }
        }
        if self.settings != other.settings {
            let shown = |settings: &[String]| match settings {
                [] => "none".to_owned(),
                _ => names(settings.iter().map(String::as_str)),
            };
            lines.push(format!("--set: {}, not {}", shown(&self.settings), shown(&other.settings)));
        }
        if let Some(index) =
            self.maps.iter().zip(&other.maps).position(|(own, others)| own.rows != others.rows)
        {
            let (own, others) = (quoted(&self.maps[index].name), quoted(&other.maps[index].name));
            lines.push(format!("map {}: the board that {own} had then, not that of {others}", index + 1));
        }
        if let Some(index) = self.agents.iter().zip(&other.agents).position(|(own, others)| own != others) {
            let (own, others) = (self.agents[index].shown(), other.agents[index].shown());
            lines.push(format!("agent {}: {own}, not {others}", index + 1));
        }
        lines
    }

    fn compared_fields(&self) -> [(&'static str, String); 9] {
        let sprt = |plan: SprtPlan| {
            format!("margin {} with alpha {} and beta {}", plan.margin, plan.alpha, plan.beta)
        };
        [
            ("the digest of the rules", self.digest.clone()),
            ("the number of seats", self.players.len().to_string()),
            ("the number of maps", self.maps.len().to_string()),
            ("the number of agents", self.agents.len().to_string()),
            ("--seed", self.seed.to_string()),
            ("--max-steps", self.max_steps.to_string()),
            ("--time-ms", self.time_ms.to_string()),
            ("--first-time-ms", self.first_time_ms.to_string()),
            ("--sprt", self.sprt.map_or("off".to_owned(), sprt)),
        ]
    }
}

impl Entrant {
    fn shown(&self) -> String {
        if self.name == self.agent {
            format!("`{}`", self.agent)
        } else {
            format!("`{}={}`", self.name, self.agent)
        }
    }
}
