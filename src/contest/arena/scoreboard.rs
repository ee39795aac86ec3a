//! Takes games in any order, and decides which of them count.

use std::collections::BTreeMap;

use super::Shard;
use super::manifest::Manifest;
use super::record::{Ending, Record};
use super::schedule::Schedule;
use super::standings::Standings;
use crate::base::diagnostic::Diagnostic;
use crate::base::statistics::{Sprt, Verdict, head_to_head};

pub(crate) struct Scoreboard {
    pub(super) manifest: Manifest,
    pub(super) shard: Shard,
    pub(super) standings: Standings,
    pub(super) sequential_test: Option<SequentialTest>,
    schedule: Schedule,
}

/// A sequential test of two agents. It sees games only in the order of their numbers.
pub(super) struct SequentialTest {
    pub sprt: Sprt,
    pub verdict: Option<Verdict>,
    /// Games that ended before one with a lower number.
    waiting: BTreeMap<u64, Record>,
    /// The first agent's scores in the current two cycles. An unfinished game has none.
    scores: Vec<Option<f64>>,
}

impl Scoreboard {
    pub(super) fn new(manifest: &Manifest, shard: Shard) -> Result<Scoreboard, Diagnostic> {
        let test = |plan| SequentialTest {
            sprt: Sprt::new(plan),
            verdict: None,
            waiting: BTreeMap::new(),
            scores: Vec::new(),
        };
        Ok(Scoreboard {
            schedule: manifest.schedule()?,
            standings: Standings::new(manifest.agents.len(), manifest.players.len()),
            sequential_test: manifest.sprt.map(test),
            manifest: manifest.clone(),
            shard,
        })
    }

    /// Adds a game's result. No game may be added twice.
    pub(super) fn add(&mut self, record: Record) {
        let Some(mut test) = self.sequential_test.take() else {
            if self.shard.has(record.game) {
                self.count(&record);
            }
            return;
        };
        if test.verdict.is_none() {
            test.waiting.insert(record.game, record);
        }
        while test.verdict.is_none()
            && let Some(record) = test.waiting.remove(&(self.standings.games + 1))
        {
            let seats = self.count(&record);
            let score = (record.result != Ending::Unfinished).then(|| head_to_head(&seats, 0, 1));
            test.add(score, self.manifest.boards());
        }
        self.sequential_test = Some(test);
    }

    /// Adds a game to the standings, and gives the agent and the rank of each seat.
    fn count(&mut self, record: &Record) -> Vec<(usize, usize)> {
        let agents = self.schedule.fixture(record.game).agents;
        let seats: Vec<(usize, usize)> = agents.into_iter().zip(record.places()).collect();
        self.standings.add(record, &seats);
        seats
    }

    /// How many games count so far.
    pub fn games(&self) -> u64 {
        self.standings.games
    }

    /// How many games this shard has, if no sequential test ends it early.
    pub fn scheduled(&self) -> u64 {
        self.shard.count(self.schedule.games)
    }

    pub fn missing(&self) -> u64 {
        if self.is_decided() { 0 } else { self.scheduled() - self.games() }
    }

    pub fn has_faults(&self) -> bool {
        self.standings.scores.iter().any(|score| score.faults() > 0)
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sequential_test.as_ref().is_some_and(|test| test.verdict.is_some())
    }

    pub(super) fn name(&self, agent: usize) -> &str {
        &self.manifest.agents[agent].name
    }
}

impl SequentialTest {
    /// A trial is two games on one map with the seats exchanged, so that a better seat decides nothing.
    /// The verdict waits for such a pair on every map, so that the first maps do not decide it.
    fn add(&mut self, score: Option<f64>, boards: usize) {
        self.scores.push(score);
        if self.scores.len() < 2 * boards {
            return;
        }
        let (first_cycle, second_cycle) = self.scores.split_at(boards);
        for (one, other) in first_cycle.iter().zip(second_cycle) {
            if let (Some(one), Some(other)) = (one, other) {
                self.sprt.add(one.midpoint(*other));
            }
        }
        self.scores.clear();
        self.verdict = self.sprt.verdict();
    }
}
