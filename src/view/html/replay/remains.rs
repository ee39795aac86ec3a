//! What the rules took off the board of a player who went out, so that the page can show where it happened.

use serde_json::{Value as Json, json};

use crate::base::value::Value;
use crate::engine::{Actor, Entry, Event, Mark, Match, Play, ResultRule};

/// For each stat of `seat`, which went out in the last step: the cells that the stat has lost.
pub(super) fn remains(state: &Match, seat: usize) -> Vec<Json> {
    let (schema, entries) = (state.game().schema(), state.entries().unwrap_or_default());
    let loss = entries.iter().position(|entry| puts_out(entry, seat)).unwrap_or(entries.len());
    let taken = |(position, entry): (usize, &Entry)| {
        let Event::Changed { variable, index, before, after, .. } = &entry.event else { return None };
        let cells = match (before, after) {
            _ if *index != seat || !schema.variables[*variable].is_stat() => return None,
            // A player may lose because it has left the board, so this change can come before the loss.
            (Value::Cell(Some(last)), Value::Cell(None)) => std::slice::from_ref(last),
            (Value::Cells(dropped), _) if position > loss => dropped,
            _ => return None,
        };
        let cells: Vec<usize> = cells.iter().map(|&cell| schema.geometry.index(cell)).collect();
        Some(json!([variable, seat, cells]))
    };
    entries.iter().enumerate().filter_map(taken).collect()
}

fn puts_out(entry: &Entry, player: usize) -> bool {
    match entry.event {
        Event::Marked { mark: Mark::Lose, seat, .. } | Event::Held { rule: ResultRule::Lose, seat, .. } => {
            seat == player
        }
        Event::Chose(Play::Forfeit(_)) => entry.actor == Actor::Player(player),
        _ => false,
    }
}
