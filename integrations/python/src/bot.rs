//! A Python function as a bot for the `json` protocol.

use std::sync::Arc;

use gridlaw::{Action, Agent, Error, Game, JsonBot, Options, Reply, Turn};
use pyo3::prelude::*;

use crate::agent::{PendingException, call_policy};
use crate::errors::{GridlawError, gridlaw_error, rules_error};
use crate::game::PyGame;
use crate::observation::Encoder;

#[pyclass(module = "gridlaw._native", name = "Bot")]
pub struct PyBot {
    bot: JsonBot,
    policy: ServedPolicy,
}

#[pymethods]
impl PyBot {
    #[new]
    fn new(game: &PyGame, policy: Py<PyAny>) -> PyResult<PyBot> {
        Ok(PyBot {
            bot: JsonBot::new(&game.game, &Options::new()).map_err(rules_error)?,
            policy: ServedPolicy {
                function: policy,
                own_encoder: game.encoder()?.clone(),
                referees_encoder: None,
                exception: PendingException::default(),
            },
        })
    }

    fn answer(&mut self, line: &str) -> PyResult<Option<String>> {
        let answer = self.bot.answer(line, &mut self.policy);
        self.policy.exception.raise()?;
        answer.map_err(gridlaw_error)
    }
}

/// A policy under a referee, whose settings and map may differ from those that the policy was made for.
struct ServedPolicy {
    function: Py<PyAny>,
    own_encoder: Arc<Encoder>,
    /// It is made at the first turn of each match.
    referees_encoder: Option<Encoder>,
    exception: PendingException,
}

impl Agent for ServedPolicy {
    fn start(&mut self, _seed: u64) {
        self.referees_encoder = None;
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Error> {
        let chosen = self.action_for(turn);
        Ok(self.exception.reply(chosen))
    }
}

impl ServedPolicy {
    fn action_for(&mut self, turn: &Turn) -> PyResult<Action> {
        let encoder = match self.referees_encoder.take() {
            Some(encoder) => encoder,
            None => self.fitting_encoder(turn.game())?,
        };
        call_policy(&self.function, self.referees_encoder.insert(encoder), turn)
    }

    /// Refuses a game in which the policy would misread its observations, or mean other actions by its numbers.
    fn fitting_encoder(&self, game: &Game) -> PyResult<Encoder> {
        let misfit = |what: &str| {
            GridlawError::new_err(format!(
                "with the referee's settings and map, the game has other {what} than the policy expects; \
                 give `gridlaw.load` the same `set` and `map` as the referee"
            ))
        };
        let action_names = |game: &Game| {
            let actions = (0..).map_while(|number| game.numbered_action(number));
            Vec::from_iter(actions.map(|action| game.action_name(action)))
        };
        let encoder = Encoder::new(game).map_err(|_| misfit("sizes"))?;
        if !encoder.layout.has_the_parts_of(&self.own_encoder.layout) {
            return Err(misfit("observations"));
        }
        if action_names(game) != action_names(&self.own_encoder.game) {
            return Err(misfit("actions"));
        }
        Ok(encoder)
    }
}
