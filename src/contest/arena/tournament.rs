//! Plays the games that a tournament still lacks, on every thread of the pool.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::folder::{FAILED, Folder, FolderSetup, RULES};
use super::manifest::{Manifest, TournamentConfig};
use super::record::{Record, game_stem};
use super::results::{GameSet, Results};
use super::schedule::{Fixture, Schedule};
use super::{Scoreboard, Shard, bad_tournament, quoted_path};
use crate::agents::Budget;
use crate::base::diagnostic::wording::{names, quoted};
use crate::base::diagnostic::{Diagnostic, Error, Source};
use crate::bots::TimeLimits;
use crate::bots::{AgentKind, AgentSpec};
use crate::contest::referee::{MatchConfig, MatchRunner, Recorder, RuleCopies};
use crate::engine::Rng;
use crate::engine::catalog::{ConfiguredGame, Options, read_rulebook};

pub(crate) struct Tournament {
    manifest: Manifest,
    schedule: Schedule,
    /// A configured game for each map.
    configured_games: Vec<ConfiguredGame>,
    rules: RuleCopies,
    agents: Vec<AgentSpec>,
    limits: TimeLimits,
}

/// One process's work on a tournament.
struct Session<'a> {
    tournament: &'a Tournament,
    folder: Option<Folder>,
    /// A recorder for each map, if the games are stored in a folder.
    recorders: Vec<Recorder>,
    /// Set when a sequential test has its verdict, so that games under way are not needed.
    is_decided: AtomicBool,
}

/// What the threads share.
struct SharedState<Numbers> {
    to_play: Numbers,
    scoreboard: Scoreboard,
    /// The number and the error of the lowest-numbered game that failed.
    failure: Option<(u64, Diagnostic)>,
}

impl Tournament {
    /// Finds every mistake that can be found before a game is played.
    pub fn new(
        game: &str,
        options: &Options,
        maps: &[Source],
        agents: Vec<AgentSpec>,
        config: TournamentConfig,
    ) -> Result<Tournament, Error> {
        let book = read_rulebook(&Source::of_game(game)?)?;
        let on_map = |map: &Source| ConfiguredGame::compile(&book, &options.clone().map(map.clone()));
        let configured_games = match maps {
            [] => vec![ConfiguredGame::compile(&book, options)?],
            _ => maps.iter().map(on_map).collect::<Result<_, _>>()?,
        };
        if configured_games[0].game.players().len() < 2 {
            return Err(bad_tournament(format!(
                "{} has one player, so agents cannot meet in it",
                quoted(&book.title)
            ))
            .with_help("use `gridlaw play` for a match of one agent")
            .into());
        }
        let manifest = Manifest::new(&configured_games, maps, &agents, config);
        let schedule = manifest.schedule()?;
        for configured in &configured_games {
            agents.iter().try_for_each(|agent| agent.check(configured))?;
        }
        let rules = RuleCopies::of(&book);
        Ok(Tournament { manifest, schedule, configured_games, rules, agents, limits: config.limits })
    }

    /// How many agents of one game may be thinking against the clock. At least one core is needed.
    pub fn cores_per_game(&self) -> usize {
        let is_timed = |agent: &&AgentSpec| {
            matches!(agent.kind, AgentKind::Program(..) | AgentKind::Mcts(Budget::Time(_)))
        };
        let seats = self.manifest.players.len();
        let seats_each = seats.div_ceil(self.agents.len());
        (self.agents.iter().filter(is_timed).count() * seats_each).clamp(1, seats)
    }

    /// Plays the missing games. `watch` is called with the scoreboard before the first game, and after each.
    pub fn run(
        &self,
        shard: Shard,
        out: Option<&Path>,
        watch: impl Fn(&Scoreboard) + Sync,
    ) -> Result<Scoreboard, Error> {
        let mut scoreboard = Scoreboard::new(&self.manifest, shard)?;
        let (session, played) = Session::open(self, out, &mut scoreboard)?;
        watch(&scoreboard);
        let to_play = shard.numbers(self.schedule.games).filter(|&number| !played.has(number));
        let shared = Mutex::new(SharedState { to_play, scoreboard, failure: None });
        rayon::broadcast(|_| session.work(&shared, &watch));
        let SharedState { scoreboard, failure, .. } =
            shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        match failure {
            // A failure after the verdict is ignored, as with fewer threads that game would not have been
            // played.
            Some((_, failure)) if !scoreboard.is_decided() => Err(failure.into()),
            _ => Ok(scoreboard),
        }
    }
}

