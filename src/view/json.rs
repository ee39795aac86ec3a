//! A match as JSON.

use serde_json::{Map, Value, json};

use crate::base::diagnostic::Error;
use crate::engine::{Forfeit, Match, Outcome};
use crate::lang::check::typed::Extent;

pub(crate) fn match_json(state: &mut Match) -> Result<Value, Error> {
    let (ranks, scores) = (state.ranks()?, state.scores()?);
    let names = state.game().players();
    let player = |(seat, name): (usize, &String)| {
        let score = scores.as_ref().map(|scores| scores[seat]);
        let forfeit = state.forfeit(seat);
        let fields = json!({
            "rank": ranks[seat],
            "fault": forfeit.filter(|forfeit| forfeit.is_fault()).map(Forfeit::name),
            "forfeit": forfeit.map(Forfeit::name),
            "score": score,
            "stats": values(state, Extent::Stat, seat),
        });
        (name.clone(), fields)
    };
    Ok(json!({
        "result": state.outcome().name(),
        "winner": if let Outcome::Win(seat) = state.outcome() { Some(&names[seat]) } else { None },
        "steps": state.steps(),
        "rounds": state.rounds(),
        "players": names.iter().enumerate().map(player).collect::<Map<_, _>>(),
        "vars": values(state, Extent::Var, 0),
        "layers": layers(state),
    }))
}

/// One player's stats, or the game's vars, by name.
pub(crate) fn values(state: &Match, extent: Extent, index: usize) -> Map<String, Value> {
    let variables = state.layout().variables.iter().filter(|variable| variable.extent == extent);
    variables
        .map(|variable| (variable.name.text().to_owned(), state.value(variable.slot, index).to_json()))
        .collect()
}

/// Each layer as a list of rows.
pub(crate) fn layers(state: &Match) -> Map<String, Value> {
    let geometry = state.layout().geometry;
    let layers = state.layout().variables.iter().filter(|variable| variable.extent == Extent::Layer);
    let rows = |slot| {
        let numbers: Vec<i64> = (0..geometry.cells()).map(|cell| state.words(slot, cell)[0]).collect();
        json!(numbers.chunks(geometry.cols).collect::<Vec<_>>())
    };
    layers.map(|layer| (layer.name.text().to_owned(), rows(layer.slot))).collect()
}
