//! One match as an environment plays it. The single environments and the batch are both made of these.

use gridlaw::{Error, Played, Referee, Transcript, Turn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::no_such_action;
use crate::env_config::EnvConfig;
use crate::errors::{action_error, rules_error};
use crate::reward::{Ledger, terminated_seats};

pub struct Episode {
    referee: Referee,
    seed: u64,
    /// With the seed, these decide all the rest. So they are what a pickle holds, and what a replay is made from.
    choices: Vec<Choice>,
    ledger: Ledger,
}

/// A seat, and the number of the action that it chose.
type Choice = (u8, u16);

/// An episode as a pickle holds it: the seed, the choices, and the ledger's fields. Later releases must go on reading this form.
pub type StoredEpisode = (u64, Vec<Choice>, u64, Vec<i64>);

impl Episode {
    pub fn new(config: &EnvConfig, seed: u64) -> Result<Episode, Error> {
        let mut referee = Referee::new(config.rules(), &config.options(seed))?;
        let mut ledger = Ledger::default();
        ledger.open(config.reward, &mut referee);
        Ok(Episode { referee, seed, choices: Vec::new(), ledger })
    }

    pub fn restart(&mut self, config: &EnvConfig, seed: u64) -> Result<(), Error> {
        self.seed = seed;
        self.choices.clear();
        self.referee.restart(seed)?;
        self.ledger.open(config.reward, &mut self.referee);
        Ok(())
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn is_terminated(&self, seat: usize) -> bool {
        self.ledger.is_terminated(seat)
    }

    /// Whether a seat's result is still open, counting the steps that have not been paid for.
    pub fn is_in_play(&self, seat: usize) -> bool {
        terminated_seats(&self.referee) >> seat & 1 == 0
    }

    /// Whether the match has been left at the step limit.
    pub fn is_truncated(&self) -> bool {
        self.referee.choosing().next().is_none() && !self.referee.state().is_over()
    }

    /// Gives the number back if [`Episode::choose`] may take it from a seat that has a turn.
    #[inline]
    pub fn check(&self, config: &EnvConfig, seat: usize, number: i64) -> PyResult<u16> {
        let Some(&action) =
            usize::try_from(number).ok().and_then(|number| config.encoder.actions.get(number))
        else {
            return Err(no_such_action(config.rules(), number));
        };
        if config.is_strict && !config.rules().schema().has_on_illegal {
            let turn = self.turn(seat)?;
            if !turn.is_legal(action) && turn.legal_actions().next().is_some() {
                turn.forecast().to_match(0).check_action(seat, action).map_err(action_error)?;
            }
        }
        Ok(number as u16)
    }

    #[inline]
    pub fn turn(&self, seat: usize) -> PyResult<Turn<'_>> {
        self.referee.turn(seat).ok_or_else(|| PyValueError::new_err(format!("seat {seat} has no turn now")))
    }

    /// After an error, the episode must be rewound or restarted.
    #[inline]
    pub fn choose(&mut self, config: &EnvConfig, seat: usize, number: u16) -> Result<(), Error> {
        self.referee.choose(seat, Some(config.encoder.actions[usize::from(number)]), |_| {})?;
        self.choices.push((seat as u8, number));
        Ok(())
    }

    /// Writes each seat's reward since the last call, into zeros.
    #[inline]
    pub fn pay(&mut self, config: &EnvConfig, rewards: &mut [f32]) -> Result<(), Error> {
        self.ledger.pay(config.reward, &mut self.referee, rewards)
    }

    /// Writes what a seat sees, into zeros. The mask of a seat without a turn stays all false.
    #[inline]
    pub fn observe(&self, config: &EnvConfig, seat: usize, observation: &mut [f32], mask: &mut [bool]) {
        match self.referee.turn(seat) {
            Some(turn) => config.encoder.write_turn(&turn, observation, mask),
            None => {
                let seen = self.referee.state().observe(seat).expect("the game has that seat");
                config.encoder.write_state(seen, observation);
            }
        }
    }

    pub fn choice_count(&self) -> usize {
        self.choices.len()
    }

    /// Takes back all choices but the first `kept`, for which no later reward may have been paid.
    pub fn rewind(&mut self, config: &EnvConfig, kept: usize) -> Result<(), Error> {
        self.choices.truncate(kept);
        self.referee = play_again(config, self.seed, &self.choices, |_| {})?;
        Ok(())
    }

    pub fn transcript(&self, config: &EnvConfig) -> Result<Transcript, Error> {
        let mut transcript = Transcript::new(config.rules(), self.seed);
        play_again(config, self.seed, &self.choices, |played| {
            transcript.push(played.step, played.seat, played.play)
        })?;
        Ok(transcript)
    }

    pub fn store(&self) -> StoredEpisode {
        (self.seed, self.choices.clone(), self.ledger.terminated, self.ledger.scores.clone())
    }

    pub fn restore(
        config: &EnvConfig,
        (seed, choices, terminated, scores): StoredEpisode,
    ) -> PyResult<Episode> {
        let referee = play_again(config, seed, &choices, |_| {}).map_err(rules_error)?;
        Ok(Episode { referee, seed, choices, ledger: Ledger { terminated, scores } })
    }
}

fn play_again(
    config: &EnvConfig,
    seed: u64,
    choices: &[Choice],
    mut note: impl FnMut(Played),
) -> Result<Referee, Error> {
    let mut referee = Referee::new(config.rules(), &config.options(seed))?;
    for &(seat, number) in choices {
        referee.choose(seat.into(), config.encoder.actions.get(usize::from(number)).copied(), &mut note)?;
    }
    Ok(referee)
}
