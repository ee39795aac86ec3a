//! The part of a `VectorEnv` that one thread steps. Nothing here needs the GIL.

use std::ops::Range;

use gridlaw::{Error, Seats};
use pyo3::prelude::*;

use crate::env_config::EnvConfig;
use crate::episodes::Episodes;
use crate::observation::write_mask;
use crate::reward::Reward;

/// Observations are written part by part, for as many matches at a time as stay in a processor's cache.
const BYTES_AT_A_TIME: usize = 16 << 10;
/// With fewer, finding each part would cost more than writing it.
const MIN_MATCHES_AT_A_TIME: usize = 16;

/// Some neighbouring matches of a batch.
pub struct Shard {
    /// The place of its first match in the batch.
    pub first: usize,
    pub episodes: Episodes,
}

/// The arrays that a step fills, each match by match. All but the observations begin as zeros.
pub struct Outputs<'a> {
    pub observations: &'a mut [u8],
    pub masks: &'a mut [u8],
    pub rewards: &'a mut [f32],
    pub terminated: &'a mut [bool],
    pub truncated: &'a mut [bool],
    pub seats_terminated: &'a mut [bool],
}

impl<'a> Outputs<'a> {
    /// Takes out the parts of the first `count` matches.
    pub fn split_off(&mut self, count: usize) -> Outputs<'a> {
        let matches = self.terminated.len();
        Outputs {
            observations: take(&mut self.observations, count, matches),
            masks: take(&mut self.masks, count, matches),
            rewards: take(&mut self.rewards, count, matches),
            terminated: take(&mut self.terminated, count, matches),
            truncated: take(&mut self.truncated, count, matches),
            seats_terminated: take(&mut self.seats_terminated, count, matches),
        }
    }
}

/// Takes the part of the first `count` matches out of an array for so many `matches`.
pub fn take<'a, T>(array: &mut &'a mut [T], count: usize, matches: usize) -> &'a mut [T] {
    array.split_off_mut(..array.len() / matches * count).expect("each match has its part of the array")
}

/// A match that was left at the step limit and restarted, with what its seats saw last.
pub type LastObservations = (usize, Vec<u8>);

/// An error in a rule, with the match and the seed in which it came up.
pub struct Failure {
    pub index: usize,
    pub seed: u64,
    pub error: Error,
}

impl Shard {
    pub fn new(config: &EnvConfig, first: usize, seeds: &[u64]) -> Result<Shard, Failure> {
        let mut shard = Shard { first, episodes: Episodes::new(config) };
        for (index, &seed) in seeds.iter().enumerate() {
            shard.episodes.push(config, seed).map_err(|error| shard.failure(index, error))?;
        }
        Ok(shard)
    }

    /// Its part of an array for the whole batch, by match and seat.
    pub fn entries(&self, seats: usize) -> Range<usize> {
        self.first * seats..(self.first + self.episodes.len()) * seats
    }

    /// Gives the match and the seat of the first action that may not be played, and why.
    pub fn check(&mut self, config: &EnvConfig, actions: &[i64]) -> Result<(), (usize, usize, PyErr)> {
        let batch = self.episodes.batch();
        let are_legal = |(index, actions): (usize, &[i64])| {
            batch.choices(index).all(|(seat, legal)| legal.contains(actions[seat] as usize))
        };
        if actions.chunks_exact(config.seats()).enumerate().all(are_legal) {
            return Ok(());
        }
        for (index, actions) in actions.chunks_exact(config.seats()).enumerate() {
            for seat in self.episodes.batch().choosing(index).iter() {
                let checked = self.episodes.check(config, index, seat, actions[seat]);
                checked.map_err(|error| (self.first + index, seat, error))?;
            }
        }
        Ok(())
    }

