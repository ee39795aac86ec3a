//! Reads the state in a turn message back into a match.

use super::field::Field;
use crate::base::diagnostic::Diagnostic;

use crate::base::value::{Type, Value, json_list};
use crate::engine::{Dimension, Match, Schema, Variable};

/// Rebuilds a match from a message's `state`. `fresh` is the match at its start,
/// and `history` remembers earlier positions.
pub(super) fn read(state: &Field, fresh: &Match, history: &Match) -> Result<Match, Diagnostic> {
    let mut restored = fresh.clone();
    read_progress(state, &mut restored)?;
    restored.restore_history(history);
    let schema = fresh.game().schema();
    for variable in &schema.variables {
        for (index, field) in fields_of(state, variable, schema)?.iter().enumerate() {
            let convert = |json| Value::from_json(json, &variable.ty, schema.geometry, &schema.players);
            let value = field.read(&wanted(&variable.ty), convert)?;
            let is_changed_constant = variable.is_fixed && value != fresh.value(variable, index).get();
            if is_changed_constant || !restored.restore_value(variable, index, &value) {
                return Err(field.error(&format!(
                    "holds {}, which these rules never give it",
                    value.summary_on(schema.geometry)
                )));
            }
        }
    }
    Ok(restored)
}

/// The field of each of a variable's values, in the order of their indices.
fn fields_of<'a>(
    state: &Field<'a>,
    variable: &'a Variable,
    schema: &'a Schema,
) -> Result<Vec<Field<'a>>, Diagnostic> {
    let name = variable.name.as_str();
    let mut fields = vec![state.clone()];
    if !variable.dimensions.contains(&Dimension::Seat) {
        fields = vec![state.get(if variable.is_layer() { "layers" } else { "vars" })?.get(name)?];
    }
    for dimension in &variable.dimensions {
        let mut inner = Vec::new();
        for field in &fields {
            match dimension {
                Dimension::Seat => {
                    for player in &schema.players {
                        inner.push(field.get("players")?.get(player)?.get("stats")?.get(name)?);
                    }
                }
                Dimension::Keys(keys) if keys[0].name().is_some() => {
                    for name in keys.iter().filter_map(Value::name) {
                        inner.push(field.get(name)?);
                    }
                }
                Dimension::Keys(keys) => inner.extend(field.list(keys.len())?),
                Dimension::Cell => inner.extend(field.grid(schema.geometry.rows, schema.geometry.cols)?),
            }
        }
        fields = inner;
    }
    Ok(fields)
}

fn read_progress(state: &Field, restored: &mut Match) -> Result<(), Diagnostic> {
    let is_a_step = |step: &u64| (1..=Match::MAX_RESTORED_STEP).contains(step);
    let step = state.get("step")?.read("a step's number, from 1", |json| json.as_u64().filter(is_a_step))?;
    let seats = |field: &Field| {
        let seats = |json| json_list(json, |name| restored.game().schema().seat(name.as_str()?));
        field.read("a list of some of the players", |json| seats(json).filter(|seats| !seats.is_empty()))
    };
    let acting_field = state.get("acting")?;
    let (alive, mut acting) = (seats(&state.get("alive")?)?, seats(&acting_field)?);
    acting.sort_unstable();
    restored.restore_progress(step, &alive, acting[0]);
    if !alive.contains(&acting[0]) || !restored.acting().eq(acting) {
        let is_alternate = restored.game().schema().turns_alternate;
        return Err(acting_field.is_not(if is_alternate { "one who is alive" } else { "all who are alive" }));
    }
    Ok(())
}

/// Describes the JSON that a value of this type needs, for an error message.
fn wanted(ty: &Type) -> String {
    if *ty == Type::Bool {
        "true or false".to_owned()
    } else if ty.needs_board() {
        format!("{} on the board", ty.described())
    } else {
        ty.described().to_owned()
    }
}
