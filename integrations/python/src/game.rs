//! `gridlaw.Game`, and the functions that make one.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use gridlaw::{Error, Game, MatchRunner, Options, Source, Transcript};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::agent::{PendingException, read_agent};
use crate::arguments::{self, Seed};
use crate::errors::{GridlawError, action_error, gridlaw_error, rules_error};
use crate::match_state::PyMatch;
use crate::observation::{Encoder, Part};
use crate::values::to_python;

/// A compiled rule file. It never changes, and can be shared between threads. `gridlaw.load` makes one.
#[pyclass(frozen, module = "gridlaw", name = "Game")]
pub struct PyGame {
    pub game: Game,
    /// It holds the reason instead, if the game cannot be an environment.
    encoder: OnceLock<Result<Arc<Encoder>, String>>,
}

impl PyGame {
    fn new(game: Game) -> PyGame {
        PyGame { game, encoder: OnceLock::new() }
    }

    pub fn encoder(&self) -> PyResult<&Arc<Encoder>> {
        self.encoder.get_or_init(|| Encoder::new(&self.game).map(Arc::new)).as_ref().map_err(|reason| {
            GridlawError::new_err(format!("{:?} cannot be an environment: {reason}", self.game.title()))
        })
    }
}

#[pymethods]
impl PyGame {
    /// The text after `game` in the rule file.
    #[getter]
    fn title(&self) -> &str {
        self.game.title()
    }

    /// A fingerprint of the rules. Comments, layout, settings and the map are no part of it.
    #[getter]
    fn digest(&self) -> String {
        self.game.digest()
    }

    /// The players' names, in seat order.
    #[getter]
    fn players(&self) -> &[String] {
        self.game.players()
    }

    /// Each team's players. It is empty in a game without teams.
    #[getter]
    fn teams<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let teams = PyDict::new(py);
        for team in &self.game.schema().teams {
            teams.set_item(
                &team.name,
                Vec::from_iter(team.seats.iter().map(|&seat| &self.game.players()[seat])),
            )?;
        }
        Ok(teams)
    }

    /// The rows and columns of the board, if there is one.
    #[getter]
    fn board_size(&self) -> Option<(usize, usize)> {
        self.game.board_size()
    }

    /// The value of each `param`, after any settings.
    #[getter]
    fn params<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let params = PyDict::new(py);
        for (name, value) in &self.game.schema().params {
            params.set_item(name, to_python(py, value)?)?;
        }
        Ok(params)
    }

    /// How many actions the game has, of all players together. Each has a number below this.
    #[getter]
    fn action_count(&self) -> usize {
        self.game.schema().action_count()
    }

    /// What each number of an observation means.
    #[getter]
    fn layout<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let Encoder { layout, dtype, .. } = &**self.encoder()?;
        let listed =
            |parts: &[Part]| Vec::from_iter(parts.iter().map(|part| (part.name.clone(), part.bounds)));
        let class = py.import("gridlaw._layout")?.getattr("Layout")?;
        class.call1((
            layout.board_size,
            listed(&layout.planes),
            listed(&layout.features),
            dtype.descriptor(py),
        ))
    }

    /// A player's place in `players`.
    fn seat(&self, player: &Bound<PyAny>) -> PyResult<usize> {
        arguments::seat(&self.game, player)
    }

    /// The action that has a number, as a script writes it.
    fn action_name(&self, number: &Bound<PyAny>) -> PyResult<String> {
        Ok(self.game.action_name(arguments::numbered_action(&self.game, number)?))
    }

    /// The number of an action. `player` is needed only where players have different actions of one name.
    #[pyo3(signature = (name, player=None))]
    fn action_number(&self, name: &str, player: Option<&Bound<PyAny>>) -> PyResult<usize> {
        let seat = match player {
            Some(player) => arguments::seat(&self.game, player)?,
            None => {
                (0..self.game.players().len()).find(|&seat| self.game.action(seat, name).is_ok()).unwrap_or(0)
            }
        };
        let action = self.game.action(seat, name).map_err(action_error)?;
        Ok(arguments::action_number(&self.game, action))
    }

    /// Begins a match. The seed decides every random draw in it.
    #[pyo3(signature = (seed=Seed(0)), text_signature = "($self, seed=0)")]
    fn start(this: &Bound<PyGame>, seed: Seed) -> PyResult<PyMatch> {
        PyMatch::of(this, Transcript::new(&this.get().game, seed.0))
    }

    /// Plays a match with an agent for each seat, as `gridlaw play` does.
    #[pyo3(signature = (*agents, seed=Seed(0), max_steps=None), text_signature = "($self, *agents, seed=0, max_steps=None)")]
    fn play(
        this: &Bound<PyGame>,
        agents: &Bound<PyTuple>,
        seed: Seed,
        max_steps: Option<u64>,
    ) -> PyResult<PyMatch> {
        let (py, game, exception) = (this.py(), &this.get().game, PendingException::default());
        let agents: Vec<_> =
            agents.iter().map(|one| read_agent(this.get(), &one, &exception)).collect::<PyResult<_>>()?;
        let options = max_steps.into_iter().fold(Options::new().seed(seed.0), Options::max_steps);
        let mut runner = MatchRunner::new(game, agents, &options).map_err(gridlaw_error)?;
        while py.detach(|| runner.step()).map_err(rules_error)? {
            py.check_signals()?;
        }
        exception.raise()?;
        let mut transcript = Transcript::new(game, seed.0);
        runner.plays().iter().for_each(|played| transcript.push(played.step, played.seat, played.play));
        PyMatch::of(this, transcript)
    }

    fn __repr__(&self) -> String {
        format!("<gridlaw.Game {:?}>", self.game.title())
    }

    fn __copy__(this: Py<PyGame>) -> Py<PyGame> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<PyGame>, _memo: &Bound<PyAny>) -> Py<PyGame> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("gridlaw._loading")?.getattr("unpack")?, (self.game.pack(),)))
    }
}

/// A game is a shipped game's name or a path, unless `is_text`. Of the map's path and its text, at most one is given.
#[pyfunction]
pub fn compile(
    py: Python,
    game: &str,
    is_text: bool,
    settings: Vec<String>,
    map_path: Option<PathBuf>,
    map_text: Option<&str>,
) -> PyResult<PyGame> {
    let load = || -> Result<Game, Error> {
        let source = if is_text { Source::new("<text>", game) } else { Source::of_game(game)? };
        let mut options = settings.into_iter().fold(Options::new(), Options::set);
        if let Some(path) = map_path {
            options = options.read_map(path)?;
        } else if let Some(text) = map_text {
            options = options.map(Source::new("<map>", text));
        }
        Game::from_source(&source, &options)
    };
    let game = py.detach(load).map_err(rules_error)?;
    for warning in game.map_warnings() {
        // The level is that of whoever called `gridlaw.load`.
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(warning.to_string())?, 3)?;
    }
    Ok(PyGame::new(game))
}

#[pyfunction]
pub fn unpack(packed: &str) -> PyResult<PyGame> {
    Game::unpack(packed).map(PyGame::new).map_err(rules_error)
}

/// The names of the games that are built in.
#[pyfunction]
pub fn shipped_games() -> Vec<&'static str> {
    gridlaw::shipped_games().collect()
}
