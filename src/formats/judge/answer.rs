//! The result of one case.

use std::fmt;

use serde_json::json;

pub(crate) struct Answer {
    pub(super) case: u64,
    /// The winner's role, HP and MP.
    pub(super) winner: Option<(&'static str, i64, i64)>,
}

impl Answer {
    pub fn to_json(&self) -> serde_json::Value {
        match self.winner {
            Some((role, hp, mp)) => {
                json!({"case": self.case, "result": "win", "winner": role, "hp": hp, "mp": mp})
            }
            None => json!({"case": self.case, "result": "draw", "winner": null, "hp": null, "mp": null}),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some((role, hp, mp)) => write!(formatter, "Case #{}: The {role} role wins. {hp} {mp}", self.case),
            None => write!(formatter, "Case #{}: Draw Game!", self.case),
        }
    }
}
