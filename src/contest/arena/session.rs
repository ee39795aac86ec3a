//! Plays the games that a tournament still lacks, on every thread of the pool.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::folder::{FAILED, Folder, RULES};
use super::record::{Record, game_stem};
use super::results::GameSet;
use super::schedule::{Fixture, Schedule};
use super::{Scoreboard, Tournament, quoted_path};
use crate::base::diagnostic::wording::names;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::bots::AgentSpec;
use crate::contest::files::write_whole_unsynced;
use crate::contest::referee::{MatchConfig, MatchRunner, Opening, Recorder, RuleCopies};
use crate::engine::Rng;

/// One process's work on a tournament.
pub(crate) struct Session<'a> {
    tournament: &'a Tournament,
    schedule: Arc<Schedule>,
    folder: Option<Folder>,
    /// A recorder for each map.
    recorders: Vec<Recorder>,
    /// The games that were stored before this session.
    played: GameSet,
    /// By agent: a hash of its files.
    file_digests: Vec<Option<String>>,
    /// Set when a sequential test has stopped, so that games under way are not needed.
    has_stopped: AtomicBool,
    shared: Mutex<SharedState>,
}

/// What the threads change.
struct SharedState {
    /// The lowest number of this shard that no thread has looked at.
    next_number: u64,
    scoreboard: Scoreboard,
    /// The number and the error of the lowest-numbered game that failed.
    failure: Option<(u64, Diagnostic)>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        tournament: &'a Tournament,
        folder: Option<Folder>,
        scoreboard: Scoreboard,
        played: GameSet,
        file_digests: Vec<Option<String>>,
    ) -> Session<'a> {
        let reference = RuleCopies::reference(&format!("../{RULES}"));
        let recorder = |configured| Recorder::naming(configured, &reference);
        Session {
            tournament,
            schedule: scoreboard.schedule.clone(),
            folder,
            recorders: tournament.configured_games.iter().map(recorder).collect(),
            played,
            file_digests,
            has_stopped: false.into(),
            shared: Mutex::new(SharedState {
                next_number: scoreboard.shard.part.into(),
                scoreboard,
                failure: None,
            }),
        }
    }

    /// `watch` sees the scoreboard before the first game, and after each.
    pub fn run(self, watch: impl Fn(&Scoreboard) + Sync) -> Result<Scoreboard, Error> {
        watch(&self.lock().scoreboard);
        rayon::broadcast(|_| self.work(&watch));
        let SharedState { scoreboard, failure, .. } =
            self.shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        match failure {
            // With fewer threads, a game beyond the verdict would not have been played at all.
            Some((_, failure)) if !scoreboard.has_stopped() => Err(failure.into()),
            _ => Ok(scoreboard),
        }
    }

    /// A panic in another thread is passed on when the threads are joined.
    fn lock(&self) -> MutexGuard<'_, SharedState> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, watch: &impl Fn(&Scoreboard)) {
        while let Some(number) = self.next_game() {
            let played = self.play(number);
            let mut shared = self.lock();
            let entered = played.and_then(|record| self.enter(record, &mut shared.scoreboard));
            if let Err(failure) = entered
                && shared.failure.as_ref().is_none_or(|(lowest, _)| number < *lowest)
            {
                shared.failure = Some((number, failure));
            }
            watch(&shared.scoreboard);
        }
    }

    fn next_game(&self) -> Option<u64> {
        let mut shared = self.lock();
        while shared.failure.is_none()
            && !shared.scoreboard.has_stopped()
            && shared.next_number <= self.schedule.games
        {
            let number = shared.next_number;
            shared.next_number += u64::from(shared.scoreboard.shard.parts);
            if !self.played.has(number) && shared.scoreboard.is_wanted(number) {
                return Some(number);
            }
        }
        None
    }

    fn enter(&self, record: Option<Record>, scoreboard: &mut Scoreboard) -> Result<(), Diagnostic> {
        let Some(record) = record else { return Ok(()) };
        if let Some(folder) = &self.folder {
            folder.append(&record)?;
        }
        scoreboard.add(record);
        self.has_stopped.store(scoreboard.has_stopped(), Ordering::Relaxed);
        Ok(())
    }

    /// Gives `None` if the game was given up because it is no longer needed.
    fn play(&self, number: u64) -> Result<Option<Record>, Diagnostic> {
        let Tournament { manifest, configured_games, agents, limits, .. } = self.tournament;
        let fixture = self.schedule.fixture(number);
        let configured = &configured_games[fixture.map];
        let seated: Vec<&AgentSpec> =
            manifest.by_seat(&fixture.agents).map(|&agent| &agents[agent]).collect();
        let stem = self.folder.as_ref().map(|folder| {
            folder.clear_game(number, &manifest.players);
            folder.path.join(game_stem(number))
        });
        let find_opening = |steps| Opening::find(&configured.game, steps, manifest.opening_seed(&fixture));
        let opening = manifest.opening_steps.map(find_opening).transpose()?;
        let own_seed = Rng::sub_seed(manifest.seed, number);
        let config = MatchConfig {
            seed: opening.as_ref().map_or(own_seed, |opening| opening.seed),
            // Games that share an opening share a seed, but the built-in agents must not repeat their draws.
            agent_seed: opening.as_ref().map(|_| own_seed),
            opening: opening.as_ref().map_or(&[], |opening| &opening.steps),
            limits: *limits,
            log_stem: stem.as_deref(),
            keeps_journal: false,
        };
        let in_this_game = |error: Error| {
            let agents = names(fixture.agents.iter().map(|&agent| agents[agent].name.as_str()));
            error.diagnostics()[0]
                .clone()
                .during(&format!("in game {number}, of {agents} with seed {}", config.seed))
        };

        let mut runner = MatchRunner::start(configured, &seated, config).map_err(in_this_game)?;
        let played = self.play_out(number, &fixture, &mut runner).map_err(in_this_game);
        let Some(stem) = &stem else { return played };
        let save = |path: &Path| {
            write_whole_unsynced(path, &self.recorders[fixture.map].script(&runner, &seated, *limits).text)
        };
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
            if self.has_stopped.load(Ordering::Relaxed) {
                return Ok(None);
            }
        }
        Record::new(number, fixture, runner, &self.tournament.manifest, &self.file_digests).map(Some)
    }
}
