//! A tournament as the command line describes it, and its resuming from a folder.

use std::path::Path;

use super::folder::{Folder, LockedFolder};
use super::growth::{resumed, with_corrections};
use super::manifest::{Manifest, TournamentConfig};
use super::notes::{changed_bots, file_digest};
use super::results::{GameSet, Results};
use super::session::Session;
use super::{Scoreboard, Shard, bad_tournament};
use crate::agents::Budget;
use crate::base::diagnostic::wording::{names, quoted};
use crate::base::diagnostic::{Diagnostic, Error, Source};
use crate::base::grid::MapFile;
use crate::bots::{AgentKind, AgentSpec, BotLimits};
use crate::contest::referee::{Opening, RuleCopies};
use crate::engine::catalog::{ConfiguredGame, Options, read_rulebook};

pub(crate) struct Tournament {
    pub(super) manifest: Manifest,
    /// A configured game for each map.
    pub(super) configured_games: Vec<ConfiguredGame>,
    rules: RuleCopies,
    /// In the order of the manifest's.
    pub agents: Vec<AgentSpec>,
    pub(super) limits: BotLimits,
}

impl Tournament {
    /// Finds every mistake that can be found before a game is played.
    pub fn new(
        game: &str,
        options: &Options,
        maps: &[MapFile],
        agents: Vec<AgentSpec>,
        config: &TournamentConfig,
    ) -> Result<Tournament, Error> {
        let book = read_rulebook(&Source::of_game(game)?)?;
        let on_map = |map: &MapFile| ConfiguredGame::compile(&book, &options.clone().with_map(map.clone()));
        let configured_games = match maps {
            [] => vec![ConfiguredGame::compile(&book, options)?],
            _ => maps.iter().map(on_map).collect::<Result<_, _>>()?,
        };
        check_seats(&configured_games, maps)?;
        let manifest = Manifest::new(&configured_games, maps, &agents, config);
        manifest.schedule()?;
        for configured in &configured_games {
            agents.iter().try_for_each(|agent| agent.check(configured))?;
            if let Some(steps) = manifest.opening_steps {
                Opening::find(&configured.game, steps, manifest.seed)?;
            }
        }
        let rules = RuleCopies::of(&book);
        Ok(Tournament { manifest, configured_games, rules, agents, limits: config.limits })
    }

    /// How many agents of one game may be thinking against the clock. At least one core is needed.
    pub fn cores_per_game(&self) -> usize {
        let is_timed = |agent: &&AgentSpec| {
            matches!(agent.kind, AgentKind::Program(..)) || agent.kind.budget().is_some_and(Budget::is_timed)
        };
        let (seats, sides) = (self.manifest.players.len(), self.manifest.side_count());
        let largest_side = (0..sides).map(|side| self.manifest.seats_of(side).count()).max().unwrap_or(1);
        let seats_each = sides.div_ceil(self.agents.len()) * largest_side;
        (self.agents.iter().filter(is_timed).count() * seats_each).clamp(1, seats)
    }

    /// Finds the games that `out` already holds. Also gives a warning for each bot that has changed since, and each doubtful map.
    pub fn begin(
        &mut self,
        shard: Shard,
        out: Option<&Path>,
    ) -> Result<(Session<'_>, Vec<Diagnostic>), Error> {
        let (scoreboard, folder, played) = match out {
            Some(out) => self.resume(shard, out)?,
            None => (Scoreboard::new(&self.manifest, shard)?, None, GameSet::default()),
        };
        let file_digests: Vec<Option<String>> = self.agents.iter().map(file_digest).collect();
        let mut warnings = changed_bots(&scoreboard, &file_digests);
        warnings.extend(
            self.configured_games.iter().flat_map(|configured| configured.game.map_warnings()).cloned(),
        );
        Ok((Session::new(self, folder, scoreboard, played, file_digests), warnings))
    }

    fn resume(&mut self, shard: Shard, out: &Path) -> Result<(Scoreboard, Option<Folder>, GameSet), Error> {
        let locked = LockedFolder::new(out)?;
        if let Some(stored) = &locked.stored {
            // Another process may be playing the first game of an agent that has no result yet.
            let stored = if locked.is_in_use() {
                stored.clone()
            } else {
                with_corrections(out, stored, &self.manifest)?
            };
            self.manifest = resumed(out, &stored, &self.manifest)?;
            self.agents.sort_by_key(|agent| self.manifest.agent_named(&agent.name));
        }
        let mut scoreboard = Scoreboard::new(&self.manifest, shard)?;
        let results = Results { manifest: &self.manifest, schedule: &scoreboard.schedule.clone() };
        let (folder, played) =
            locked.open(&results, shard, &self.rules.files, |record| scoreboard.add(record))?;
        Ok((scoreboard, Some(folder), played))
    }
}

/// Refuses a game in which agents cannot meet, and maps that show different optional players.
fn check_seats(configured_games: &[ConfiguredGame], maps: &[MapFile]) -> Result<(), Diagnostic> {
    let first = &configured_games[0].game;
    if let Some(other) = configured_games.iter().position(|other| other.game.players() != first.players()) {
        let seats = |map: usize| {
            let players = names(configured_games[map].game.players().iter().map(String::as_str));
            format!("{} seats {players}", quoted(&maps[map].name()))
        };
        return Err(bad_tournament(format!("{}, but {}", seats(0), seats(other))).with_help(
            "all maps of a tournament must show the same players; run one for each set of players",
        ));
    }
    if first.schema().side_count() < 2 {
        let (side, help) = match first.players().len() {
            1 => ("player", "use `gridlaw play` for a match of one agent"),
            _ => {
                ("team", "use `gridlaw play` for one match, or `gridlaw balance` for how often the team wins")
            }
        };
        let message = format!("{} has one {side}, so agents cannot meet in it", quoted(first.title()));
        return Err(bad_tournament(message).with_help(help));
    }
    Ok(())
}
