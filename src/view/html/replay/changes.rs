//! What differs from one state to the next. States are compared because the journal may be abridged.

use serde_json::{Value as Json, json};

use crate::base::value::{Type, Value};
use crate::engine::{Match, Schema, StoredValue, Variable};
use crate::view::values::in_brief;

/// JavaScript rounds integers beyond this size, so the page gets them as strings.
const MAX_EXACT: u64 = 1 << 53;

#[derive(Clone, Default)]
pub(super) struct Changes {
    previous: Option<Match>,
    scores: Vec<i64>,
}

impl Changes {
    /// The state that the last call of [`Changes::up_to`] was given.
    pub fn previous(&mut self) -> Option<&mut Match> {
        self.previous.as_mut()
    }

    /// The changes since the previous call. The first call gives every value.
    pub fn up_to(&mut self, state: &Match) -> Vec<Json> {
        let variables = &state.game().schema().variables;
        let mut changes = Vec::new();
        for (number, variable) in variables.iter().enumerate() {
            for index in 0..variable.count {
                let before = self.previous.as_ref().map(|previous| previous.value(variable, index));
                let after = state.value(variable, index);
                let is_blank_layer = before.is_none()
                    && variable.is_layer()
                    && matches!(after.get(), Value::Int(0) | Value::Member(_, None));
                if before != Some(after) && !is_blank_layer {
                    changes.push(json!([
                        number,
                        index,
                        change(state.game().schema(), variable, before, after)
                    ]));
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

/// A change as JSON: the cells that joined or left a set of cells, or the new value of any other type.
fn change(schema: &Schema, variable: &Variable, before: Option<StoredValue>, after: StoredValue) -> Json {
    match (&variable.ty, before) {
        (Type::Cells, Some(before)) => after.differences(before).iter().map(|member| member.part).collect(),
        (Type::Cells, None) => after.cells().collect(),
        (Type::Cell, _) => json!(after.cells().next()),
        (Type::Int, _) => number(after.int()),
        (Type::Member(_), _) => after.get().to_json(),
        _ => json!(in_brief(&after.get(), schema)),
    }
}

fn number(value: i64) -> Json {
    if value.unsigned_abs() <= MAX_EXACT { json!(value) } else { json!(value.to_string()) }
}