    /// Writes a legal action for each seat that has one and has a turn. The shards' sizes change no draw.
    pub fn draw_actions(&self, seats: usize, seed: u64, actions: &mut [i64]) {
        let (batch, seed) = (self.episodes.batch(), seed.wrapping_add(self.entries(seats).start as u64));
        for (index, actions) in actions.chunks_exact_mut(seats).enumerate() {
            for (seat, legal) in batch.choices(index) {
                let drawn = legal.draw(seed.wrapping_add((index * seats + seat) as u64));
                actions[seat] = drawn.unwrap_or(0) as i64;
            }
        }
    }

    /// Plays one choice for each seat that has a turn. The actions must have passed [`Shard::check`].
    /// A match that ends restarts, with a seed that is greater by `seed_step`.
    pub fn step(
        &mut self,
        config: &EnvConfig,
        actions: &[i64],
        seed_step: u64,
        mut outputs: Outputs,
    ) -> Result<Vec<LastObservations>, Failure> {
        let (everyone, mut truncated) = (Seats::from_iter(0..config.seats()), Vec::new());
        for (index, actions) in actions.chunks_exact(config.seats()).enumerate() {
            self.episodes.step(index, actions).map_err(|error| self.failure(index, error))?;
            let batch = self.episodes.batch();
            let goes_on_for_all = !batch.choosing(index).is_empty() && batch.alive(index) == everyone;
            if !goes_on_for_all || config.reward == Reward::Score {
                let reported = self.report(config, index, seed_step, &mut outputs, &mut truncated);
                reported.map_err(|error| self.failure(index, error))?;
            }
        }
        self.observe(config, outputs.observations, outputs.masks);
        Ok(truncated)
    }

    /// Writes a match's rewards and flags, and restarts it if it has ended.
    #[inline(never)]
    fn report(
        &mut self,
        config: &EnvConfig,
        index: usize,
        seed_step: u64,
        outputs: &mut Outputs,
        truncated: &mut Vec<LastObservations>,
    ) -> Result<(), Error> {
        let entries = index * config.seats()..(index + 1) * config.seats();
        self.episodes.pay(config, index, &mut outputs.rewards[entries.clone()])?;
        for (seat, flag) in outputs.seats_terminated[entries].iter_mut().enumerate() {
            *flag = self.episodes.is_terminated(index, seat);
        }
        if !self.episodes.batch().choosing(index).is_empty() {
            return Ok(());
        }
        if self.episodes.is_truncated(index) {
            outputs.truncated[index] = true;
            let mut last = vec![0; config.seats() * config.encoder.bytes()];
            self.write_observations(config, index..index + 1, &mut last);
            truncated.push((self.first + index, last));
        } else {
            outputs.terminated[index] = true;
        }
        self.episodes.restart(config, index, self.episodes.seed(index).wrapping_add(seed_step))
    }

    /// Writes what every seat of every match sees. The masks must be all false, and stay so for a seat without a turn.
    pub fn observe(&self, config: &EnvConfig, observations: &mut [u8], masks: &mut [u8]) {
        let (batch, actions) = (self.episodes.batch(), config.encoder.action_count);
        let match_bytes = config.seats() * config.encoder.bytes();
        let at_a_time = (BYTES_AT_A_TIME / match_bytes).max(MIN_MATCHES_AT_A_TIME);
        for (first, part) in (0..).step_by(at_a_time).zip(observations.chunks_mut(at_a_time * match_bytes)) {
            part.fill(0);
            self.write_observations(config, first..first + part.len() / match_bytes, part);
        }
        for (index, masks) in masks.chunks_exact_mut(config.seats() * actions).enumerate() {
            for (seat, legal) in batch.choices(index) {
                write_mask(|word| legal.bits(word), masks[seat * actions..][..actions].as_chunks_mut().0);
            }
        }
    }

    fn write_observations(&self, config: &EnvConfig, matches: Range<usize>, output: &mut [u8]) {
        for seat in 0..config.seats() {
            self.episodes.with_knowledge(matches.clone(), seat, |knowledge| {
                config.encoder.write(knowledge, output, seat, config.seats());
            });
        }
    }

    #[cold]
    fn failure(&self, index: usize, error: Error) -> Failure {
        Failure { index: self.first + index, seed: self.episodes.seed(index), error }
    }
}
