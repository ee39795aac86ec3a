//! Sums over games, in whole numbers, so that the order of the games cannot matter.

use std::cmp::Ordering;

/// Scores are counted in this many parts of a point. With up to four seats a side, every [`head_to_head`]
/// score is a whole number of parts.
const PARTS: u64 = 288;

/// How each player has done against each other.
pub(crate) struct Tally {
    players: usize,
    meetings: Vec<Meetings>,
    /// Over all games and players, the square of the sum of the player's leads over its opponents in that game.
    joint_squares: u64,
    /// Over all games and players, the sum of the squares of those leads.
    separate_squares: u64,
}

/// One player's games against one other.
#[derive(Clone, Copy, Default)]
pub(crate) struct Meetings {
    pub games: u64,
    parts: u64,
    squared_parts: u64,
}

impl Tally {
    pub fn new(players: usize) -> Tally {
        let meetings = vec![Meetings::default(); players * players];
        Tally { players, meetings, joint_squares: 0, separate_squares: 0 }
    }

    /// Takes the player and the rank of each seat. A player may hold several seats.
    pub fn add(&mut self, seats: &[(usize, usize)]) {
        let mut present: Vec<usize> = seats.iter().map(|&(player, _)| player).collect();
        present.sort_unstable();
        present.dedup();
        for &player in &present {
            let mut total_lead = 0;
            for &other in present.iter().filter(|&&other| other != player) {
                let parts = (head_to_head(seats, player, other) * PARTS as f64).round() as u64;
                let meetings = &mut self.meetings[player * self.players + other];
                meetings.games += 1;
                meetings.parts += parts;
                meetings.squared_parts += parts * parts;
                let lead = parts as i64 - PARTS as i64 / 2;
                self.separate_squares += lead.unsigned_abs().pow(2);
                total_lead += lead;
            }
            self.joint_squares += total_lead.unsigned_abs().pow(2);
        }
    }

    pub fn players(&self) -> usize {
        self.players
    }

    pub fn between(&self, player: usize, other: usize) -> Meetings {
        self.meetings[player * self.players + other]
    }

    /// The factor by which the variance grows because a player's comparisons within one game are correlated.
    pub(super) fn design_effect(&self) -> f64 {
        (self.joint_squares as f64 / self.separate_squares.max(1) as f64).max(1.0)
    }
}

impl Meetings {
    pub fn points(self) -> f64 {
        self.parts as f64 / PARTS as f64
    }

    /// The sum of the squares of the scores' distances from `expected`.
    pub(super) fn squared_error(self, expected: f64) -> f64 {
        let squares = self.squared_parts as f64 / (PARTS * PARTS) as f64;
        squares - 2.0 * expected * self.points() + self.games as f64 * expected * expected
    }
}

/// One player's score against another in one game: 1 for a better rank, and a half for the same.
///
/// If the players hold several seats, the score is the mean over every pair of their seats.
pub(crate) fn head_to_head(seats: &[(usize, usize)], player: usize, other: usize) -> f64 {
    let ranks_of = |wanted: usize| seats.iter().filter(move |seat| seat.0 == wanted).map(|seat| seat.1);
    let (mut points, mut comparisons) = (0.0, 0.0);
    for rank in ranks_of(player) {
        for other_rank in ranks_of(other) {
            comparisons += 1.0;
            points += match rank.cmp(&other_rank) {
                Ordering::Less => 1.0,
                Ordering::Equal => 0.5,
                Ordering::Greater => 0.0,
            };
        }
    }
    points / comparisons
}
