//! The totals and ratings of a tournament's agents.

use super::record::{Ending, Record};
use crate::base::statistics::{Rating, Tally, ratings};
use crate::engine::Forfeit;

pub(super) struct Standings {
    pub games: u64,
    pub draws: u64,
    pub unfinished: u64,
    pub wins_by_seat: Vec<u64>,
    pub tally: Tally,
    pub scores: Vec<Score>,
}

/// One agent's games. If it holds several seats of a game, each is counted.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub unfinished: u64,
    forfeits: [u64; Forfeit::ALL.len()],
}

pub(super) struct Row {
    pub agent: usize,
    /// The agent's rank, counted from 1. Agents with equal ratings share a rank.
    pub rank: usize,
    pub rating: Rating,
    pub score: Score,
}

impl Standings {
    pub fn new(agents: usize, seats: usize) -> Standings {
        Standings {
            games: 0,
            draws: 0,
            unfinished: 0,
            wins_by_seat: vec![0; seats],
            tally: Tally::new(agents),
            scores: vec![Score::default(); agents],
        }
    }

    /// `seats` has the agent and the rank of each seat.
    pub fn add(&mut self, record: &Record, seats: &[(usize, usize)]) {
        self.games += 1;
        self.draws += u64::from(record.result == Ending::Draw);
        match record.result {
            Ending::Unfinished => self.unfinished += 1,
            Ending::Win | Ending::Draw => self.tally.add(seats),
        }
        for (seat, &(agent, place)) in seats.iter().enumerate() {
            let score = &mut self.scores[agent];
            match (record.result, place) {
                (Ending::Unfinished, _) => score.unfinished += 1,
                (Ending::Win, 1) => {
                    score.wins += 1;
                    self.wins_by_seat[seat] += 1;
                }
                (Ending::Draw, 1) => score.draws += 1,
                _ => score.losses += 1,
            }
            if let Some(kind) = record.seats[seat].forfeit() {
                score.forfeits[kind as usize] += 1;
            }
        }
    }

    /// A row for each agent, the strongest first.
    pub fn rows(&self) -> Vec<Row> {
        let rounded = |rating: Rating| Rating { elo: tenths(rating.elo), margin: tenths(rating.margin) };
        let rated: Vec<Rating> = ratings(&self.tally).into_iter().map(rounded).collect();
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
