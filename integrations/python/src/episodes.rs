//! Matches as an environment plays them. A single environment has one, and a `VectorEnv` has many.

use std::ops::Range;

use gridlaw::{Error, MatchBatch, Played, Transcript, Turn};
use pyo3::prelude::*;

use crate::arguments::no_such_action;
use crate::env_config::EnvConfig;
use crate::errors::{action_error, rules_error};
use crate::observation::Knowledge;
use crate::reward::{Ledger, has_seat, terminated_seats};

pub struct Episodes {
    batch: MatchBatch,
    records: Vec<Record>,
}

#[derive(Default)]
struct Record {
    seed: u64,
    /// For each step of the environment, the action's number of each seat that had a turn. With the seed,
    /// these decide all the rest. So they are what a pickle holds, and what a replay is made from.
    choices: Vec<u16>,
    ledger: Ledger,
}

/// An episode as a pickle holds it: the seed, the choices, and the ledger's fields.
pub type StoredEpisode = (u64, Vec<u16>, u64, Vec<i64>);

impl Episodes {
    pub fn new(config: &EnvConfig) -> Episodes {
        Episodes { batch: MatchBatch::new(config.rules(), &config.options()), records: Vec::new() }
    }

    pub fn push(&mut self, config: &EnvConfig, seed: u64) -> Result<(), Error> {
        let index = self.len();
        self.records.push(Record { seed, ..Record::default() });
        self.batch.push(seed)?;
        self.records[index].ledger.open(config.reward, &mut self.batch, index);
        Ok(())
    }

    pub fn restart(&mut self, config: &EnvConfig, index: usize, seed: u64) -> Result<(), Error> {
        let record = &mut self.records[index];
        record.seed = seed;
        record.choices.clear();
        self.batch.restart(index, seed)?;
        record.ledger.open(config.reward, &mut self.batch, index);
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn batch(&self) -> &MatchBatch {
        &self.batch
    }

    pub fn seed(&self, index: usize) -> u64 {
        self.records[index].seed
    }

    pub fn is_terminated(&self, index: usize, seat: usize) -> bool {
        self.records[index].ledger.is_terminated(seat)
    }

    /// Whether a seat's result is still open, counting the steps that have not been paid for.
    pub fn is_in_play(&mut self, index: usize, seat: usize) -> bool {
        !has_seat(terminated_seats(self.batch.state(index)), seat)
    }

    /// Whether the match has been left at the step limit.
    pub fn is_truncated(&mut self, index: usize) -> bool {
        self.batch.choosing(index).is_empty() && !self.batch.state(index).is_over()
    }

    pub fn describe(&mut self, index: usize) -> String {
        self.batch.state(index).to_string()
    }

    /// The seat must have a turn.
    pub fn turn(&mut self, index: usize, seat: usize) -> PyResult<Turn<'_>> {
        Ok(self.batch.turn(index, seat).map_err(rules_error)?.expect("the seat has a turn"))
    }

    /// Refuses a number that [`Episodes::step`] may not take from a seat that has a turn.
    pub fn check(&mut self, config: &EnvConfig, index: usize, seat: usize, number: i64) -> PyResult<()> {
        if self.batch.legal_numbers(index, seat).is_some_and(|legal| legal.contains(number as usize)) {
            return Ok(());
        }
        let game = config.rules();
        let action = usize::try_from(number).ok().and_then(|number| game.numbered_action(number));
        let action = action.ok_or_else(|| no_such_action(game, number))?;
        if !config.is_strict || game.schema().has_on_illegal {
            return Ok(());
        }
        let turn = self.turn(index, seat)?;
        if turn.legal_actions().next().is_none() {
            return Ok(());
        }
        turn.forecast().to_match(0).check_action(seat, action).map_err(action_error)
    }

    /// `numbers` are by seat, and must have passed the check. After an error, the episode must be
    /// rewound or restarted.
    #[inline(always)]
    pub fn step(&mut self, index: usize, numbers: &[i64]) -> Result<(), Error> {
        for seat in self.batch.choosing(index).iter() {
            self.records[index].choices.push(numbers[seat] as u16);
        }
        self.batch.step(index, |seat| numbers[seat] as usize)
    }

    /// Writes each seat's reward since the last call, into zeros.
    pub fn pay(&mut self, config: &EnvConfig, index: usize, rewards: &mut [f32]) -> Result<(), Error> {
        self.records[index].ledger.pay(config.reward, &mut self.batch, index, rewards)
    }

    /// Lets `look` see what a seat knows of some matches.
    pub fn with_knowledge<T>(
        &self,
        matches: Range<usize>,
        seat: usize,
        look: impl FnOnce(&Knowledge) -> T,
    ) -> T {
        look(&Knowledge {
            known: self.batch.observations(matches.clone(), seat),
            forecast: self.batch.forecasts(matches.clone(), seat),
            planned: &|place| self.batch.planned(matches.start + place, seat),
        })
    }

    pub fn choice_count(&self, index: usize) -> usize {
        self.records[index].choices.len()
    }

    /// Takes back all choices but the first `kept`, for which no later reward may have been paid.
    pub fn rewind(&mut self, index: usize, kept: usize) -> Result<(), Error> {
        self.records[index].choices.truncate(kept);
        self.records[index].play_again(&mut self.batch, index, |_| {})
    }

    pub fn transcript(&self, config: &EnvConfig, index: usize) -> Result<Transcript, Error> {
        let record = &self.records[index];
        let mut transcript = Transcript::new(config.rules(), record.seed);
        let mut alone = MatchBatch::new(config.rules(), &config.options());
        alone.push(record.seed)?;
        record.play_again(&mut alone, 0, |played| transcript.push(played.step, played.seat, played.play))?;
        Ok(transcript)
    }

    pub fn store(&self, index: usize) -> StoredEpisode {
        let Record { seed, choices, ledger } = &self.records[index];
        (*seed, choices.clone(), ledger.terminated, ledger.scores.clone())
    }

    pub fn restore(
        &mut self,
        index: usize,
        (seed, choices, terminated, scores): StoredEpisode,
    ) -> Result<(), Error> {
        self.records[index] = Record { seed, choices, ledger: Ledger { terminated, scores } };
        self.records[index].play_again(&mut self.batch, index, |_| {})
    }
}

impl Record {
    fn play_again(
        &self,
        batch: &mut MatchBatch,
        index: usize,
        mut note: impl FnMut(Played),
    ) -> Result<(), Error> {
        batch.restart(index, self.seed)?;
        let mut rest = &self.choices[..];
        loop {
            let choosing = batch.choosing(index);
            let Some(numbers) = rest.split_off(..choosing.iter().count()).filter(|step| !step.is_empty())
            else {
                return Ok(());
            };
            let earlier_seats = |seat: usize| choosing.iter().filter(|&other| other < seat).count();
            batch.step_with_notes(index, |seat| numbers[earlier_seats(seat)].into(), &mut note)?;
        }
    }
}
