//! Takes games in any order, and decides which of them count.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Shard;
use super::manifest::Manifest;
use super::record::{Ending, Record};
use super::repeats::{Placings, RepeatCheck};
use super::schedule::Schedule;
use super::sequential_test::{SequentialTest, TestGame};
use super::standings::Standings;
use crate::base::diagnostic::Diagnostic;
use crate::base::statistics::head_to_head;

pub(crate) struct Scoreboard {
    pub(super) manifest: Manifest,
    pub(super) shard: Shard,
    pub(super) standings: Standings,
    pub(super) sequential_test: Option<SequentialTest>,
    pub(super) schedule: Arc<Schedule>,
    /// The games that ended before one with a lower number, which a sequential test must see first.
    waiting: BTreeMap<u64, Record>,
    gauntlet: Option<usize>,
    /// How many of the games that this run is to play are not counted yet.
    unplayed: u64,
}

impl Scoreboard {
    pub(super) fn new(manifest: &Manifest, shard: Shard) -> Result<Scoreboard, Diagnostic> {
        let schedule = Arc::new(manifest.schedule()?);
        let mut scoreboard = Scoreboard {
            unplayed: shard.count(schedule.games),
            schedule,
            standings: Standings::new(manifest.agents.len(), manifest.side_count()),
            sequential_test: manifest.sprt.map(SequentialTest::new),
            waiting: BTreeMap::new(),
            gauntlet: manifest.gauntlet.as_ref().and_then(|name| manifest.agent_named(name)),
            manifest: manifest.clone(),
            shard,
        };
        if scoreboard.gauntlet.is_some() {
            let numbers = shard.numbers(scoreboard.schedule.games);
            scoreboard.unplayed = numbers.filter(|&number| scoreboard.is_wanted(number)).count() as u64;
        }
        Ok(scoreboard)
    }

    /// Whether this run is to play a game. A gauntlet plays only its own agent's games of the round robin.
    pub(super) fn is_wanted(&self, number: u64) -> bool {
        self.shard.has(number)
            && self.gauntlet.is_none_or(|agent| self.schedule.fixture(number).agents.contains(&agent))
    }

    /// Whether a game that has been added is part of the standings.
    pub(super) fn counts(&self, number: u64) -> bool {
        self.shard.has(number) && (self.sequential_test.is_none() || number <= self.games())
    }

    /// Each game may be added once.
    pub(super) fn add(&mut self, record: Record) {
        let Some(mut test) = self.sequential_test.take() else {
            if self.shard.has(record.game) {
                self.count(&record);
            }
            return;
        };
        if !test.has_stopped() {
            self.waiting.insert(record.game, record);
        }
        while !test.has_stopped()
            && let Some(record) = self.waiting.remove(&(self.standings.games + 1))
        {
            let RepeatCheck { is_new, pairing_varies, .. } = self.count(&record);
            let placings = self.placings(&record);
            let score = (record.result != Ending::Unfinished).then(|| head_to_head(&placings, 0, 1));
            test.add(
                TestGame { score, is_new, pairing_varies, unanswered: record.unanswered },
                self.manifest.boards(),
            );
        }
        self.sequential_test = Some(test);
    }

    fn count(&mut self, record: &Record) -> RepeatCheck {
        self.unplayed -= u64::from(self.is_wanted(record.game));
        self.standings.add(record, &self.placings(record), &self.manifest)
    }

    pub(super) fn placings(&self, record: &Record) -> Placings {
        self.schedule.fixture(record.game).agents.into_iter().zip(record.places(&self.manifest)).collect()
    }

    /// How many games count so far.
    pub fn games(&self) -> u64 {
        self.standings.games
    }

    /// How many games will count when this run ends, if no sequential test ends it early.
    pub fn scheduled(&self) -> u64 {
        self.games() + self.unplayed
    }

    pub fn missing(&self) -> u64 {
        if self.has_stopped() { 0 } else { self.unplayed }
    }

    pub fn has_faults(&self) -> bool {
        self.standings.scores.iter().any(|score| score.faults() > 0)
    }

    /// Whether a sequential test needs no further game.
    pub(super) fn has_stopped(&self) -> bool {
        self.sequential_test.as_ref().is_some_and(SequentialTest::has_stopped)
    }

    pub(super) fn name(&self, agent: usize) -> &str {
        &self.manifest.agents[agent].name
    }
}
