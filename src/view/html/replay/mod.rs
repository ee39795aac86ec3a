//! A match as a page that plays it back. `types.d.ts` describes the data that the page is given.

mod body;
mod changes;
mod explanation;

use anstream::adapter::strip_str;
use maud::{Markup, PreEscaped, html};
use serde_json::{Value as Json, json};

use super::{json_script, page, seat_colours, site_page, style_sheet};
use crate::base::diagnostic::Error;
use crate::base::diagnostic::wording::{printable, thousands};
use crate::engine::script::Script;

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

const STYLE: &str = include_str!("replay.css");

/// Further steps are left out once their JSON is this large. A browser opens such a page in a few seconds.
const MAX_STEP_BYTES: usize = 50 << 20;

/// Collects the steps of a match, to write them as a page.
pub(crate) struct Replay {
    context: ReplayContext,
    changes: Changes,
    rule_lines: RuleLines,
    /// The JSON of each step so far, with commas between.
    steps: String,
    last_step: u64,
}

/// What a replay shows that the match itself does not tell.
#[derive(Default)]
pub(crate) struct ReplayContext {
    /// By seat: who played.
    pub agents: Vec<Option<String>>,
    /// How many of the first steps were drawn at random.
    pub opening_steps: u64,
}

impl ReplayContext {
    pub fn of(script: &Script) -> ReplayContext {
        let provenance = script.provenance();
        ReplayContext { agents: provenance.agents.clone(), opening_steps: provenance.opening_steps }
    }
}

impl Replay {
    pub fn new(context: ReplayContext) -> Replay {
        Replay {
            context,
            changes: Changes::default(),
            rule_lines: RuleLines::default(),
            steps: String::new(),
            last_step: 0,
        }
    }

    /// Call this for the start of the match, and then after each step.
    pub fn add_step(&mut self, state: &Match) {
        if self.steps.len() > MAX_STEP_BYTES {
            return;
        }
        let explanation = Explanation::of(state);
        let seats = 0..state.game().players().len();
        let is_opening = (1..=self.context.opening_steps).contains(&state.steps());
        let step = json!({
            "heading": format!("{}{}", explanation.heading, if is_opening { " (random opening)" } else { "" }),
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

    /// A page that needs no other file. `state` is the match at its end.
    pub fn page(&self, state: &mut Match) -> Result<String, Error> {
        let body = html! {
            (self.body(state)?)
            script type="module" { (PreEscaped(script())) }
        };
        Ok(page(state.game().title(), STYLE, body))
    }

    /// A site's page, with `navigation` at its top. `assets_url` leads to a folder that holds [`Replay::assets`].
    pub fn site_page(
        &self,
        state: &mut Match,
        title: &str,
        navigation: Markup,
        assets_url: &str,
    ) -> Result<String, Error> {
        let body = html! {
            nav { (navigation) }
            (self.body(state)?)
            script src={ (assets_url) "/replay.js" } {}
        };
        Ok(site_page(title, &format!("{assets_url}/replay.css"), body))
    }

    /// The names and texts of the files that a site's replays share.
    pub fn assets() -> [(&'static str, String); 2] {
        // A browser loads no module from the disk, so the modules become one plain script.
        let script = format!("\"use strict\";\n{{\n{}}}\n", script());
        [("replay.css", style_sheet(STYLE)), ("replay.js", script)]
    }

    fn body(&self, state: &mut Match) -> Result<Markup, Error> {
        let game = state.game().clone();
        let shortfall = self.shortfall(state).map(|shortfall| format!("; {shortfall}"));
        let setting = json!({
            "title": printable(game.title()),
            "result": format!("{}{}", strip_str(&result_phrase(state)), shortfall.unwrap_or_default()),
            "board": game.board_size().map(|(rows, cols)| json!({"rows": rows, "cols": cols})),
            "players": players(state, &self.context.agents)?,
            "terrains": terrains(&game),
            "variables": variables(&game),
            "rules": self.rule_lines.to_json(),
        });
        let setting = setting.to_string();
        let data = format!("{},\"steps\":[\n{}]}}", &setting[..setting.len() - 1], self.steps);
        Ok(html! { (body::body()) (json_script("data", &data)) })
    }
}

/// Joins the JavaScript modules into one, without their `import` lines and `export` words.
fn script() -> String {
    let lines = SCRIPTS.iter().flat_map(|module| module.split_inclusive('\n'));
    lines
        .filter(|line| !line.starts_with("import "))
        .map(|line| line.strip_prefix("export ").unwrap_or(line))
        .collect()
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
