//! The results that no rule states outright: the last one left, and the best score.

use crate::base::diagnostic::wording::series;
use crate::engine::{Entry, Event, Match, Outcome, Team};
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
    let says_draw = |entry: &Entry| matches!(entry.event, Event::Marked { mark: Mark::Draw, .. });
    let is_drawn_by_rule = state.outcome() == Outcome::Draw && entries.iter().any(says_draw);
    if !state.is_over() || is_drawn_by_rule || entries.iter().any(states_result) {
        return None;
    }
    let (schema, sides) = (state.game().schema(), state.game().schema().sides());
    let left: Vec<&Team> =
        sides.iter().filter(|side| side.seats.iter().any(|&seat| state.is_alive(seat))).collect();
    let result = match (state.outcome().winner(), left.len()) {
        (Some(side), 1) if sides.len() > 1 => {
            return Some(format!("{} wins, as the last one left", schema.side_name(side)));
        }
        (Some(side), _) => format!("{} wins on score", schema.side_name(side)),
        _ if state.outcome() != Outcome::Draw => return None,
        (None, 0) => return Some("a draw, as nobody is left".to_owned()),
        (None, _) => "a draw on score".to_owned(),
    };
    let scores = state.clone().scores().ok()??;
    let total = |side: &Team| side.seats.iter().map(|&seat| i128::from(scores[seat])).sum::<i128>();
    let totals = left.iter().map(|side| format!("{} has {}", side.name, total(side)));
    Some(format!("{result}: {}", series(totals, "and")))
}
