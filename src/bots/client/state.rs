//! Reads the state in a turn message back into a match.

use serde_json::Value as Json;

use super::field::{Field, list};
use crate::base::diagnostic::Diagnostic;
use crate::base::grid::{Cell, Offset};
use crate::base::value::{Type, Value};
use crate::compiler::Layout;
use crate::engine::Match;
use crate::lang::check::typed::Extent;

/// `fresh` is the match as it was set up.
pub(super) fn read(state: &Field, fresh: &Match) -> Result<Match, Diagnostic> {
    let mut restored = fresh.clone();
    read_progress(state, &mut restored)?;
    let layout = fresh.layout();
    for variable in &layout.variables {
        let (name, slot) = (variable.name.text(), variable.slot);
        let mut restore = |field: &Field, index: usize, value: Value| {
            let is_changed_constant = variable.is_fixed && value != fresh.value(slot, index);
            if is_changed_constant || !restored.restore_value(slot, index, &value) {
                return Err(
                    field.error(&format!("holds {}, which these rules never give it", value.summary()))
                );
            }
            Ok(())
        };
        let value = |field: &Field| field.read(&wanted(slot.ty), |json| value_of(json, slot.ty, layout));
        match variable.extent {
            Extent::Stat => {
                for (seat, player) in layout.seat_names.iter().enumerate() {
                    let field = state.get("players")?.get(player)?.get("stats")?.get(name)?;
                    restore(&field, seat, value(&field)?)?;
                }
            }
            Extent::Var => {
                let field = state.get("vars")?.get(name)?;
                restore(&field, 0, value(&field)?)?;
            }
            Extent::Layer => {
                let field = state.get("layers")?.get(name)?;
                for (cell, number) in layer(&field, layout)?.into_iter().enumerate() {
                    restore(&field, cell, Value::Int(number))?;
                }
            }
        }
    }
    Ok(restored)
}

fn read_progress(state: &Field, restored: &mut Match) -> Result<(), Diagnostic> {
    let is_a_step = |step: &u64| (1..=Match::MAX_RESTORED_STEP).contains(step);
    let step = state.get("step")?.read("a step's number, from 1", |json| json.as_u64().filter(is_a_step))?;
    let seats = |field: &Field| {
        let seats = |json| list(json, |name| restored.layout().seat(name.as_str()?));
        field.read("a list of some of the players", |json| seats(json).filter(|seats| !seats.is_empty()))
    };
    let acting_field = state.get("acting")?;
    let (alive, mut acting) = (seats(&state.get("alive")?)?, seats(&acting_field)?);
    acting.sort_unstable();
    restored.restore_progress(step, &alive, acting[0]);
    if !alive.contains(&acting[0]) || !restored.acting().eq(acting) {
        let is_alternate = restored.game().compiled().alternate;
        return Err(acting_field.is_not(if is_alternate { "one who is alive" } else { "all who are alive" }));
    }
    Ok(())
}

/// The numbers, row by row.
fn layer(field: &Field, layout: &Layout) -> Result<Vec<i64>, Diagnostic> {
    let (rows, cols) = (layout.geometry.rows, layout.geometry.cols);
    let row = |json| list(json, Json::as_i64).filter(|numbers| numbers.len() == cols);
    let grid = |json| list(json, row).filter(|grid| grid.len() == rows);
    Ok(field.read(&format!("{rows} rows of {cols} numbers"), grid)?.concat())
}

fn wanted(ty: Type) -> String {
    match ty {
        Type::Bool => "true or false".to_owned(),
        Type::Cell | Type::Cells => format!("{} on the board", ty.described()),
        _ => ty.described().to_owned(),
    }
}

/// Undoes [`Value::to_json`].
fn value_of(json: &Json, ty: Type, layout: &Layout) -> Option<Value> {
    let pair = |json: &Json| <[i64; 2]>::try_from(list(json, Json::as_i64)?).ok();
    let offset = |json: &Json| pair(json).map(|[rows, cols]| Offset::new(rows, cols));
    let cell = |json: &Json| {
        let [row, col] = pair(json)?;
        let cell = Cell { row: row.try_into().ok()?, col: col.try_into().ok()? };
        layout.geometry.cell(layout.geometry.index(cell))
    };
    let player = |json: &Json| json.as_str().filter(|name| layout.seat(name).is_some()).map(str::to_owned);
    match ty {
        Type::Int | Type::Invalid => json.as_i64().map(Value::Int),
        Type::Bool => json.as_bool().map(Value::Bool),
        Type::Cell if json.is_null() => Some(Value::Cell(None)),
        Type::Cell => cell(json).map(Some).map(Value::Cell),
        Type::Offset => offset(json).map(Value::Offset),
        Type::Pattern => list(json, offset).map(Value::Pattern),
        Type::Cells => list(json, cell).map(Value::Cells),
        Type::Player => player(json).map(Value::Player),
        Type::Players => list(json, player).map(Value::Players),
        Type::Range => pair(json).map(|[low, high]| Value::Range(low, high)),
    }
}
