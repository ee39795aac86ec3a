//! A match as a line of JSON for each step.

use serde_json::{Map, Value, json};

use super::{play_name, state_json};
use crate::engine::{Match, Play};

pub(crate) struct Trace {
    opening_steps: u64,
    /// The state before the first step, until that step's line is written.
    start: Option<Value>,
}

impl Trace {
    pub fn new(opening_steps: u64) -> Trace {
        Trace { opening_steps, start: None }
    }

    /// Call this for the start of the match, which gives no line, and then after each step.
    pub fn line(&mut self, state: &Match) -> Option<Value> {
        let (game, step) = (state.game(), state.steps());
        if step == 0 {
            self.start = Some(state_json(state));
            return None;
        }
        let action = |(seat, play): (usize, Play)| {
            (game.players()[seat].clone(), (play != Play::Nothing).then(|| play_name(game, play)).into())
        };
        let actions: Map<String, Value> = state.last_plays().map(action).collect();
        let mut line = json!({"step": step, "actions": actions, "state": state_json(state), "opening": step <= self.opening_steps});
        if let Some(start) = self.start.take() {
            line["start"] = start;
        }
        Some(line)
    }
}
