//! What a person may choose, for the page.

use serde_json::{Value as Json, json};

use super::clicks::cells_to_click;
use crate::agents::{Turn, hint};
use crate::base::diagnostic::Diagnostic;
use crate::engine::{Action, Match, Play};
use crate::view::html::Replay;
use crate::view::play_name;

const MAX_ACTIONS: usize = 20_000;
/// With more legal actions than this, none is tried out to find its cell.
const MAX_TRIED: usize = 500;

pub(super) struct Prompt {
    pub seat: usize,
    /// The state that the action is chosen on. In a round's later steps it is only a forecast.
    pub state: Match,
    pub is_forecast: bool,
    pub legal: Vec<Action>,
    planned: Vec<Play>,
    /// The match as it stands.
    known: Match,
    max_steps: u64,
}

impl Prompt {
    pub fn new(turn: &Turn) -> Prompt {
        Prompt {
            seat: turn.seat(),
            state: turn.forecast().to_match(0),
            is_forecast: turn.looks_ahead(),
            legal: turn.legal_actions().collect(),
            planned: turn.planned().to_vec(),
            known: turn.observation().to_match(0),
            max_steps: turn.max_steps(),
        }
    }

    /// The action that `search` recommends, in the form of an answer to a question about it.
    pub fn hint(&mut self) -> Result<Json, Diagnostic> {
        self.state.list_actions(self.seat)?;
        let advice = hint(&Turn::new(self.seat, &self.known, &self.planned, &self.state, self.max_steps))?;
        let cells: Vec<usize> =
            cells_to_click(&self.state, self.seat, advice.action, true).into_iter().flatten().collect();
        Ok(
            json!({"name": self.state.game().action_name(advice.action), "lines": [advice.sureness()], "cells": cells}),
        )
    }

    /// `replay` is the match so far.
    pub fn to_json(&self, replay: &Replay) -> Json {
        let game = self.state.game();
        let rows = game.schema().rows.iter().enumerate().filter(|(_, row)| row.owners.contains(&self.seat));
        let rows = rows.map(|(index, row)| {
            let parameters = row.choices.iter().map(|(name, ty)| json!({"name": name, "type": ty.name()}));
            json!({"index": index, "name": row.name, "parameters": parameters.collect::<Json>(), "cost": self.cost(index)})
        });
        json!({
            "seat": self.seat,
            "planned": self.planned.iter().map(|&play| play_name(game, play)).collect::<Json>(),
            "stepsLeft": self.state.steps_left_in_round(),
            "forecast": self.is_forecast.then(|| replay.changes_to(&self.state)),
            "rows": rows.collect::<Json>(),
            "actions": self.legal.iter().take(MAX_ACTIONS).map(|&action| self.action_json(action)).collect::<Json>(),
            "omitted": self.legal.len().saturating_sub(MAX_ACTIONS),
        })
    }

    /// What a row costs. A cost that depends on the chosen values is left to the action's own explanation.
    fn cost(&self, row: usize) -> String {
        let game = self.state.game();
        let only = self
            .legal
            .iter()
            .find(|action| action.row() == row && game.schema().rows[row].choices.is_empty());
        let costs: Vec<String> = match only {
            Some(&action) => self
                .state
                .costs(self.seat, action)
                .iter()
                .map(|(stat, amount)| format!("{amount} {stat}"))
                .collect(),
            None => {
                let fixed =
                    |(stat, amount): (String, Result<i64, String>)| Some(format!("{} {stat}", amount.ok()?));
                game.table_row(row).costs.into_iter().filter_map(fixed).collect()
            }
        };
        costs.join(", ")
    }

    fn action_json(&self, action: Action) -> Json {
        let game = self.state.game();
        let cells = cells_to_click(&self.state, self.seat, action, self.legal.len() <= MAX_TRIED);
        json!({
            "number": game.action_number(action),
            "row": action.row(),
            "name": game.action_name(action),
            "values": game.action_arguments(action).iter().map(|value| game.schema().text_of(value)).collect::<Json>(),
            "cells": cells,
            "ways": game.ways_of(action).iter().map(|way| [way.rows, way.cols]).collect::<Vec<_>>(),
        })
    }
}
