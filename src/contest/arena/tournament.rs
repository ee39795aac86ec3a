//! Plays the games that a tournament still lacks, on every thread of the pool.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::charter::{Charter, Conditions};
use super::folder::{FAILED, Folder, Opening, RULES};
use super::record::{Record, game_stem};
use super::results::{GameSet, Results};
use super::schedule::{Fixture, Schedule};
use super::{Scoreboard, Shard, bad_tournament, quoted_path};
use crate::agents::{Budget, TimeLimits};
use crate::base::diagnostic::wording::{names, quoted};
use crate::base::diagnostic::{Diagnostic, Error, Source};
use crate::bots::{AgentKind, AgentSpec};
use crate::contest::referee::{Bout, Recorder, RuleCopies, Terms};
use crate::engine::Dice;
use crate::engine::catalog::{Edition, Options, read_rulebook};

pub(crate) struct Tournament {
    charter: Charter,
    schedule: Schedule,
    /// One for each map.
    editions: Vec<Edition>,
    rules: RuleCopies,
    agents: Vec<AgentSpec>,
    limits: TimeLimits,
}

/// One process's work on a tournament.
struct Session<'a> {
    tournament: &'a Tournament,
    folder: Option<Folder>,
    /// One for each map, if there is a folder.
    recorders: Vec<Recorder>,
    /// Set when a sequential test has its verdict, so that games under way are not needed.
    is_decided: AtomicBool,
}

/// What the threads share.
struct Desk<Numbers> {
    to_play: Numbers,
    scoreboard: Scoreboard,
    /// That of the lowest game that failed.
    failure: Option<(u64, Diagnostic)>,
}

impl Tournament {
    /// Finds every mistake that can be found before a game is played.
    pub fn new(
        game: &str,
        options: &Options,
        maps: &[Source],
        agents: Vec<AgentSpec>,
        conditions: Conditions,
    ) -> Result<Tournament, Error> {
        let book = read_rulebook(&Source::of_game(game)?)?;
        let on_map = |map: &Source| Edition::compile(&book, &options.clone().map(map.clone()));
        let editions = match maps {
            [] => vec![Edition::compile(&book, options)?],
            _ => maps.iter().map(on_map).collect::<Result<_, _>>()?,
        };
        if editions[0].game.players().len() < 2 {
            return Err(bad_tournament(format!(
                "{} has one player, so agents cannot meet in it",
                quoted(&book.title)
            ))
            .with_help("use `gridlaw play` for a match of one agent")
            .into());
        }
        let charter = Charter::new(&editions, maps, &agents, conditions);
        let schedule = charter.schedule()?;
        for edition in &editions {
            agents.iter().try_for_each(|agent| agent.check(edition))?;
        }
        let rules = RuleCopies::of(&book);
        Ok(Tournament { charter, schedule, editions, rules, agents, limits: conditions.limits })
    }

    /// How many agents of one game may be thinking against the clock. At least one core is needed.
    pub fn cores_per_game(&self) -> usize {
        let is_timed = |agent: &&AgentSpec| {
            matches!(agent.kind, AgentKind::Program(..) | AgentKind::Mcts(Budget::Time(_)))
        };
        let seats = self.charter.players.len();
        let seats_each = seats.div_ceil(self.agents.len());
        (self.agents.iter().filter(is_timed).count() * seats_each).clamp(1, seats)
    }

