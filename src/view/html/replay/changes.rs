//! What differs from one state to the next. States are compared because the journal may be abridged.

use serde_json::{Value as Json, json};

use crate::base::grid::CellSet;
use crate::base::value::{Type, Value};
use crate::compiler::Slot;
use crate::engine::Match;
use crate::lang::check::typed::Extent;

/// JavaScript rounds integers beyond this size, so the page gets them as strings.
const MAX_EXACT: u64 = 1 << 53;

#[derive(Default)]
pub(super) struct Changes {
    previous: Option<Match>,
    scores: Vec<i64>,
}

impl Changes {
    /// The changes since the previous call. The first call gives every value.
    pub fn up_to(&mut self, state: &Match) -> Vec<Json> {
        let variables = &state.layout().variables;
        let mut changes = Vec::new();
        for (number, variable) in variables.iter().enumerate() {
            let slot = variable.slot;
            for index in 0..slot.count() {
                let before = self.previous.as_ref().map(|previous| previous.words(slot, index));
                let after = state.words(slot, index);
                let is_blank_layer = before.is_none() && variable.extent == Extent::Layer && after == [0];
                if before != Some(after) && !is_blank_layer {
                    changes.push(json!([number, index, change(state, slot, index, before)]));
                }
            }
        }
        let mut copy = self.previous.take().unwrap_or_else(|| state.clone());
        copy.clone_from(state);
        // Working out a score may fail before the match is over. The page then shows no new score.
        if let Ok(Some(scores)) = copy.scores() {
            let changed =
                scores.iter().enumerate().filter(|&(seat, score)| self.scores.get(seat) != Some(score));
            changes.extend(changed.map(|(seat, &score)| json!([variables.len(), seat, number(score)])));
            self.scores = scores;
        }
        self.previous = Some(copy);
        changes
    }
}

fn change(state: &Match, slot: Slot, index: usize, before: Option<&[i64]>) -> Json {
    if slot.ty == Type::Cells {
        let mut words = state.words(slot, index).to_vec();
        words.iter_mut().zip(before.unwrap_or_default()).for_each(|(word, old)| *word ^= old);
        return CellSet::from_words(words).iter().collect();
    }
    match state.value(slot, index) {
        Value::Int(value) => number(value),
        Value::Cell(cell) => json!(cell.map(|cell| state.layout().geometry.index(cell))),
        other => json!(other.summary()),
    }
}

fn number(value: i64) -> Json {
    if value.unsigned_abs() <= MAX_EXACT { json!(value) } else { json!(value.to_string()) }
}
