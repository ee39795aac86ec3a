//! What all episodes of one environment share.

use std::sync::Arc;

use gridlaw::{Game, Options};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::agent::{PendingException, read_agent};
use crate::game::PyGame;
use crate::observation::Encoder;
use crate::reward::Reward;

#[pyclass(frozen, module = "gridlaw._native", name = "EnvConfig")]
pub struct EnvConfig {
    #[pyo3(get)]
    pub game: Py<PyGame>,
    pub encoder: Arc<Encoder>,
    pub reward: Reward,
    pub max_steps: u64,
    /// Whether an illegal action raises an exception in a game without `on illegal`. Otherwise it forfeits.
    pub is_strict: bool,
}

impl EnvConfig {
    pub fn rules(&self) -> &Game {
        &self.encoder.game
    }

    pub fn seats(&self) -> usize {
        self.rules().players().len()
    }

    pub fn options(&self) -> Options {
        Options::new().max_steps(self.max_steps)
    }
}

#[pymethods]
impl EnvConfig {
    #[new]
    fn new(game: Py<PyGame>, reward: Option<&str>, max_steps: i64, strict: bool) -> PyResult<EnvConfig> {
        if max_steps < 1 {
            return Err(PyValueError::new_err(format!("`max_steps` must be at least 1, but is {max_steps}")));
        }
        let (encoder, reward) = (game.get().encoder()?.clone(), Reward::named(reward, &game.get().game)?);
        Ok(EnvConfig { game, encoder, reward, max_steps: max_steps as u64, is_strict: strict })
    }

    /// Raises the exception that an agent would raise at its first use.
    fn check_agent(&self, agent: &Bound<PyAny>) -> PyResult<()> {
        read_agent(self.game.get(), agent, &PendingException::default()).map(drop)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (&self.game, self.reward.name(), self.max_steps, self.is_strict);
        (py.get_type::<EnvConfig>(), arguments).into_pyobject(py)
    }
}
