//! The agents that the page may ask for. It can name no other, since an agent's text can be a command.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::bots::AgentSpec;

/// Each as a command line writes it, with what the page calls it.
const OPPONENTS: [(&str, &str); 6] = [
    ("random", "Random"),
    ("mcts:iterations=100", "100 playouts"),
    ("mcts:iterations=1000", "1,000 playouts"),
    ("search:nodes=2000", "Quick search"),
    ("search:ms=300", "Thinks 0.3 s"),
    ("search:ms=3000", "Thinks 3 s"),
];

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Opponent(usize);

impl Opponent {
    pub fn spec(self) -> AgentSpec {
        AgentSpec::from_argument(OPPONENTS[self.0].0).expect("each opponent is a built-in agent")
    }

    pub fn all_json() -> Json {
        OPPONENTS.iter().map(|(agent, label)| json!({"agent": agent, "label": label})).collect()
    }
}

impl TryFrom<String> for Opponent {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Opponent, &'static str> {
        let place = OPPONENTS.iter().position(|(agent, _)| *agent == text);
        place.map(Opponent).ok_or("the studio offers no such agent")
    }
}
