//! The package's exceptions.

use gridlaw::{Code, Error};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::{PyErr, create_exception};

create_exception!(
    gridlaw,
    GridlawError,
    PyValueError,
    "An error whose text is one of gridlaw's diagnostics."
);
create_exception!(
    gridlaw,
    RulesError,
    GridlawError,
    "A game does not load, or one of its rules fails in play."
);
create_exception!(
    gridlaw,
    ActionError,
    GridlawError,
    "An action is unknown or not legal. Nothing has changed."
);

/// For an error that is neither the rules' nor an action's.
pub fn gridlaw_error(error: Error) -> PyErr {
    GridlawError::new_err(error.to_string())
}

pub fn rules_error(error: Error) -> PyErr {
    RulesError::new_err(error.to_string())
}

pub fn action_error(error: Error) -> PyErr {
    ActionError::new_err(error.to_string())
}

/// For the error of a step, which either refuses an action or comes from a rule.
pub fn step_error(error: Error) -> PyErr {
    if is_refusal(&error) { action_error(error) } else { rules_error(error) }
}

pub fn is_refusal(error: &Error) -> bool {
    matches!(error.diagnostics()[0].code(), Code::IllegalAction | Code::MissingAction | Code::UnknownAction)
}

/// The same kind of exception, with a line before its text that says where it came up.
pub fn located(py: Python, error: PyErr, place: &str) -> PyErr {
    PyErr::from_type(error.get_type(py), format!("{place}:\n{}", error.value(py)))
}
