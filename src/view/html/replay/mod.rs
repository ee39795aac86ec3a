//! A match as a page that plays it back. `types.d.ts` describes the data that the page is given.

mod body;
mod changes;
mod explanation;

use anstream::adapter::strip_str;
use maud::{PreEscaped, html};
use serde_json::{Value as Json, json};

use super::{json_script, page, seat_colours};
use crate::base::diagnostic::Error;
use crate::base::diagnostic::wording::{printable, thousands};

use crate::engine::{Dimension, Region, Variable};
use crate::engine::{Forfeit, Game, Match, Outcome};
use crate::view::board::{capital, seat_marks};

use crate::view::{Explanation, result_phrase};
use changes::Changes;
use explanation::RuleLines;

/// The page's JavaScript modules. Each imports only from the modules before it.
const SCRIPTS: [&str; 7] = [
    include_str!("elements.js"),
    include_str!("shapes.js"),
    include_str!("timeline.js"),
    include_str!("figures.js"),
    include_str!("board.js"),
    include_str!("panels.js"),
    include_str!("controls.js"),
];

/// Further steps are left out once their JSON is this large. A browser opens such a page in a few seconds.
const MAX_STEP_BYTES: usize = 50 << 20;

/// Collects the steps of a match, to write them as a page.
#[derive(Default)]
pub(crate) struct Replay {
    changes: Changes,
    rule_lines: RuleLines,
    /// The JSON of each step so far, with commas between.
    steps: String,
    last_step: u64,
}

impl Replay {
    /// Call this for the start of the match, and then after each step.
    pub fn add_step(&mut self, state: &Match) {
        if self.steps.len() > MAX_STEP_BYTES {
            return;
        }
        let explanation = Explanation::of(state);
        let seats = 0..state.game().players().len();
        let step = json!({
            "heading": explanation.heading,
            "out": seats.filter(|&seat| !state.is_alive(seat)).collect::<Vec<_>>(),
            "changes": self.changes.up_to(state),
            "parts": explanation::parts(state.game(), &explanation, &mut self.rule_lines),
        });
        if !self.steps.is_empty() {
            self.steps.push_str(",\n");
        }
        self.steps.push_str(&step.to_string());
        self.last_step = state.steps();
    }

    /// A warning, if the match has more steps than the page holds.
    pub fn shortfall(&self, state: &Match) -> Option<String> {
        let steps = thousands(self.last_step);
        (self.last_step < state.steps())
            .then(|| format!("the page has room for only the first {steps} steps"))
    }

    /// `state` is the match at its end. `agents` says, by seat, who played.
    pub fn page(&self, state: &mut Match, agents: &[Option<String>]) -> Result<String, Error> {
        let game = state.game().clone();
        let shortfall = self.shortfall(state).map(|shortfall| format!("; {shortfall}"));
        let setting = json!({
            "title": printable(game.title()),
            "result": format!("{}{}", strip_str(&result_phrase(state)), shortfall.unwrap_or_default()),
            "board": game.board_size().map(|(rows, cols)| json!({"rows": rows, "cols": cols})),
            "players": players(state, agents)?,
            "terrains": terrains(&game),
            "variables": variables(&game),
            "rules": self.rule_lines.to_json(),
        });
        let setting = setting.to_string();
        let data = format!("{},\"steps\":[\n{}]}}", &setting[..setting.len() - 1], self.steps);
        let body = html! {
            (body::body())
            (json_script("data", &data))
            script type="module" { (PreEscaped(script())) }
        };
        Ok(page(game.title(), include_str!("replay.css"), body))
    }
}

/// Joins the JavaScript modules into one, without their `import` lines.
fn script() -> String {
    let lines = SCRIPTS.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

fn players(state: &mut Match, agents: &[Option<String>]) -> Result<Vec<Json>, Error> {
    let ranks = state.ranks()?;
    let game = state.game();
    let (marks, colours) = (seat_marks(game.schema()), seat_colours(game));
    let player = |(seat, name): (usize, &String)| {
        let fate = match (state.forfeit(seat).map(Forfeit::name), state.outcome()) {
            (Some(forfeit), _) => forfeit.to_owned(),
            (_, Outcome::Unfinished) => String::new(),
            (_, Outcome::Win(winner)) if winner == seat => "wins".to_owned(),
            (_, Outcome::Draw) if ranks[seat] == 1 => "draws".to_owned(),
            _ if ranks.len() > 2 => format!("rank {}", ranks[seat]),
            _ => "loses".to_owned(),
        };
        let agent = agents[seat].as_deref().map(printable);
        json!({"name": name, "agent": agent, "mark": capital(marks[seat]), "colour": colours[seat], "fate": fate})
    };
    Ok(game.players().iter().enumerate().map(player).collect())
}

fn terrains(game: &Game) -> Vec<Json> {
    let describe = |terrain: &Region| {
        let cells: Vec<usize> = terrain.indices.iter().collect();
        json!({"name": terrain.name, "characters": terrain.characters, "cells": cells})
    };
    game.schema().terrains.iter().filter(|terrain| !terrain.indices.is_empty()).map(describe).collect()
}

/// The game's variables, followed by the score, which the page shows as one more stat.
fn variables(game: &Game) -> Vec<Json> {
    let describe = |variable: &Variable| {
        let extent = match variable.dimensions.first() {
            Some(Dimension::Seat) => "stat",
            Some(Dimension::Cell) => "layer",
            None => "var",
        };
        json!({
            "name": variable.name,
            "extent": extent,
            "type": variable.ty.name(),
            "isFixed": variable.is_fixed,
            "min": variable.min,
            "max": variable.max,
        })
    };
    let score = game.schema().has_score.then(|| {
        json!({"name": "score", "extent": "stat", "type": "int", "isFixed": false, "min": null, "max": null})
    });
    game.schema().variables.iter().map(describe).chain(score).collect()
}
