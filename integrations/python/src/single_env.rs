//! The episode under the PettingZoo and Gymnasium classes.

use gridlaw::{Agent, Reply};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::agent::{PendingException, agent_seed, read_agent};
use crate::arguments::{self, Seed, action_number};
use crate::env_config::EnvConfig;
use crate::episode::{Episode, StoredEpisode};
use crate::errors::rules_error;
use crate::match_state::{ObservedArrays, PyMatch};

/// An agent, and the one seat that it leaves to the caller.
type Opponent<'py> = (Bound<'py, PyAny>, usize);

#[pyclass(module = "gridlaw._native", name = "Episode")]
pub struct PyEpisode {
    config: Py<EnvConfig>,
    episode: Episode,
}

#[pymethods]
impl PyEpisode {
    #[new]
    #[pyo3(signature = (config, seed, opponent=None))]
    fn new(config: Py<EnvConfig>, seed: Seed, opponent: Option<Opponent>) -> PyResult<PyEpisode> {
        let episode = Episode::new(config.get(), seed.0).map_err(rules_error)?;
        let mut started = PyEpisode { config, episode };
        opponent.map_or(Ok(()), |opponent| started.let_opponent_play(&opponent))?;
        Ok(started)
    }

    #[getter]
    fn choosing(&self) -> Vec<usize> {
        self.episode.referee().choosing().collect()
    }

    #[getter]
    fn terminated(&self) -> Vec<bool> {
        (0..self.config.get().seats()).map(|seat| self.episode.is_terminated(seat)).collect()
    }

    #[getter]
    fn is_truncated(&self) -> bool {
        self.episode.is_truncated()
    }

    /// Takes the choices of seats that have a turn, and gives each seat's reward. After an exception, nothing has changed.
    #[pyo3(signature = (choices, opponent=None))]
    fn step(
        &mut self,
        choices: Vec<(usize, Bound<PyAny>)>,
        opponent: Option<Opponent>,
    ) -> PyResult<Vec<f32>> {
        let config = self.config.get();
        let mut checked = Vec::with_capacity(choices.len());
        for (seat, action) in choices {
            let number = action_number(config.rules(), arguments::action(config.rules(), seat, &action)?);
            checked.push((seat, self.episode.check(config, seat, number as i64)?));
        }
        let choices_before = self.episode.choice_count();
        let stepped = self.try_step(&checked, opponent);
        if stepped.is_err() {
            self.episode.rewind(self.config.get(), choices_before).map_err(rules_error)?;
        }
        stepped
    }

    fn observe<'py>(&self, py: Python<'py>, seat: usize) -> ObservedArrays<'py> {
        let (mut observation, mut mask) = self.config.get().encoder.blank_arrays();
        self.episode.observe(self.config.get(), seat, &mut observation, &mut mask);
        (observation.into_pyarray(py), mask.into_pyarray(py))
    }

    fn to_match(&self, py: Python) -> PyResult<PyMatch> {
        let config = self.config.get();
        PyMatch::of(config.game.bind(py), self.episode.transcript(config).map_err(rules_error)?)
    }

    fn __str__(&self) -> String {
        self.episode.referee().state().to_string()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<PyEpisode>(), (&self.config, self.episode.seed()), self.episode.store())
            .into_pyobject(py)
    }

    fn __setstate__(&mut self, stored: StoredEpisode) -> PyResult<()> {
        self.episode = Episode::restore(self.config.get(), stored)?;
        Ok(())
    }
}

impl PyEpisode {
    fn try_step(&mut self, choices: &[(usize, u16)], opponent: Option<Opponent>) -> PyResult<Vec<f32>> {
        for &(seat, number) in choices {
            self.episode.choose(self.config.get(), seat, number).map_err(rules_error)?;
        }
        opponent.map_or(Ok(()), |opponent| self.let_opponent_play(&opponent))?;
        let mut rewards = vec![0.0; self.config.get().seats()];
        self.episode.pay(self.config.get(), &mut rewards).map_err(rules_error)?;
        Ok(rewards)
    }

    /// Plays the other seats until only the caller's has a turn, or its result is certain.
    fn let_opponent_play(&mut self, (opponent, own_seat): &Opponent) -> PyResult<()> {
        let (py, config, exception) = (opponent.py(), self.config.get(), PendingException::default());
        let mut agent = read_agent(config.game.get(), opponent, &exception)?;
        while self.episode.is_in_play(*own_seat)
            && let Some(seat) = self.episode.referee().choosing().find(|seat| seat != own_seat)
        {
            let number = py.detach(|| opponents_choice(&self.episode, seat, agent.as_mut()))?;
            exception.raise()?;
            self.episode.choose(config, seat, number).map_err(rules_error)?;
            py.check_signals()?;
        }
        Ok(())
    }
}

/// The agent starts afresh for each plan, so an episode holds nothing that a copy of it would lack.
fn opponents_choice(episode: &Episode, seat: usize, agent: &mut dyn Agent) -> PyResult<u16> {
    const ANY_ACTION: u16 = 0;
    let turn = episode.turn(seat)?;
    if turn.planned().is_empty() {
        agent.start(agent_seed(episode.seed(), turn.observation().steps(), seat));
    }
    if turn.legal_actions().next().is_none() {
        return Ok(ANY_ACTION);
    }
    Ok(match agent.choose(&turn).map_err(rules_error)? {
        Reply::Act(action) => action_number(turn.game(), action) as u16,
        _ => ANY_ACTION,
    })
}
