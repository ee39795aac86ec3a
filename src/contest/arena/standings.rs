//! The totals and ratings of a tournament's agents.

use std::collections::BTreeMap;

use super::manifest::Manifest;
use super::record::{Ending, Record, SeatResult};
use super::repeats::{Placings, RepeatCheck, Repeats};
use crate::base::statistics::{Rating, Tally, ratings};
use crate::engine::Forfeit;

pub(super) struct Standings {
    pub games: u64,
    pub draws: u64,
    pub unfinished: u64,
    pub wins_by_side: Vec<u64>,
    /// Every finished game.
    pub tally: Tally,
    pub scores: Vec<Score>,
    pub repeats: Repeats,
    /// The finished games that the ratings rest on.
    evidence: Tally,
    /// By agent: how many games it has played with each version of its files.
    pub versions: Vec<BTreeMap<String, u64>>,
}

/// One agent's games. If it holds several sides of a game, each is counted.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub unfinished: u64,
    /// The games in which it chose an illegal action, whether or not `on illegal` then dealt with that.
    pub illegal: u64,
    forfeits: [u64; Forfeit::ALL.len()],
    /// The game, the seat and the step of its fault in the game with the lowest number.
    pub first_fault: Option<(u64, usize, u64)>,
}

pub(super) struct Row {
    pub agent: usize,
    /// The agent's rank, counted from 1. Agents with equal ratings share a rank.
    pub rank: usize,
    pub rating: Rating,
    pub score: Score,
}

impl Standings {
    pub fn new(agents: usize, sides: usize) -> Standings {
        Standings {
            games: 0,
            draws: 0,
            unfinished: 0,
            wins_by_side: vec![0; sides],
            tally: Tally::new(agents),
            scores: vec![Score::default(); agents],
            repeats: Repeats::default(),
            evidence: Tally::new(agents),
            versions: vec![BTreeMap::new(); agents],
        }
    }

    pub fn add(&mut self, record: &Record, placings: &Placings, manifest: &Manifest) -> RepeatCheck {
        self.games += 1;
        self.draws += u64::from(record.result == Ending::Draw);
        match record.result {
            Ending::Unfinished => self.unfinished += 1,
            Ending::Win | Ending::Draw => self.tally.add(placings),
        }
        for (side, &(agent, place)) in placings.iter().enumerate() {
            let score = &mut self.scores[agent];
            match record.result.for_place(place) {
                SeatResult::Unfinished => score.unfinished += 1,
                SeatResult::Won => {
                    score.wins += 1;
                    self.wins_by_side[side] += 1;
                }
                SeatResult::Drawn => score.draws += 1,
                SeatResult::Lost => score.losses += 1,
            }
            score.add_mistakes(record, manifest.seats_of(side));
            if let Some(files) = manifest.seats_of(side).find_map(|seat| record.seats[seat].files.as_ref()) {
                *self.versions[agent].entry(files.clone()).or_default() += 1;
            }
        }
        let finding = self.repeats.add(record, placings);
        for (placings, times) in &finding.evidence {
            (0..*times).for_each(|_| self.evidence.add(placings));
        }
        finding
    }

    /// A row for each agent, the strongest first.
    pub fn rows(&self) -> Vec<Row> {
        let rounded = |rating: Rating| Rating { elo: tenths(rating.elo), margin: tenths(rating.margin) };
        let rated: Vec<Rating> = ratings(&self.evidence).into_iter().map(rounded).collect();
        let row = |(agent, &rating): (usize, &Rating)| {
            let rank = 1 + rated.iter().filter(|other| other.elo > rating.elo).count();
            Row { agent, rank, rating, score: self.scores[agent] }
        };
        let mut rows: Vec<Row> = rated.iter().enumerate().map(row).collect();
        rows.sort_by_key(|row| row.rank);
        rows
    }
}

impl Score {
    /// Counts the mistakes of one side's `seats`. Teammates who make the same mistake count once, as one game.
    fn add_mistakes(&mut self, record: &Record, seats: impl Iterator<Item = usize>) {
        let (mut has_illegal, mut has_forfeit) = (false, [false; Forfeit::ALL.len()]);
        for seat in seats {
            let own = &record.seats[seat];
            has_illegal |= own.illegal_actions > 0;
            if let Some(kind) = own.forfeit() {
                has_forfeit[kind as usize] = true;
                let fault =
                    own.mistake_step.filter(|_| kind.is_fault()).map(|step| (record.game, seat, step));
                self.first_fault = self.first_fault.into_iter().chain(fault).min();
            }
        }
        self.illegal += u64::from(has_illegal);
        self.forfeits.iter_mut().zip(has_forfeit).for_each(|(count, has)| *count += u64::from(has));
    }

    pub fn forfeits(&self, kind: Forfeit) -> u64 {
        self.forfeits[kind as usize]
    }

    pub fn faults(&self) -> u64 {
        Forfeit::ALL.into_iter().filter(|kind| kind.is_fault()).map(|kind| self.forfeits(kind)).sum()
    }
}

impl Row {
    pub fn interval(&self) -> [f64; 2] {
        [self.rating.elo - self.rating.margin, self.rating.elo + self.rating.margin].map(tenths)
    }
}

/// Rounds to one decimal. Adding zero turns a negative zero into a positive one.
fn tenths(elo: f64) -> f64 {
    (elo * 10.0).round() / 10.0 + 0.0
}
