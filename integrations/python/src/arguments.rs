//! Reads the players, actions and numbers that Python code passes in.

use gridlaw::{Action, Game};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::errors::{ActionError, action_error};

/// A player, by name or by seat.
pub fn seat(game: &Game, player: &Bound<PyAny>) -> PyResult<usize> {
    let found = match player.cast::<PyString>() {
        Ok(name) => game.schema().seat(&name.to_cow()?),
        Err(_) => whole_number(player, "a player is a name or a seat's number")?
            .and_then(|seat| usize::try_from(seat).ok())
            .filter(|&seat| seat < game.players().len()),
    };
    found.ok_or_else(|| {
        let players = game.players().join(", ");
        PyValueError::new_err(format!("there is no player {player:?}; the players are {players}"))
    })
}

/// An action, by its text or by its number. One that is given by number may be another player's.
pub fn action(game: &Game, seat: usize, action: &Bound<PyAny>) -> PyResult<Action> {
    match action.cast::<PyString>() {
        Ok(text) => game.action(seat, &text.to_cow()?).map_err(action_error),
        Err(_) => numbered_action(game, action),
    }
}

pub fn numbered_action(game: &Game, number: &Bound<PyAny>) -> PyResult<Action> {
    whole_number(number, "an action is a name or a whole number")?
        .and_then(|number| game.numbered_action(usize::try_from(number).ok()?))
        .ok_or_else(|| no_such_action(game, number))
}

pub fn no_such_action(game: &Game, number: impl std::fmt::Display) -> PyErr {
    let count = game.schema().action_count();
    ActionError::new_err(format!("there is no action number {number}: this game has {count}, counted from 0"))
}

pub fn action_number(game: &Game, action: Action) -> usize {
    game.action_number(action).expect("the action came from this game")
}

/// The seed of a match.
#[derive(Clone, Copy)]
pub struct Seed(pub u64);

impl FromPyObject<'_, '_> for Seed {
    type Error = PyErr;

    fn extract(seed: Borrowed<PyAny>) -> PyResult<Seed> {
        let number = whole_number(&seed, "a seed is a whole number")?;
        let out_of_range =
            || PyValueError::new_err(format!("a seed goes from 0 to 2**64 - 1, but this is {}", *seed));
        number.map(Seed).ok_or_else(out_of_range)
    }
}

/// Gives `None` for a number that is negative or very large. `wanted` begins the error for any other type.
fn whole_number(object: &Bound<PyAny>, wanted: &str) -> PyResult<Option<u64>> {
    match object.extract::<u64>() {
        Ok(number) if !object.is_instance_of::<PyBool>() => Ok(Some(number)),
        Err(error) if error.is_instance_of::<PyOverflowError>(object.py()) => Ok(None),
        _ => Err(PyTypeError::new_err(format!("{wanted}, but this is {object:?}"))),
    }
}
