//! What an action would do, or why it is refused.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::clicks::named_cells;
use super::prompt::Prompt;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::wording::{clipped, printable};
use crate::base::grid::Offset;
use crate::base::value::Value;
use crate::engine::{Action, Game, Refused};
use crate::view::Explanation;

/// The most actions that are searched for those that a question means, and the most that are then judged.
const MAX_SEARCHED: usize = 200_000;
const MAX_JUDGED: usize = 5000;
const MAX_LINES: usize = 4;

/// Picks out some of the player's actions, legal or not, by all the fields that it has.
#[derive(Deserialize)]
pub(in crate::studio) struct Question {
    number: Option<usize>,
    row: Option<usize>,
    /// The first values, which have been chosen already.
    #[serde(default)]
    values: Vec<String>,
    /// The cell that was clicked after those. It is the last that the action names.
    cell: Option<usize>,
    /// The direction of an arrow key.
    way: Option<(i64, i64)>,
}

impl Question {
    /// Tells of a legal action if one is meant, and otherwise of the refused one that came nearest to being legal.
    pub(super) fn answer(&self, prompt: &mut Prompt) -> Result<Json, Diagnostic> {
        let game = prompt.state.game().clone();
        let rows = game.schema().rows.iter().enumerate();
        let rows = rows.filter(|(index, row)| {
            row.owners.contains(&prompt.seat) && self.row.is_none_or(|asked| asked == *index)
        });
        let numbers: Vec<usize> = match self.number {
            Some(number) => vec![number],
            None => rows.flat_map(|(_, row)| row.numbers.clone()).take(MAX_SEARCHED).collect(),
        };
        let is_meant = |&action: &Action| {
            game.offers(prompt.seat, action)
                && self.begins(&game, action)
                && self.cell.is_none_or(|cell| self.ends_at(cell, &game, action))
                && self.way.is_none_or(|(rows, cols)| game.ways_of(action).contains(&Offset::new(rows, cols)))
        };
        let meant: Vec<Action> = numbers
            .into_iter()
            .filter_map(|number| game.numbered_action(number))
            .filter(is_meant)
            .take(MAX_JUDGED)
            .collect();
        if let Some(&legal) = meant.iter().find(|action| prompt.legal.binary_search(action).is_ok()) {
            return preview(prompt, legal);
        }
        let mut nearest: Option<(Action, Refused)> = None;
        for &action in &meant {
            let Some(refused) = prompt.state.refusal(prompt.seat, action)? else { continue };
            // A value outside its domain says less than a clause that fails.
            if !refused.is_by_domain {
                return Ok(refusal(prompt, action, &refused));
            }
            nearest.get_or_insert((action, refused));
        }
        Ok(nearest.map_or(Json::Null, |(action, refused)| refusal(prompt, action, &refused)))
    }

    fn ends_at(&self, cell: usize, game: &Game, action: Action) -> bool {
        let cells = named_cells(game, action);
        cells.iter().rposition(Option::is_some) == Some(self.values.len())
            && cells[self.values.len()] == Some(cell)
    }

    fn begins(&self, game: &Game, action: Action) -> bool {
        let arguments = game.action_arguments(action);
        let is_same = |(chosen, value): (&String, &Value)| *chosen == game.schema().text_of(value);
        self.values.len() <= arguments.len() && self.values.iter().zip(&arguments).all(is_same)
    }
}

fn preview(prompt: &Prompt, action: Action) -> Result<Json, Diagnostic> {
    let trial = prompt.state.trial(prompt.seat, action)?;
    let explanation = Explanation::of(&trial);
    let lines = explanation.parts.iter().flat_map(|part| &part.lines).map(|line| printable(&line.text));
    // The trial's draws are not those that the match will make.
    let has_drawn = trial.generator() != prompt.state.generator();
    let lines =
        if has_drawn { vec!["depends on chance".to_owned()] } else { lines.take(MAX_LINES).collect() };
    let cells: Vec<usize> = trial.tested_cells(prompt.seat).collect();
    Ok(json!({"name": trial.game().action_name(action), "lines": lines, "cells": cells}))
}

fn refusal(prompt: &Prompt, action: Action, refused: &Refused) -> Json {
    let (game, clause) = (prompt.state.game(), &refused.clause);
    let may_try = prompt.is_forecast || game.schema().has_on_illegal;
    json!({
        "name": game.action_name(action),
        "lines": [printable(&refused.reason)],
        "cells": refused.cells.iter().map(|&cell| game.schema().geometry.index(cell)).collect::<Json>(),
        "refusedBy": {"file": clause.source().name(), "line": clause.line(), "text": clipped(clause.whole_lines(), 240)},
        "anyway": game.action_number(action).filter(|_| may_try),
    })
}