impl<'a> Session<'a> {
    fn open(
        tournament: &'a Tournament,
        out: Option<&Path>,
        scoreboard: &mut Scoreboard,
    ) -> Result<(Session<'a>, GameSet), Error> {
        let Tournament { manifest, schedule, configured_games, rules, .. } = tournament;
        let mut session =
            Session { tournament, folder: None, recorders: Vec::new(), is_decided: false.into() };
        let Some(out) = out else { return Ok((session, GameSet::default())) };
        let setup = FolderSetup {
            results: Results { manifest, schedule },
            shard: scoreboard.shard,
            rules: &rules.files,
        };
        let (folder, played) = Folder::open(out, setup, |record| scoreboard.add(record))?;
        let reference = rules.reference(&format!("../{RULES}"));
        session.recorders =
            configured_games.iter().map(|configured| Recorder::naming(configured, &reference)).collect();
        session.folder = Some(folder);
        Ok((session, played))
    }

    fn work(&self, shared: &Mutex<SharedState<impl Iterator<Item = u64>>>, watch: &impl Fn(&Scoreboard)) {
        while let Some(number) = SharedState::next_game(shared) {
            let played = self.play(number);
            let mut shared = SharedState::lock(shared);
            let entered = played.and_then(|record| self.enter(record, &mut shared.scoreboard));
            if let Err(failure) = entered
                && shared.failure.as_ref().is_none_or(|(lowest, _)| number < *lowest)
            {
                shared.failure = Some((number, failure));
            }
            watch(&shared.scoreboard);
        }
    }

    fn enter(&self, record: Option<Record>, scoreboard: &mut Scoreboard) -> Result<(), Diagnostic> {
        let Some(record) = record else { return Ok(()) };
        if let Some(folder) = &self.folder {
            folder.append(&record)?;
        }
        scoreboard.add(record);
        self.is_decided.store(scoreboard.is_decided(), Ordering::Relaxed);
        Ok(())
    }

    /// Plays one game. Returns `None` if it was abandoned because its result is no longer needed.
    fn play(&self, number: u64) -> Result<Option<Record>, Diagnostic> {
        let Tournament { manifest, schedule, configured_games, agents, limits, .. } = self.tournament;
        let fixture = schedule.fixture(number);
        let seated: Vec<&AgentSpec> = fixture.agents.iter().map(|&agent| &agents[agent]).collect();
        let seated_names: Vec<&str> = seated.iter().map(|agent| agent.name.as_str()).collect();
        let stem = self.folder.as_ref().map(|folder| {
            folder.clear_game(number, &manifest.players);
            folder.path.join(game_stem(number))
        });
        let seed = Rng::sub_seed(manifest.seed, number);
        let in_this_game = |error: Error| {
            let occasion =
                format!("in game {number}, of {} with seed {seed}", names(seated_names.iter().copied()));
            error.diagnostics()[0].clone().during(&occasion)
        };

        let config = MatchConfig { seed, limits: *limits, log_stem: stem.as_deref(), keeps_journal: false };
        let mut runner =
            MatchRunner::start(&configured_games[fixture.map], &seated, config).map_err(in_this_game)?;
        let played = self.play_out(number, &fixture, &mut runner).map_err(in_this_game);
        let Some(stem) = stem else { return played };
        let save = |path: &Path| self.recorders[fixture.map].save(path, &runner, &seated_names);
        match played {
            Ok(Some(_)) => save(&stem.with_extension("match")).and(played),
            Err(failure) if !runner.plays.is_empty() => {
                let path = stem.with_extension(FAILED);
                save(&path).map_err(|_| failure.clone())?;
                let note = format!("the game so far is recorded in {}", quoted_path(&path));
                let help = failure.help().map_or(note.clone(), |help| format!("{help}\n{note}"));
                Err(failure.with_help(help))
            }
            _ => played,
        }
    }

    fn play_out(
        &self,
        number: u64,
        fixture: &Fixture,
        runner: &mut MatchRunner,
    ) -> Result<Option<Record>, Error> {
        while runner.step()? {
            if self.is_decided.load(Ordering::Relaxed) {
                return Ok(None);
            }
        }
        Record::new(number, fixture, runner, &self.tournament.manifest).map(Some)
    }
}

impl<Numbers: Iterator<Item = u64>> SharedState<Numbers> {
    /// A poisoned lock is used anyway, because the other thread's panic is raised when the threads are
    /// joined.
    fn lock(shared: &Mutex<Self>) -> MutexGuard<'_, Self> {
        shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_game(shared: &Mutex<Self>) -> Option<u64> {
        let mut shared = SharedState::lock(shared);
        if shared.failure.is_some() || shared.scoreboard.is_decided() { None } else { shared.to_play.next() }
    }
}
