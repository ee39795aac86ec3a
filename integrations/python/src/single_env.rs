//! The episode under the PettingZoo and Gymnasium classes.

use gridlaw::{LegalNumbers, Reply};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::agent::{PendingException, agent_seed, read_agent};
use crate::arguments::{self, Seed, action_number};
use crate::env_config::EnvConfig;
use crate::episodes::{Episodes, StoredEpisode};
use crate::errors::rules_error;
use crate::match_state::PyMatch;
use crate::observation::Observed;

/// The index of the one episode.
const ONLY: usize = 0;

/// An agent, and the one seat that it leaves to the caller.
type Opponent<'py> = (Bound<'py, PyAny>, usize);

#[pyclass(module = "gridlaw._native", name = "Episode")]
pub struct PyEpisode {
    config: Py<EnvConfig>,
    episodes: Episodes,
}

#[pymethods]
impl PyEpisode {
    #[new]
    #[pyo3(signature = (config, seed, opponent=None))]
    fn new(config: Py<EnvConfig>, seed: Seed, opponent: Option<Opponent>) -> PyResult<PyEpisode> {
        let mut episodes = Episodes::new(config.get());
        episodes.push(config.get(), seed.0).map_err(rules_error)?;
        let mut started = PyEpisode { config, episodes };
        opponent.map_or(Ok(()), |opponent| started.wait_for_own_turn(&opponent))?;
        Ok(started)
    }

    #[getter]
    fn choosing(&self) -> Vec<usize> {
        self.episodes.batch().choosing(ONLY).iter().collect()
    }

    #[getter]
    fn terminated(&self) -> Vec<bool> {
        (0..self.config.get().seats()).map(|seat| self.episodes.is_terminated(ONLY, seat)).collect()
    }

    #[getter]
    fn is_truncated(&mut self) -> bool {
        self.episodes.is_truncated(ONLY)
    }

    /// Gives the action's number if a seat that has a turn may choose it, and raises an exception otherwise.
    fn check(&mut self, seat: usize, action: &Bound<PyAny>) -> PyResult<i64> {
        if !self.episodes.batch().choosing(ONLY).contains(seat) {
            return Err(PyValueError::new_err(format!("seat {seat} has no turn now")));
        }
        let config = self.config.get();
        let number = action_number(config.rules(), arguments::action(config.rules(), seat, action)?) as i64;
        self.episodes.check(config, ONLY, seat, number)?;
        Ok(number)
    }

    /// Takes an action from each seat that has a turn and is not the opponent's, or from none to play nothing.
    /// Gives each seat's reward since the last call. After an exception, nothing has changed.
    #[pyo3(signature = (choices, opponent=None))]
    fn step(
        &mut self,
        choices: Vec<(usize, Bound<PyAny>)>,
        opponent: Option<Opponent>,
    ) -> PyResult<Vec<f32>> {
        let mut numbers = vec![0; self.config.get().seats()];
        for (seat, action) in &choices {
            numbers[*seat] = self.check(*seat, action)?;
        }
        let choices_before = self.episodes.choice_count(ONLY);
        let played = if choices.is_empty() { Ok(()) } else { self.play(numbers, opponent) };
        let paid = played.and_then(|()| self.rewards());
        if paid.is_err() {
            self.episodes.rewind(ONLY, choices_before).map_err(rules_error)?;
        }
        paid
    }

    fn observe<'py>(&self, py: Python<'py>, seat: usize) -> PyResult<Observed<'py>> {
        let legal = self.episodes.batch().legal_numbers(ONLY, seat).map(LegalNumbers::iter);
        let encoder = &self.config.get().encoder;
        self.episodes.with_knowledge(ONLY..ONLY + 1, seat, |knowledge| encoder.observe(py, knowledge, legal))
    }

    fn to_match(&self, py: Python) -> PyResult<PyMatch> {
        let config = self.config.get();
        PyMatch::of(config.game.bind(py), self.episodes.transcript(config, ONLY).map_err(rules_error)?)
    }

    fn __str__(&mut self) -> String {
        self.episodes.describe(ONLY)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (&self.config, self.episodes.seed(ONLY));
        (py.get_type::<PyEpisode>(), arguments, self.episodes.store(ONLY)).into_pyobject(py)
    }

    fn __setstate__(&mut self, stored: StoredEpisode) -> PyResult<()> {
        self.episodes.restore(ONLY, stored).map_err(rules_error)
    }
}

impl PyEpisode {
    fn play(&mut self, mut numbers: Vec<i64>, opponent: Option<Opponent>) -> PyResult<()> {
        let Some(opponent) = opponent else { return self.episodes.step(ONLY, &numbers).map_err(rules_error) };
        self.step_against(&opponent, &mut numbers)?;
        self.wait_for_own_turn(&opponent)
    }

    fn rewards(&mut self) -> PyResult<Vec<f32>> {
        let mut rewards = vec![0.0; self.config.get().seats()];
        self.episodes.pay(self.config.get(), ONLY, &mut rewards).map_err(rules_error)?;
        Ok(rewards)
    }

    /// Lets the opponent play until the caller's seat has a turn, or its result is certain, or nobody has a turn.
    fn wait_for_own_turn(&mut self, opponent: &Opponent) -> PyResult<()> {
        let (own_seat, mut numbers) = (opponent.1, vec![0; self.config.get().seats()]);
        loop {
            let choosing = self.episodes.batch().choosing(ONLY);
            if choosing.is_empty() || choosing.contains(own_seat) || !self.episodes.is_in_play(ONLY, own_seat)
            {
                return Ok(());
            }
            self.step_against(opponent, &mut numbers)?;
            opponent.0.py().check_signals()?;
        }
    }

    /// Plays `numbers`, once the opponent has filled in its seats.
    fn step_against(&mut self, (agent, own_seat): &Opponent, numbers: &mut [i64]) -> PyResult<()> {
        for seat in self.episodes.batch().choosing(ONLY).iter().filter(|seat| seat != own_seat) {
            numbers[seat] = self.choice_of(agent, seat)? as i64;
        }
        self.episodes.step(ONLY, numbers).map_err(rules_error)
    }

    /// The agent starts afresh for each choice, so an episode holds nothing that a copy of it would lack.
    fn choice_of(&mut self, agent: &Bound<PyAny>, seat: usize) -> PyResult<usize> {
        const ANY_ACTION: usize = 0;
        let (exception, seed) = (PendingException::default(), self.episodes.seed(ONLY));
        let mut chooser = read_agent(self.config.get().game.get(), agent, &exception)?;
        let turn = self.episodes.turn(ONLY, seat)?;
        if turn.legal_actions().next().is_none() {
            return Ok(ANY_ACTION);
        }
        chooser.start(agent_seed(seed, turn.forecast().steps(), seat));
        let reply = agent.py().detach(|| chooser.choose(&turn)).map_err(rules_error)?;
        exception.raise()?;
        Ok(if let Reply::Act(action) = reply { action_number(turn.game(), action) } else { ANY_ACTION })
    }
}
