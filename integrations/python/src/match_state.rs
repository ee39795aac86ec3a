//! `gridlaw.Match`.

use std::path::{Path, PathBuf};

use gridlaw::{Action, Game, Match, Options, Play, Transcript, ask};
use pyo3::exceptions::{PyKeyError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::agent::{PendingException, agent_seed, read_agent};
use crate::arguments::{self, Seed};
use crate::errors::{ActionError, gridlaw_error, is_refusal, rules_error, step_error};
use crate::game::PyGame;
use crate::observation::Observed;
use crate::stored_play::{self, StoredPlay};
use crate::values::variable_to_python;

/// A match in progress, or one that is over. `Game.start` and `Game.play` make one.
///
/// Where a method takes a `player`, that is a name or a seat's number. It may be left out if one player acts.
#[pyclass(module = "gridlaw", name = "Match")]
pub struct PyMatch {
    game: Py<PyGame>,
    state: Match,
    transcript: Transcript,
}

impl PyMatch {
    pub fn of(game: &Bound<PyGame>, transcript: Transcript) -> PyResult<PyMatch> {
        let state = transcript.to_match().map_err(rules_error)?;
        Ok(PyMatch { game: game.clone().unbind(), state, transcript })
    }

    fn rules(&self) -> &Game {
        &self.game.get().game
    }

    fn names(&self, seats: impl Iterator<Item = usize>) -> Vec<&str> {
        seats.map(|seat| self.rules().players()[seat].as_str()).collect()
    }

    /// The seat of `player`, or else of the one who acts. Once the match is over, any seat will do.
    fn seat(&self, player: Option<&Bound<PyAny>>) -> PyResult<usize> {
        match player {
            Some(player) => arguments::seat(self.rules(), player),
            None if self.state.acting().count() <= 1 => Ok(self.state.acting().next().unwrap_or(0)),
            None => {
                let acting = self.acting().join(", ");
                Err(PyValueError::new_err(format!("name a player, since several act in this step: {acting}")))
            }
        }
    }

    /// The action for each acting seat, from a dict by player or else in seat order.
    fn actions_by_seat<'py>(
        &self,
        actions: &Bound<'py, PyTuple>,
    ) -> PyResult<Vec<(usize, Bound<'py, PyAny>)>> {
        let acting: Vec<usize> = self.state.acting().collect();
        let mut given: Vec<(usize, Bound<PyAny>)> = acting.iter().copied().zip(actions).collect();
        let mut count = actions.len();
        if let Ok((by_player,)) = actions.extract::<(Bound<PyDict>,)>() {
            let seated = |(player, action)| Ok((arguments::seat(self.rules(), &player)?, action));
            given = by_player.iter().map(seated).collect::<PyResult<_>>()?;
            given.sort_by_key(|&(seat, _)| seat);
            count = given.len();
        }
        if count != acting.len() || !given.iter().map(|(seat, _)| seat).eq(&acting) {
            let (step, acting) = (self.state.steps() + 1, self.acting().join(", "));
            return Err(ActionError::new_err(format!("step {step} needs one action for each of: {acting}")));
        }
        Ok(given)
    }
}

#[pymethods]
impl PyMatch {
    /// The game that is being played.
    #[getter]
    fn game(&self) -> &Py<PyGame> {
        &self.game
    }

    /// The seed that the match began with.
    #[getter]
    fn seed(&self) -> u64 {
        self.transcript.seed()
    }

    /// How many steps have been played.
    #[getter]
    fn steps(&self) -> u64 {
        self.state.steps()
    }

    /// Whether the match has a result.
    #[getter]
    fn is_over(&self) -> bool {
        self.state.is_over()
    }

