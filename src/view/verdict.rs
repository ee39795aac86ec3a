//! The results that no rule states outright: the last one left, and the best score.

use crate::base::diagnostic::wording::series;
use crate::engine::{Entry, Event, Match, Outcome};
use crate::engine::{Mark, ResultRule};

/// Why the last step ended the match as it did, or `None` if its journal entries already say why.
pub(super) fn verdict(state: &Match, entries: &[Entry]) -> Option<String> {
    let states_result = |entry: &Entry| {
        matches!(
            entry.event,
            Event::Marked { mark: Mark::Win, .. }
                | Event::Held { rule: ResultRule::Win | ResultRule::Draw, .. }
        )
    };
    if !state.is_over() || entries.iter().any(states_result) {
        return None;
    }
    let players = state.game().players();
    let result = match (state.outcome(), state.alive().count()) {
        (Outcome::Win(seat), 1) if players.len() > 1 => {
            return Some(format!("{} wins, as the last one left", players[seat]));
        }
        (Outcome::Draw, 0) => return Some("a draw, as nobody is left".to_owned()),
        (Outcome::Win(seat), _) => format!("{} wins on score", players[seat]),
        (Outcome::Draw, _) => "a draw on score".to_owned(),
        _ => return None,
    };
    let scores = state.clone().scores().ok()??;
    let scores = state.alive().map(|seat| format!("{} has {}", players[seat], scores[seat]));
    Some(format!("{result}: {}", series(scores, "and")))
}
