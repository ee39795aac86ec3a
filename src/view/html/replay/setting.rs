//! The board, the players and the variables of a replay, as JSON.

use serde_json::{Value as Json, json};

use crate::base::diagnostic::wording::printable;
use crate::base::grid::Notation;
use crate::engine::{Forfeit, Match, Outcome, Schema, Variable};
use crate::view::scene::player_looks;
use crate::view::values::{MAX_FULL_KEYS, blank_text, is_listed};

pub(super) fn board(schema: &Schema) -> Option<Json> {
    let (rows, cols) = schema.board_size()?;
    let geometry = schema.geometry;
    Some(json!({
        "isHex": schema.is_hex(),
        "rowLabels": (0..rows).map(|row| geometry.row_label(row)).collect::<Vec<_>>(),
        "columnLabels": (0..cols).map(|col| geometry.column_label(col)).collect::<Vec<_>>(),
        "hasCoordinates": geometry.notation != Notation::default(),
    }))
}

pub(super) fn players(state: &mut Match, agents: &[Option<String>]) -> Vec<Json> {
    // There are no ranks if working out a score fails.
    let ranks = state.ranks().unwrap_or_default();
    let schema = state.game().schema();
    let looks = player_looks(schema);
    let player = |(seat, name): (usize, &String)| {
        let fate = match (state.forfeit(seat).map(Forfeit::name), state.outcome()) {
            _ if state.winners().any(|winner| winner == seat) => "wins".to_owned(),
            (Some(forfeit), _) => forfeit.to_owned(),
            (_, Outcome::Unfinished) => String::new(),
            _ if ranks.is_empty() => String::new(),
            (_, Outcome::Draw) if ranks[seat] == 1 => "draws".to_owned(),
            _ if schema.sides().len() > 2 => format!("rank {}", ranks[seat]),
            _ => "loses".to_owned(),
        };
        let agent = agents[seat].as_deref().map(printable);
        let team = schema.team_of(seat).map(|team| &schema.teams[team].name);
        json!({"name": name, "team": team, "agent": agent, "look": looks[seat], "fate": fate})
    };
    schema.players.iter().enumerate().map(player).collect()
}

/// The game's variables, followed by the score, which the page shows as one more stat.
pub(super) fn variables(schema: &Schema) -> Vec<Json> {
    let describe = |variable: &Variable| {
        let entry = |position: usize| {
            let name = variable.keys().map_or(variable.name.clone(), |keys| schema.text_of(&keys[position]));
            let (min, max) =
                variable.key_bounds.get(position).map_or((variable.min, variable.max), |&(min, max)| {
                    (variable.min.map(|_| min), variable.max.map(|_| max))
                });
            json!({"name": name, "min": min, "max": max})
        };
        let count = if is_listed(variable) { variable.keys().map_or(1, <[_]>::len) } else { 0 };
        json!({
            "name": variable.name,
            "type": variable.ty.name(),
            "isPerSeat": variable.is_per_seat(),
            "isTable": variable.keys().is_some(),
            "entries": (0..count).map(entry).collect::<Vec<_>>(),
            "omitted": blank_text(&variable.ty).filter(|_| count > MAX_FULL_KEYS),
        })
    };
    let score = schema.has_score.then(|| {
        let entries = [json!({"name": "score", "min": null, "max": null})];
        json!({
            "name": "score",
            "type": "int",
            "isPerSeat": true,
            "isTable": false,
            "entries": entries,
            "omitted": null,
        })
    });
    schema.variables.iter().map(describe).chain(score).collect()
}
