//! Everything that decides a tournament's games, as `tournament.json` keeps it.

use std::fmt::Display;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::schedule::{Fixture, Schedule, Size};
use super::sides::StoredTeam;
use super::{bad_tournament, quoted_path};
use crate::base::diagnostic::wording::{counted, names, quoted, suggest};
use crate::base::diagnostic::{Diagnostic, Error, Source};
use crate::base::grid::MapFile;
use crate::base::statistics::SprtPlan;
use crate::bots::AgentSpec;
use crate::bots::BotLimits;
use crate::engine::catalog::ConfiguredGame;
use crate::engine::{MAX_SEATS, Rng};

/// The version of the whole folder. Format 2 adds openings, late entries, a gauntlet and a memory limit, and format 3
/// adds teams. A tournament is written in the lowest format that holds it, so that earlier releases can read it.
const NEWEST_FORMAT: u64 = 3;

/// The organiser's settings, other than the game and the agents.
#[derive(Clone)]
pub(crate) struct TournamentConfig {
    /// How many games each pairing plays on each map.
    pub games: u64,
    pub seed: u64,
    pub limits: BotLimits,
    pub sprt: Option<SprtPlan>,
    /// How many random steps begin each game, before rounding up to whole rounds.
    pub openings: u64,
    /// The name of the agent whose games alone are to be played.
    pub gauntlet: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub format: u64,
    pub title: String,
    pub digest: String,
    pub players: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<StoredTeam>,
    pub settings: Vec<String>,
    /// The maps. The list is empty if the game's own board is used.
    pub maps: Vec<Map>,
    pub agents: Vec<Entrant>,
    pub games_per_pairing: u64,
    pub seed: u64,
    pub max_steps: u64,
    pub time_ms: u128,
    pub first_time_ms: u128,
    pub sprt: Option<SprtPlan>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory_mb: Option<u32>,
    /// How many random steps begin each game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening_steps: Option<u64>,
    /// The agent whose games alone the latest run was to play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gauntlet: Option<String>,
    /// The tournament's size before each time that agents joined it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_sizes: Vec<Size>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Map {
    name: String,
    rows: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Entrant {
    pub name: String,
    /// The agent as the organiser wrote it.
    pub agent: String,
}

impl Manifest {
    /// There is a configured game for each map, or a single one if there are no maps.
    pub fn new(
        configured_games: &[ConfiguredGame],
        maps: &[MapFile],
        agents: &[AgentSpec],
        config: &TournamentConfig,
    ) -> Manifest {
        let map = |(map, configured): (&MapFile, &ConfiguredGame)| Map {
            name: map.name(),
            rows: configured.map.clone().unwrap_or_default(),
        };
        let entrant =
            |agent: &AgentSpec| Entrant { name: agent.name.clone(), agent: agent.written.text().to_owned() };
        let ConfiguredGame { game, settings, max_steps, .. } = &configured_games[0];
        Manifest {
            format: 1,
            title: game.title().to_owned(),
            digest: game.digest(),
            players: game.players().to_vec(),
            teams: StoredTeam::all_of(game.schema()),
            settings: settings.clone(),
            maps: maps.iter().zip(configured_games).map(map).collect(),
            agents: agents.iter().map(entrant).collect(),
            games_per_pairing: config.games,
            seed: config.seed,
            max_steps: *max_steps,
            time_ms: config.limits.each_move.as_millis(),
            first_time_ms: config.limits.first_move.as_millis(),
            sprt: config.sprt,
            memory_mb: config.limits.memory_mb,
            opening_steps: (config.openings > 0).then(|| {
                config.openings.checked_next_multiple_of(game.schema().steps_per_round).unwrap_or(u64::MAX)
            }),
            gauntlet: config.gauntlet.clone(),
            earlier_sizes: Vec::new(),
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
        if !(1..=NEWEST_FORMAT).contains(&format) {
            let message = format!(
                "{} is in format {format}, but this program reads 1 to {NEWEST_FORMAT}",
                quoted_path(path)
            );
            return Err(bad_tournament(message).with_help("use the version of gridlaw that wrote it").into());
        }
        let manifest: Manifest = serde_json::from_str(source.text()).map_err(|cause| damaged(&cause))?;
        // The players' names are checked because they become parts of file names.
        let is_a_name = |player: &String| player.chars().all(unicode_ident::is_xid_continue);
        if !(2..=MAX_SEATS).contains(&manifest.players.len()) || !manifest.players.iter().all(is_a_name) {
            return Err(damaged(&"no game has these players").into());
        }
        if !manifest.has_sound_teams() {
            return Err(damaged(&"no game has these teams").into());
        }
        let grows = |pair: &[Size]| {
            pair[0].agents < pair[1].agents && pair[0].games_per_pairing <= pair[1].games_per_pairing
        };
        if !manifest.sizes().windows(2).all(grows) {
            return Err(damaged(&"`earlier_sizes` does not lead up to its agents and games").into());
        }
        manifest.schedule().map_err(|cause| damaged(&cause.message()))?;
        Ok(manifest)
    }

    pub fn to_text(&self) -> String {
        let needs_format_2 = self.memory_mb.is_some()
            || self.opening_steps.is_some()
            || self.gauntlet.is_some()
            || !self.earlier_sizes.is_empty();
        let format = if self.teams.is_empty() { 1 + u64::from(needs_format_2) } else { 3 };
        let stored = Manifest { format, ..self.clone() };
        serde_json::to_string_pretty(&stored).expect("a manifest has only texts and numbers") + "\n"
    }

    pub fn size(&self) -> Size {
        Size { agents: self.agents.len(), games_per_pairing: self.games_per_pairing }
    }

    /// The earlier sizes, and then the present one.
    pub fn sizes(&self) -> Vec<Size> {
        self.earlier_sizes.iter().copied().chain([self.size()]).collect()
    }

    pub fn agent_named(&self, name: &str) -> Option<usize> {
        self.agents.iter().position(|agent| agent.name == name)
    }

    /// Decides the opening of a game, and through that the rules' draws in it.
    pub fn opening_seed(&self, fixture: &Fixture) -> u64 {
        // No game has the number 0, so no game's own seed is this one.
        Rng::sub_seed(Rng::sub_seed(self.seed, 0), fixture.opening)
    }

    pub fn schedule(&self) -> Result<Schedule, Diagnostic> {
        let schedule = Schedule::new(&self.sizes(), self.side_count(), self.boards())?;
        if let Some(name) = self.gauntlet.as_ref().filter(|name| self.agent_named(name).is_none()) {
            return Err(bad_tournament(format!(
                "`--gauntlet` names {}, which is none of the agents",
                quoted(name)
            ))
            .with_help(suggest(
                name,
                "agent",
                self.agents.iter().map(|agent| agent.name.as_str()),
            )));
        }
        if let Some(steps) = self.opening_steps.filter(|&steps| steps >= self.max_steps) {
            let message = format!(
                "an opening of {} leaves none of `--max-steps {}` to the agents",
                counted(steps, "step"),
                self.max_steps
            );
            return Err(bad_tournament(message).with_help("lower `--openings`"));
        }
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

    /// How `other` differs, a line for each thing. It may have more agents and games, and other names of files.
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
        for own in &self.agents {
            match other.agent_named(&own.name).map(|index| &other.agents[index]) {
                Some(others) if others == own => {}
                Some(others) => lines.push(format!("the agent {}, not {}", own.shown(), others.shown())),
                None => lines.push(format!("the agent {}, which is missing now", own.shown())),
            }
        }
        lines
    }

    fn compared_fields(&self) -> [(&'static str, String); 11] {
        let sprt = |plan: SprtPlan| {
            format!("margin {} with alpha {} and beta {}", plan.margin, plan.alpha, plan.beta)
        };
        [
            ("the digest of the rules", self.digest.clone()),
            ("the number of seats", self.players.len().to_string()),
            ("the number of teams", self.teams.len().to_string()),
            ("the number of maps", self.maps.len().to_string()),
            ("--seed", self.seed.to_string()),
            ("--max-steps", self.max_steps.to_string()),
            ("--time-ms", self.time_ms.to_string()),
            ("--first-time-ms", self.first_time_ms.to_string()),
            ("--memory-mb", self.memory_mb.map_or("off".to_owned(), |memory| memory.to_string())),
            ("--openings", self.opening_steps.unwrap_or(0).to_string()),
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
