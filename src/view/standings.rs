//! The players' stats, the tables and the vars of a match, for the terminal.

use super::columns::columns;
use super::style::{self, DIM, paint};
use super::values::{MAX_FULL_KEYS, blank_text, in_brief, is_listed};
use crate::base::diagnostic::Error;
use crate::base::value::Value;
use crate::engine::{Match, Variable};

/// A table's keys go on in another block of lines after this many.
const KEYS_ACROSS: usize = 8;
const MAX_KEYS: usize = 32;

/// A row for each player, and below them each table and the vars.
pub(crate) fn standings(state: &mut Match) -> Result<String, Error> {
    let mut blocks = vec![players(state)?];
    let listed = state.game().schema().variables.iter().filter(|variable| is_listed(variable));
    blocks.extend(listed.clone().filter_map(|variable| Some(table(state, variable, variable.keys()?))));
    let var = |var: &Variable| format!("  {} = {}\n", paint(DIM, &var.name), text(state, var, 0));
    blocks.push(listed.filter(|variable| variable.is_var()).map(var).collect());
    blocks.retain(|block| !block.is_empty());
    Ok(blocks.join("\n"))
}

fn players(state: &mut Match) -> Result<String, Error> {
    let (ranks, scores, schema) = (state.ranks()?, state.scores()?, state.game().schema());
    let stats = schema.variables.iter().filter(|variable| is_listed(variable) && variable.is_stat());
    let mut heading = vec!["player"];
    heading.extend((!schema.teams.is_empty()).then_some("team"));
    heading.extend(state.is_over().then_some("rank"));
    heading.extend(scores.as_ref().map(|_| "score"));
    heading.extend(stats.clone().map(|stat| stat.name.as_str()));
    let mut rows = vec![heading.into_iter().map(|title| paint(DIM, title)).collect()];
    for seat in 0..schema.players.len() {
        let mut row = vec![style::player(schema, seat)];
        row.extend(schema.team_of(seat).map(|team| schema.teams[team].name.clone()));
        row.extend(state.is_over().then(|| ranks[seat].to_string()));
        row.extend(scores.as_ref().map(|scores| scores[seat].to_string()));
        row.extend(stats.clone().map(|stat| text(state, stat, seat)));
        rows.push(row);
    }
    Ok(columns(&rows, "  "))
}

/// A column for each key, and a row for each player who has values of its own.
fn table(state: &Match, variable: &Variable, keys: &[Value]) -> String {
    let rows = 0..variable.count / keys.len();
    let is_wanted = |key: &usize| {
        keys.len() <= MAX_FULL_KEYS
            || rows
                .clone()
                .any(|row| Some(&*text(state, variable, row * keys.len() + key)) != blank_text(&variable.ty))
    };
    let wanted: Vec<usize> = (0..keys.len()).filter(is_wanted).collect();
    let mut lines = Vec::new();
    for across in wanted[..wanted.len().min(MAX_KEYS)].chunks(KEYS_ACROSS) {
        let titles = across.iter().map(|&key| state.game().schema().text_of(&keys[key]));
        lines.push(
            [variable.name.clone()].into_iter().chain(titles).map(|title| paint(DIM, &title)).collect(),
        );
        for row in rows.clone() {
            let owner = variable.is_per_seat().then(|| style::player(state.game().schema(), row));
            let values = across.iter().map(|key| text(state, variable, row * keys.len() + key));
            lines.push([owner.unwrap_or_default()].into_iter().chain(values).collect());
        }
    }
    if wanted.len() > MAX_KEYS {
        lines.push(vec![paint(DIM, &format!("… {} more", wanted.len() - MAX_KEYS))]);
    }
    columns(&lines, "  ")
}

fn text(state: &Match, variable: &Variable, index: usize) -> String {
    in_brief(&state.value(variable, index).get(), state.game().schema())
}
