//! Which cells a person clicks to choose an action. They follow from its values' types, or from what it does.

use crate::base::value::{Type, Value};
use crate::engine::{Action, Dimension, Game, Match, Variable};
use crate::view::{Change, Explanation};

/// A cell or `None` for each of the action's chosen values. An action that has no values has one entry too.
///
/// With `may_try`, an action that names no cell is run on a copy of the state, to see where it acts.
pub(super) fn cells_to_click(
    state: &Match,
    seat: usize,
    action: Action,
    may_try: bool,
) -> Vec<Option<usize>> {
    let (values, mut cells) = (state.game().action_arguments(action), named_cells(state.game(), action));
    let names_no_cell = cells.iter().all(Option::is_none);
    // A member that comes first is taken to be the player's own piece. The last may be anyone's.
    if let [first @ Value::Member(..), _, ..] = &values[..] {
        cells[0] = own_piece(state, seat, first);
    }
    // An offset after a cell need not be the whole move, so only the effects can tell where it leads.
    if may_try && (names_no_cell || matches!(values.last(), Some(Value::Offset(_)))) {
        cells.pop();
        cells.push(place_of_effect(state, seat, action, &values));
    }
    cells
}

/// For each chosen value, the cell that it is.
pub(super) fn named_cells(game: &Game, action: Action) -> Vec<Option<usize>> {
    let geometry = game.schema().geometry;
    let cell =
        |value| if let Value::Cell(cell) = value { cell.map(|cell| geometry.index(cell)) } else { None };
    game.action_arguments(action).into_iter().map(cell).collect()
}

/// The cell that a player's table of cells has for a member.
fn own_piece(state: &Match, seat: usize, member: &Value) -> Option<usize> {
    let mut tables =
        state.game().schema().variables.iter().filter(|table| table.ty == Type::Cell && table.is_per_seat());
    tables.find_map(|table| {
        let keys = table.keys()?;
        state.value(table, seat * keys.len() + keys.iter().position(|key| key == member)?).cells().next()
    })
}

/// Where an action with no value, or with only an offset, moves the player to. For any other, the first place that it changes.
fn place_of_effect(state: &Match, seat: usize, action: Action, values: &[Value]) -> Option<usize> {
    let explanation = Explanation::of(&state.trial(seat, action).ok()?);
    let lines = explanation.parts.iter().flat_map(|part| &part.lines);
    let mut changes = lines.filter_map(|line| line.change.as_ref()).filter(|change| !change.is_cost);
    if !matches!(values, [] | [Value::Offset(_)]) {
        return place_of(state, changes.next()?);
    }
    let variables = &state.game().schema().variables;
    let moves_player = |change: &&Change| {
        let variable = &variables[change.variable];
        variable.ty == Type::Cell && (variable.is_var() || (variable.is_stat() && change.index == seat))
    };
    place_of(state, changes.rfind(moves_player)?)
}

fn place_of(state: &Match, change: &Change) -> Option<usize> {
    let schema = state.game().schema();
    let variable = &schema.variables[change.variable];
    match (&change.before, &change.after, variable.dimensions.last()) {
        (_, _, Some(Dimension::Cell)) => Some(change.index),
        (_, Value::Cell(cell), _) => cell.map(|cell| schema.geometry.index(cell)),
        (Value::Cells(left), Value::Cells(joined), _) => {
            joined.first().or(left.first()).map(|&cell| schema.geometry.index(cell))
        }
        // An entry of a table belongs to the piece that has the same key in a table of cells.
        (_, _, Some(Dimension::Keys(_))) => {
            let is_alike =
                |table: &&Variable| table.ty == Type::Cell && table.dimensions == variable.dimensions;
            state.value(schema.variables.iter().find(is_alike)?, change.index).cells().next()
        }
        _ => None,
    }
}
