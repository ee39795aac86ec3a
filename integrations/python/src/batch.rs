//! Many episodes that are stepped together. Nothing here needs the GIL.

use std::thread;

use gridlaw::Error;
use pyo3::prelude::*;

use crate::env_config::EnvConfig;
use crate::episode::Episode;

/// The arrays that a step fills, which begin as zeros. Each goes match by match.
pub struct Outputs<'a> {
    pub observations: &'a mut [f32],
    pub masks: &'a mut [bool],
    pub rewards: &'a mut [f32],
    pub terminated: &'a mut [bool],
    pub truncated: &'a mut [bool],
    pub seats_terminated: &'a mut [bool],
}

/// Some neighbouring matches of a batch, with their parts of the arrays. One thread steps them.
pub struct Slice<'a> {
    pub config: &'a EnvConfig,
    /// The place of its first match in the batch.
    pub first: usize,
    /// The size of the whole batch, by which each match's seed grows when it restarts.
    pub batch_size: usize,
    pub episodes: &'a mut [Episode],
    pub actions: &'a [i64],
    pub outputs: Outputs<'a>,
}

/// What the seats of a match saw last, before it was left at the step limit and restarted.
pub type LastObservations = (usize, Vec<f32>);

/// An error in a rule, with the match and the seed in which it came up.
pub struct Failure {
    pub index: usize,
    pub seed: u64,
    pub error: Error,
}

/// Gives the match and the seat of the first action that may not be played, and why.
pub fn check_actions(
    config: &EnvConfig,
    episodes: &[Episode],
    actions: &[i64],
) -> Result<(), (usize, usize, PyErr)> {
    for (index, (episode, actions)) in episodes.iter().zip(actions.chunks(config.seats())).enumerate() {
        for seat in episode.referee().choosing() {
            episode.check(config, seat, actions[seat]).map_err(|error| (index, seat, error))?;
        }
    }
    Ok(())
}

/// Writes what every seat of a match sees.
#[inline]
pub fn observe_all(config: &EnvConfig, episode: &Episode, observations: &mut [f32], masks: &mut [bool]) {
    let (size, actions) = (config.encoder.layout.size(), config.encoder.actions.len());
    for seat in 0..config.seats() {
        episode.observe(
            config,
            seat,
            &mut observations[seat * size..][..size],
            &mut masks[seat * actions..][..actions],
        );
    }
}

impl<'a> Slice<'a> {
    /// Plays one choice for each seat that has a turn. The actions must have passed [`check_actions`].
    ///
    /// The threads last for one step only, since a pool of them would not survive a `fork`.
    pub fn step(mut self, threads: usize) -> Result<Vec<LastObservations>, Failure> {
        let share = self.episodes.len().div_ceil(threads);
        thread::scope(|scope| {
            let mut helpers = Vec::new();
            while self.episodes.len() > share {
                let part = self.split_off(share);
                helpers.push(scope.spawn(move || part.step_here()));
            }
            let own = self.step_here();
            let mut truncated = Vec::new();
            for helper in helpers {
                truncated.extend(helper.join().expect("stepping a match does not panic")?);
            }
            truncated.extend(own?);
            Ok(truncated)
        })
    }

    fn step_here(mut self) -> Result<Vec<LastObservations>, Failure> {
        let mut truncated = Vec::new();
        while !self.episodes.is_empty() {
            let mut one = self.split_off(1);
            if let Err(error) = one.step_one(&mut truncated) {
                return Err(Failure { index: one.first, seed: one.episodes[0].seed(), error });
            }
        }
        Ok(truncated)
    }

    /// The slice must have one match.
    #[inline]
    fn step_one(&mut self, truncated: &mut Vec<LastObservations>) -> Result<(), Error> {
        let (config, episode, outputs) = (self.config, &mut self.episodes[0], &mut self.outputs);
        for seat in episode.referee().choosing() {
            episode.choose(config, seat, self.actions[seat] as u16)?;
        }
        episode.pay(config, outputs.rewards)?;
        for (seat, flag) in outputs.seats_terminated.iter_mut().enumerate() {
            *flag = episode.is_terminated(seat);
        }
        outputs.terminated[0] = episode.referee().state().is_over();
        outputs.truncated[0] = episode.is_truncated();
        if outputs.truncated[0] {
            let mut last = vec![0.0; outputs.observations.len()];
            observe_all(config, episode, &mut last, outputs.masks);
            truncated.push((self.first, last));
        }
        if outputs.terminated[0] || outputs.truncated[0] {
            episode.restart(config, episode.seed().wrapping_add(self.batch_size as u64))?;
        }
        observe_all(config, episode, outputs.observations, outputs.masks);
        Ok(())
    }

    /// Takes the first `count` matches out of this slice.
    #[inline(always)]
    fn split_off(&mut self, count: usize) -> Slice<'a> {
        let (config, outputs) = (self.config, &mut self.outputs);
        let seats = count * config.seats();
        self.first += count;
        Slice {
            config,
            first: self.first - count,
            batch_size: self.batch_size,
            episodes: take(&mut self.episodes, count),
            actions: self.actions.split_off(..seats).expect("each seat has an entry"),
            outputs: Outputs {
                observations: take(&mut outputs.observations, seats * config.encoder.layout.size()),
                masks: take(&mut outputs.masks, seats * config.encoder.actions.len()),
                rewards: take(&mut outputs.rewards, seats),
                terminated: take(&mut outputs.terminated, count),
                truncated: take(&mut outputs.truncated, count),
                seats_terminated: take(&mut outputs.seats_terminated, seats),
            },
        }
    }
}

#[inline(always)]
fn take<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    items.split_off_mut(..count).expect("each match has its part of the array")
}
