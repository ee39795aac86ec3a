//! A match as JSON.

use serde_json::{Map, Value, json};

use crate::base::diagnostic::Error;
use crate::engine::{Dimension, Forfeit, Match, Variable};

pub(crate) fn match_json(state: &mut Match) -> Result<Value, Error> {
    let (ranks, scores) = (state.ranks()?, state.scores()?);
    let (schema, names) = (state.game().schema(), state.game().players());
    let player = |(seat, name): (usize, &String)| {
        let score = scores.as_ref().map(|scores| scores[seat]);
        let forfeit = state.forfeit(seat);
        let fields = json!({
            "rank": ranks[seat],
            "fault": forfeit.filter(|forfeit| forfeit.is_fault()).map(Forfeit::name),
            "forfeit": forfeit.map(Forfeit::name),
            "team": schema.team_of(seat).map(|team| &schema.teams[team].name),
            "score": score,
            "stats": stats(state, seat),
        });
        (name.clone(), fields)
    };
    Ok(json!({
        "result": state.outcome().name(),
        "winner": state.outcome().winner().map(|side| state.game().schema().side_name(side)),
        "winners": state.winners().map(|seat| &names[seat]).collect::<Vec<_>>(),
        "steps": state.steps(),
        "rounds": state.rounds(),
        "players": names.iter().enumerate().map(player).collect::<Map<_, _>>(),
        "vars": shared(state, false),
        "layers": shared(state, true),
    }))
}

/// The state between two steps, as the protocol `json` gives it.
pub(crate) fn state_json(state: &Match) -> Value {
    let (names, step) = (state.game().players(), state.steps() + 1);
    let player =
        |(seat, name): (usize, &String)| (name.clone(), Value::from_iter([("stats", stats(state, seat))]));
    // Unlike `json!`, `from_iter` does not copy the parts, which matters in a message that is sent for every
    // move.
    Value::from_iter([
        ("step", Value::from(step)),
        ("round", step.div_ceil(state.game().schema().steps_per_round).into()),
        ("alive", state.alive().map(|seat| names[seat].as_str()).collect()),
        ("acting", state.acting().map(|seat| names[seat].as_str()).collect()),
        ("players", names.iter().enumerate().map(player).collect()),
        ("vars", shared(state, false)),
        ("layers", shared(state, true)),
    ])
}

/// One player's stats, by name.
fn stats(state: &Match, seat: usize) -> Value {
    let own = |variable: &Variable| {
        let inner = variable.dimensions.strip_prefix(&[Dimension::Seat])?;
        Some((variable.name.clone(), nested(state, variable, inner, seat)))
    };
    state.game().schema().variables.iter().filter_map(own).collect()
}

/// The variables that belong to no player, by name: either the layers or the vars.
fn shared(state: &Match, layers: bool) -> Value {
    let is_wanted = |variable: &&Variable| {
        !variable.dimensions.contains(&Dimension::Seat) && variable.is_layer() == layers
    };
    let variables = state.game().schema().variables.iter().filter(is_wanted);
    variables
        .map(|variable| (variable.name.clone(), nested(state, variable, &variable.dimensions, 0)))
        .collect()
}

/// A variable's values along its last `dimensions`. `outer` is the index along the earlier dimensions.
fn nested(state: &Match, variable: &Variable, dimensions: &[Dimension], outer: usize) -> Value {
    let Some((dimension, inner)) = dimensions.split_first() else {
        return state.value(variable, outer).get().to_json();
    };
    let schema = state.game().schema();
    let size = schema.size_of(dimension);
    let mut values = (0..size).map(|position| nested(state, variable, inner, outer * size + position));
    match dimension {
        Dimension::Seat => schema.players.iter().cloned().zip(values).collect(),
        Dimension::Keys(keys) if keys[0].name().is_some() => {
            keys.iter().map(ToString::to_string).zip(values).collect()
        }
        Dimension::Keys(_) => values.collect(),
        Dimension::Cell => (0..schema.geometry.rows)
            .map(|_| values.by_ref().take(schema.geometry.cols).collect::<Value>())
            .collect(),
    }
}