    /// "win", "draw" or "unfinished"; or "loss", in a game with one player or one team.
    #[getter]
    fn result(&self) -> &'static str {
        self.state.outcome().name()
    }

    /// The players who have won: one, or all of a team. A draw has none.
    #[getter]
    fn winners(&self) -> Vec<&str> {
        self.names(self.state.winners())
    }

    /// The players who have not lost.
    #[getter]
    fn alive(&self) -> Vec<&str> {
        self.names(self.state.alive())
    }

    /// The players who act in the next step. There are none once the match is over.
    #[getter]
    fn acting(&self) -> Vec<&str> {
        self.names(self.state.acting())
    }

    /// Each player's `score`, if the game has one.
    #[getter]
    fn scores<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let scores = self.state.scores().map_err(rules_error)?;
        scores.map(|scores| self.rules().players().iter().zip(scores).into_py_dict(py)).transpose()
    }

    /// Each player's rank, from 1: by winning, then by lasting longer, then by score.
    #[getter]
    fn ranks<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let ranks = self.state.ranks().map_err(rules_error)?;
        self.rules().players().iter().zip(ranks).into_py_dict(py)
    }

    /// Every stat, var and layer by name. Changing the result changes nothing in the match.
    #[getter]
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let state = PyDict::new(py);
        for variable in &self.rules().schema().variables {
            state.set_item(&variable.name, self.__getitem__(py, &variable.name)?)?;
        }
        Ok(state)
    }

    /// For each step so far, the action of each player who acted in it. It is None for no action, or a forfeit.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let game = self.rules();
        let name =
            |play: Play| if let Play::Act(action) = play { Some(game.action_name(action)) } else { None };
        let steps = self.transcript.plays().chunk_by(|one, next| one.step == next.step);
        steps
            .map(|step| {
                step.iter().map(|played| (&game.players()[played.seat], name(played.play))).into_py_dict(py)
            })
            .collect()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let schema = self.rules().schema();
        let Some(variable) = schema.variable(name) else {
            let known =
                Vec::from_iter(schema.variables.iter().map(|variable| variable.name.as_str())).join(", ");
            return Err(PyKeyError::new_err(format!("there is no variable `{name}`; this game has {known}")));
        };
        variable_to_python(py, self.state.observe(0).map_err(gridlaw_error)?, variable)
    }

    fn __contains__(&self, name: &str) -> bool {
        self.rules().schema().variable(name).is_some()
    }

    /// What a player may do in the next step, in the order of the actions' numbers.
    #[pyo3(signature = (player=None))]
    fn legal_actions(&mut self, player: Option<&Bound<PyAny>>) -> PyResult<Vec<String>> {
        let actions = self.state.legal_actions(self.seat(player)?).map_err(rules_error)?;
        Ok(actions.into_iter().map(|action| self.rules().action_name(action)).collect())
    }

    /// The numbers of the legal actions.
    #[pyo3(signature = (player=None))]
    fn legal_numbers(&mut self, player: Option<&Bound<PyAny>>) -> PyResult<Vec<usize>> {
        self.state.legal_numbers(self.seat(player)?).map_err(rules_error)
    }

    /// The observation and the mask that a policy would be given for a player.
    #[pyo3(signature = (player=None))]
    fn observe<'py>(&mut self, py: Python<'py>, player: Option<&Bound<PyAny>>) -> PyResult<Observed<'py>> {
        let (seat, encoder) = (self.seat(player)?, self.game.get().encoder()?);
        let legal = self.state.legal_numbers(seat).map_err(rules_error)?;
        let legal = self.state.acting().any(|acting| acting == seat).then(|| legal.into_iter());
        encoder.observe_state(py, self.state.observe(seat).map_err(gridlaw_error)?, legal)
    }

    /// Plays one step, with an action for each player who acts: in seat order, or as one dict by player.
    ///
    /// An action is a name or a number, or None for a player who has no legal one. An illegal action runs
    /// `on illegal`, and raises ActionError in a game without that hook. After any exception, the match is as it was.
    #[pyo3(signature = (*actions))]
    fn step(&mut self, actions: &Bound<PyTuple>) -> PyResult<()> {
        if self.state.is_over() {
            return Err(ActionError::new_err("the match is over, so no step can be played"));
        }
        let (given, step) = (self.actions_by_seat(actions)?, self.state.steps() + 1);
        let read = |(seat, action): &(usize, Bound<PyAny>)| {
            (!action.is_none()).then(|| arguments::action(self.rules(), *seat, action)).transpose()
        };
        let chosen: Vec<Option<Action>> = given.iter().map(read).collect::<PyResult<_>>()?;
        if let Err(error) = self.state.step(&chosen) {
            // A rule that fails leaves its step half done.
            if !is_refusal(&error) {
                self.state = self.transcript.to_match().map_err(rules_error)?;
            }
            return Err(step_error(error));
        }
        for ((seat, _), action) in given.iter().zip(chosen) {
            self.transcript.push(step, *seat, action.map_or(Play::Nothing, Play::Act));
        }
        Ok(())
    }

    /// What an agent would play for a player in the next step, or None if it has no legal action. Nothing is played.
    #[pyo3(signature = (agent, player=None, *, seed=Seed(0)), text_signature = "($self, agent, player=None, *, seed=0)")]
    fn choose(
        &self,
        agent: &Bound<PyAny>,
        player: Option<&Bound<PyAny>>,
        seed: Seed,
    ) -> PyResult<Option<String>> {
        let (seat, exception) = (self.seat(player)?, PendingException::default());
        let mut chooser = read_agent(self.game.get(), agent, &exception)?;
        if !self.state.acting().any(|acting| acting == seat) {
            return Ok(None);
        }
        chooser.start(agent_seed(seed.0, self.state.steps(), seat));
        let options = Options::new().seed(seed.0).max_steps(self.state.steps() + STEPS_AHEAD);
        let plan =
            agent.py().detach(|| ask(chooser.as_mut(), &self.state, seat, &options)).map_err(rules_error)?;
        exception.raise()?;
        Ok(if let Some(&Play::Act(action)) = plan.first() {
            Some(self.rules().action_name(action))
        } else {
            None
        })
    }

    /// A match that goes on as this one does, with the same random draws.
    fn copy(&self, py: Python) -> PyMatch {
        PyMatch {
            game: self.game.clone_ref(py),
            state: self.state.clone(),
            transcript: self.transcript.clone(),
        }
    }

    /// A web page that plays the match back. It needs no other file.
    fn to_html(&self) -> PyResult<String> {
        self.transcript.to_html().map_err(rules_error)
    }

    /// Writes a recording if the path ends in `.match`, and the replay page if it ends in `.html`.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let text = match path.extension().and_then(|ending| ending.to_str()) {
            Some("html") => self.to_html()?,
            Some("match") => self
                .transcript
                .to_recording(path.parent().unwrap_or(Path::new(".")))
                .map_err(gridlaw_error)?,
            _ => return Err(PyValueError::new_err(format!("{path:?} ends in neither `.match` nor `.html`"))),
        };
        path.into_pyobject(py)?.call_method1("write_bytes", (text.as_bytes(),))?;
        Ok(())
    }

    /// A notebook shows this. The frame keeps the page's style and keys apart from the notebook's.
    fn _repr_html_(&self, py: Python) -> PyResult<String> {
        let page: String = py.import("html")?.call_method1("escape", (self.to_html()?,))?.extract()?;
        let style = "width: 100%; height: 42rem; border: 0";
        Ok(format!(
            r#"<iframe title="Replay" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>"#
        ))
    }

    fn __str__(&self) -> String {
        self.state.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<gridlaw.Match {}>", self.state.to_string().lines().next().unwrap_or_default())
    }

    fn __copy__(&self, py: Python) -> PyMatch {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: &Bound<PyAny>) -> PyMatch {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let plays = Vec::from_iter(
            self.transcript.plays().iter().map(|played| stored_play::store(self.rules(), played)),
        );
        (py.import("gridlaw._native")?.getattr("restore_match")?, (&self.game, self.seed(), plays))
            .into_pyobject(py)
    }
}

/// How far an agent in `choose` may look, since a match that is stepped by hand has no step limit.
const STEPS_AHEAD: u64 = 100_000;

/// Pickles name this function.
#[pyfunction]
pub fn restore_match(game: &Bound<PyGame>, seed: u64, plays: Vec<StoredPlay>) -> PyResult<PyMatch> {
    PyMatch::of(game, stored_play::restore(&game.get().game, seed, &plays)?)
}
