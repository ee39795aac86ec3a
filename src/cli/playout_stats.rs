//! Plays and counts random matches, for `bench`.

use std::time::{Duration, Instant};

use crate::base::diagnostic::Error;
use crate::engine::{Game, Match, Outcome, Rng};

/// The results of some matches.
#[derive(Clone, Debug, Default)]
pub(super) struct PlayoutStats {
    pub matches: u64,
    pub steps: u64,
    /// The number of wins, by team, or by seat in a game without teams.
    pub wins: Vec<u64>,
    pub draws: u64,
    pub unfinished: u64,
}

impl PlayoutStats {
    /// Plays random matches from the start for about `duration`, and at least one.
    pub fn take(game: &Game, seed: u64, max_steps: u64, duration: Duration) -> Result<PlayoutStats, Error> {
        let mut stats = PlayoutStats { wins: vec![0; game.schema().side_count()], ..PlayoutStats::default() };
        let (mut rng, start) = (Rng::new(seed), game.start(0)?);
        let (mut state, began) = (start.clone(), Instant::now());
        let mut batch = 1;
        loop {
            let batch_began = Instant::now();
            for _ in 0..batch {
                state.restart(&start, rng.next())?;
                state.play_out(&mut rng, max_steps)?;
                stats.count(&state);
            }
            if began.elapsed() >= duration {
                return Ok(stats);
            }
            // Reading the clock takes as long as a short match, so it is read about once a millisecond.
            if batch_began.elapsed() < Duration::from_millis(1) {
                batch *= 2;
            }
        }
    }

    fn count(&mut self, state: &Match) {
        self.matches += 1;
        self.steps += state.steps();
        match state.outcome() {
            Outcome::Win(side) | Outcome::TeamWin(side) => self.wins[side] += 1,
            Outcome::Draw => self.draws += 1,
            Outcome::Unfinished => self.unfinished += 1,
            Outcome::Loss => {}
        }
    }

    pub fn merge(mut self, other: PlayoutStats) -> PlayoutStats {
        self.matches += other.matches;
        self.steps += other.steps;
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        self.wins.iter_mut().zip(other.wins).for_each(|(wins, more)| *wins += more);
        self
    }

    /// `count` divided by the number of matches.
    pub fn share(&self, count: u64) -> f64 {
        count as f64 / self.matches as f64
    }
}