    /// `watch` sees the scoreboard before the first game, and after each.
    pub fn run(
        &self,
        shard: Shard,
        out: Option<&Path>,
        watch: impl Fn(&Scoreboard) + Sync,
    ) -> Result<Scoreboard, Error> {
        let mut scoreboard = Scoreboard::new(&self.charter, shard)?;
        let (session, played) = Session::open(self, out, &mut scoreboard)?;
        watch(&scoreboard);
        let to_play = shard.numbers(self.schedule.games).filter(|&number| !played.has(number));
        let desk = Mutex::new(Desk { to_play, scoreboard, failure: None });
        rayon::broadcast(|_| session.work(&desk, &watch));
        let Desk { scoreboard, failure, .. } = desk.into_inner().unwrap_or_else(PoisonError::into_inner);
        match failure {
            // With fewer threads, a game beyond the verdict would not have been played at all.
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
        let Tournament { charter, schedule, editions, rules, .. } = tournament;
        let mut session =
            Session { tournament, folder: None, recorders: Vec::new(), is_decided: false.into() };
        let Some(out) = out else { return Ok((session, GameSet::default())) };
        let opening =
            Opening { results: Results { charter, schedule }, shard: scoreboard.shard, rules: &rules.files };
        let (folder, played) = Folder::open(out, opening, |record| scoreboard.add(record))?;
        let reference = rules.reference(&format!("../{RULES}"));
        session.recorders = editions.iter().map(|edition| Recorder::naming(edition, &reference)).collect();
        session.folder = Some(folder);
        Ok((session, played))
    }

    fn work(&self, desk: &Mutex<Desk<impl Iterator<Item = u64>>>, watch: &impl Fn(&Scoreboard)) {
        while let Some(number) = Desk::next_game(desk) {
            let played = self.play(number);
            let mut desk = Desk::lock(desk);
            let entered = played.and_then(|record| self.enter(record, &mut desk.scoreboard));
            if let Err(failure) = entered
                && desk.failure.as_ref().is_none_or(|(lowest, _)| number < *lowest)
            {
                desk.failure = Some((number, failure));
            }
            watch(&desk.scoreboard);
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

    /// Gives nothing if the game was given up because it is no longer needed.
    fn play(&self, number: u64) -> Result<Option<Record>, Diagnostic> {
        let Tournament { charter, schedule, editions, agents, limits, .. } = self.tournament;
        let fixture = schedule.fixture(number);
        let seated: Vec<&AgentSpec> = fixture.agents.iter().map(|&agent| &agents[agent]).collect();
        let seated_names: Vec<&str> = seated.iter().map(|agent| agent.name.as_str()).collect();
        let stem = self.folder.as_ref().map(|folder| {
            folder.clear_game(number, &charter.players);
            folder.path.join(game_stem(number))
        });
        let seed = Dice::sub_seed(charter.seed, number);
        let in_this_game = |error: Error| {
            let occasion =
                format!("in game {number}, of {} with seed {seed}", names(seated_names.iter().copied()));
            error.diagnostics()[0].clone().during(&occasion)
        };

        let terms = Terms { seed, limits: *limits, log_stem: stem.as_deref(), keeps_journal: false };
        let mut bout = Bout::start(&editions[fixture.map], &seated, terms).map_err(in_this_game)?;
        let played = self.play_out(number, &fixture, &mut bout).map_err(in_this_game);
        let Some(stem) = stem else { return played };
        let save = |path: &Path| self.recorders[fixture.map].save(path, &bout, &seated_names);
        match played {
            Ok(Some(_)) => save(&stem.with_extension("match")).and(played),
            Err(failure) if !bout.plays.is_empty() => {
                let path = stem.with_extension(FAILED);
                save(&path).map_err(|_| failure.clone())?;
                let note = format!("the game so far is recorded in {}", quoted_path(&path));
                let help = failure.help().map_or(note.clone(), |help| format!("{help}\n{note}"));
                Err(failure.with_help(help))
            }
            _ => played,
        }
    }

    fn play_out(&self, number: u64, fixture: &Fixture, bout: &mut Bout) -> Result<Option<Record>, Error> {
        while bout.step()? {
            if self.is_decided.load(Ordering::Relaxed) {
                return Ok(None);
            }
        }
        Record::new(number, fixture, bout, &self.tournament.charter).map(Some)
    }
}

impl<Numbers: Iterator<Item = u64>> Desk<Numbers> {
    /// A panic in another thread is passed on when the threads are joined.
    fn lock(desk: &Mutex<Self>) -> MutexGuard<'_, Self> {
        desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_game(desk: &Mutex<Self>) -> Option<u64> {
        let mut desk = Desk::lock(desk);
        if desk.failure.is_some() || desk.scoreboard.is_decided() { None } else { desk.to_play.next() }
    }
}
