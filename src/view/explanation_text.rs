//! An explanation, for the terminal.

use super::Explanation;
use super::columns::columns;
use super::style::{self, BOLD, DIM, paint, plain};
use crate::engine::Match;

/// Explains the last step, or the start if no step has been played. The text is empty for a start at which
/// nothing happened.
pub(crate) fn explanation(state: &Match) -> String {
    let explanation = Explanation::of(state);
    let mut rows = Vec::new();
    for part in &explanation.parts {
        let mut who_and_what = match part.seat {
            Some(seat) => [style::player(state.game().schema(), seat), part.label.clone()],
            None => [paint(DIM, &part.label), String::new()],
        };
        for line in &part.lines {
            let mut row = std::mem::take(&mut who_and_what).to_vec();
            row.push(plain(&line.text));
            row.extend(line.span.as_ref().map(|rule| paint(DIM, &rule.file_and_line())));
            rows.push(row);
        }
    }
    if explanation.step == 0 && rows.is_empty() {
        return String::new();
    }
    format!("{}\n{}", paint(BOLD, &explanation.heading), columns(&rows, "  "))
}
