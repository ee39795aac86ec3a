//! A game's values as Python objects.

use gridlaw::{Cell, Dimension, Observation, Offset, Schema, Value, Variable};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

pub fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    let cell = |cell: &Cell| (cell.row, cell.col);
    let offset = |offset: &Offset| (offset.rows, offset.cols);
    match value {
        Value::Int(number) => number.into_bound_py_any(py),
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Cell(place) => place.as_ref().map(cell).into_bound_py_any(py),
        Value::Offset(way) => offset(way).into_bound_py_any(py),
        Value::Pattern(ways) => Vec::from_iter(ways.iter().map(offset)).into_bound_py_any(py),
        Value::Cells(cells) => Vec::from_iter(cells.iter().map(cell)).into_bound_py_any(py),
        Value::Player(name) => name.into_bound_py_any(py),
        Value::Players(names) | Value::Members(_, names) => names.into_bound_py_any(py),
        Value::Member(_, name) => name.into_bound_py_any(py),
        Value::Range(first, last) => (first, last).into_bound_py_any(py),
        _ => Err(PyTypeError::new_err(format!("`{value}` has no form in Python"))),
    }
}

/// All of a variable's values: a dict by player or by key, and a list of rows for the cells.
pub fn variable_to_python<'py>(
    py: Python<'py>,
    seen: Observation,
    variable: &Variable,
) -> PyResult<Bound<'py, PyAny>> {
    let values = seen.values(&variable.name).expect("the variable is this game's");
    nested(py, seen.game().schema(), &variable.dimensions, &values)
}

fn nested<'py>(
    py: Python<'py>,
    schema: &Schema,
    dimensions: &[Dimension],
    values: &[Value],
) -> PyResult<Bound<'py, PyAny>> {
    let Some((dimension, inner)) = dimensions.split_first() else { return to_python(py, &values[0]) };
    let parts = values.chunks(values.len() / schema.size_of(dimension));
    let items: Vec<_> = parts.map(|part| nested(py, schema, inner, part)).collect::<PyResult<_>>()?;
    let keys = match dimension {
        Dimension::Seat => schema.players.iter().cloned().map(Value::Player).collect(),
        Dimension::Keys(keys) => keys.clone(),
        _ => {
            let (_, cols) = schema.board_size().expect("a layer needs a board");
            return PyList::new(py, items.chunks(cols))?.into_bound_py_any(py);
        }
    };
    let by_key = PyDict::new(py);
    for (key, item) in keys.iter().zip(items) {
        by_key.set_item(to_python(py, key)?, item)?;
    }
    by_key.into_bound_py_any(py)
}
