//! Agents as Python names them: a built-in one by its text, or a function of an observation and a mask.

use std::sync::{Arc, Mutex};

use gridlaw::{Action, Agent, Error, Reply, Turn, built_in_agent};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments;
use crate::errors::gridlaw_error;
use crate::game::PyGame;
use crate::observation::Encoder;

pub fn read_agent(
    game: &PyGame,
    agent: &Bound<PyAny>,
    exception: &PendingException,
) -> PyResult<Box<dyn Agent>> {
    if let Ok(text) = agent.cast::<PyString>() {
        return built_in_agent(&text.to_cow()?).map_err(gridlaw_error);
    }
    if !agent.is_callable() {
        let wanted = "an agent is a name such as \"search\", or a function of an observation and a mask";
        return Err(PyTypeError::new_err(format!("{wanted}, but this is {agent:?}")));
    }
    let (function, encoder) = (agent.clone().unbind(), game.encoder()?.clone());
    Ok(Box::new(Policy { function, encoder, exception: exception.clone() }))
}

/// Carries an exception past the library, which knows nothing of them. The agent that raised it leaves its match.
#[derive(Clone, Default)]
pub struct PendingException(Arc<Mutex<Option<PyErr>>>);

impl PendingException {
    pub fn reply(&self, chosen: PyResult<Action>) -> Reply {
        chosen.map(Reply::Act).unwrap_or_else(|exception| {
            *self.0.lock().expect("no holder of the lock panics") = Some(exception);
            Reply::Quit
        })
    }

    pub fn raise(&self) -> PyResult<()> {
        self.0.lock().expect("no holder of the lock panics").take().map_or(Ok(()), Err)
    }
}

struct Policy {
    function: Py<PyAny>,
    encoder: Arc<Encoder>,
    exception: PendingException,
}

impl Agent for Policy {
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        Ok(self.exception.reply(call_policy(&self.function, &self.encoder, turn)))
    }
}

/// `encoder` must be that of the turn's game.
pub fn call_policy(function: &Py<PyAny>, encoder: &Encoder, turn: &Turn) -> PyResult<Action> {
    Python::attach(|py| {
        let chosen = function.bind(py).call1(encoder.observe_turn(py, turn)?)?;
        arguments::action(turn.game(), turn.seat(), &chosen)
    })
}

/// The seed for an agent that is started anew for one choice. It differs for each step and seat of a match.
pub fn agent_seed(seed: u64, steps: u64, seat: usize) -> u64 {
    const ODD_MULTIPLIER: u64 = 0x2545_f491_4f6c_dd1d;
    [steps, seat as u64]
        .iter()
        .fold(seed, |mixed, &part| mixed.wrapping_mul(ODD_MULTIPLIER).wrapping_add(part))
}
