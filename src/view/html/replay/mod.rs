//! A match as a page that plays it back. `types.d.ts` describes the data that the page is given.

mod body;
mod changes;
mod explanation;
mod remains;
mod setting;

use anstream::adapter::strip_str;
use maud::{Markup, PreEscaped, html};
use serde_json::{Value as Json, json};

use super::{json_script, page, site_page, style_sheet};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::wording::{counted, printable, thousands};
use crate::engine::Match;
use crate::engine::script::Script;
use crate::view::scene::Scene;
use crate::view::{Explanation, result_phrase};
use changes::Changes;
use explanation::RuleLines;
use remains::remains;

macro_rules! embed {
    ($($name:literal,)*) => {
        &[$(($name, include_str!($name)),)*]
    };
}

/// The names and texts of the page's JavaScript modules. Each imports only from the modules before it.
pub(crate) const SCRIPTS: &[(&str, &str)] = embed! {
    "elements.js",
    "shapes.js",
    "grid.js",
    "icons.js",
    "timeline.js",
    "tokens.js",
    "numbers.js",
    "figures.js",
    "ground.js",
    "marks.js",
    "board.js",
    "panels.js",
    "story.js",
    "controls.js",
};

const STYLE: &str = include_str!("replay.css");

/// Further steps are left out once their JSON is this large. A browser opens such a page in a few seconds.
const MAX_STEP_BYTES: usize = 50 << 20;

/// Collects the steps of a match, to write them as a page.
pub(crate) struct Replay {
    context: ReplayContext,
    changes: Changes,
    rule_lines: RuleLines,
    /// The JSON of each step so far.
    steps: Vec<String>,
    step_bytes: usize,
    last_step: u64,
    has_error: bool,
}

/// What a replay shows that the match itself does not tell.
#[derive(Default)]
pub(crate) struct ReplayContext {
    /// By seat: who played.
    pub agents: Vec<Option<String>>,
    /// How many of the first steps were drawn at random.
    pub opening_steps: u64,
    /// Each as `NAME=VALUE`.
    pub settings: Vec<String>,
    /// The seed, unless it is to stay private.
    pub seed: Option<u64>,
}

impl ReplayContext {
    pub fn of(script: &Script) -> ReplayContext {
        let provenance = script.provenance();
        ReplayContext {
            agents: provenance.agents.clone(),
            opening_steps: provenance.opening_steps,
            settings: script.configured().settings.clone(),
            seed: Some(script.seed()),
        }
    }
}

impl Replay {
    pub fn new(context: ReplayContext) -> Replay {
        Replay {
            context,
            changes: Changes::default(),
            rule_lines: RuleLines::default(),
            steps: Vec::new(),
            step_bytes: 0,
            last_step: 0,
            has_error: false,
        }
    }

    /// Call this for the start of the match, and then after each step.
    pub fn add_step(&mut self, state: &Match) {
        if self.step_bytes > MAX_STEP_BYTES {
            return;
        }
        let mut explanation = Explanation::of(state);
        let mut taken_off = Vec::new();
        if let Some(before) = self.changes.previous() {
            explanation::add_why_stuck(&mut explanation, before);
            let losers = before.alive().filter(|&seat| !state.is_alive(seat));
            taken_off.extend(losers.flat_map(|seat| remains(state, seat)));
        }
        let is_opening = (1..=self.context.opening_steps).contains(&state.steps());
        let mut step = json!({
            "heading": format!("{}{}", explanation.heading, if is_opening { " (random opening)" } else { "" }),
            "out": seats_out(state),
            "changes": self.changes.up_to(state),
            "parts": explanation::parts(state, &explanation, &mut self.rule_lines),
        });
        if !taken_off.is_empty() {
            step["remains"] = json!(taken_off);
        }
        self.push(&step);
        self.last_step = state.steps();
    }

    /// Ends the replay with the error that stopped the match. `state` is the match after its last whole step.
    pub fn add_error(&mut self, state: &Match, error: &Diagnostic) {
        let part = explanation::error_part(error, &mut self.rule_lines);
        self.push(&json!({"heading": "error", "out": seats_out(state), "changes": [], "parts": [part]}));
        self.has_error = true;
    }

    fn push(&mut self, step: &Json) {
        let step = step.to_string();
        self.step_bytes += step.len();
        self.steps.push(step);
    }

    /// How many steps it holds, counting the start.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// What would change if `state` came next, as in a step's JSON. The replay stays as it is.
    pub fn changes_to(&self, state: &Match) -> Vec<Json> {
        self.changes.clone().up_to(state)
    }

    /// A warning, if the match has more steps than the page holds.
    pub fn shortfall(&self, state: &Match) -> Option<String> {
        let steps = thousands(self.last_step);
        (self.last_step < state.steps())
            .then(|| format!("the page has room for only the first {steps} steps"))
    }

    /// A page that needs no other file. `state` is the match at its end.
    pub fn page(&self, state: &mut Match) -> String {
        let body = html! {
            (self.body(state))
            script type="module" { (PreEscaped(script())) }
        };
        page(state.game().title(), STYLE, body)
    }

    /// A site's page, with `navigation` at its top. `assets_url` leads to a folder that holds [`Replay::assets`].
    pub fn site_page(&self, state: &mut Match, title: &str, navigation: Markup, assets_url: &str) -> String {
        let body = html! {
            nav { (navigation) }
            (self.body(state))
            script src={ (assets_url) "/replay.js" } {}
        };
        site_page(title, &format!("{assets_url}/replay.css"), body)
    }

    pub fn style_sheet() -> String {
        style_sheet(STYLE)
    }

    /// The names and texts of the files that a site's replays share.
    pub fn assets() -> [(&'static str, String); 2] {
        // A browser loads no module from the disk, so the modules become one plain script.
        let script = format!("\"use strict\";\n{{\n{}}}\n", script());
        [("replay.css", Replay::style_sheet()), ("replay.js", script)]
    }

    fn body(&self, state: &mut Match) -> Markup {
        html! { (body::body(&self.context)) (json_script("data", &self.data(state, 0))) }
    }

    /// The JSON that the scripts draw, without the steps before `first_step`.
    pub fn data(&self, state: &mut Match, first_step: usize) -> String {
        let game = state.game().clone();
        let shortfall = self.shortfall(state).map(|shortfall| format!("; {shortfall}"));
        let result = match self.has_error {
            true => format!("stopped by an error after {}", counted(state.steps(), "step")),
            false => strip_str(&result_phrase(state)).to_string(),
        };
        let setting = json!({
            "title": printable(game.title()),
            "result": result + &shortfall.unwrap_or_default(),
            "board": setting::board(game.schema()),
            "players": setting::players(state, &self.context.agents),
            "scene": Scene::of(state),
            "variables": setting::variables(game.schema()),
            "rules": self.rule_lines.to_json(),
        });
        let setting = setting.to_string();
        format!("{},\"steps\":[\n{}]}}", &setting[..setting.len() - 1], self.steps[first_step..].join(",\n"))
    }
}

/// Joins the JavaScript modules into one, without their `import` lines and `export` words.
fn script() -> String {
    let lines = SCRIPTS.iter().flat_map(|(_, module)| module.split_inclusive('\n'));
    lines
        .filter(|line| !line.starts_with("import "))
        .map(|line| line.strip_prefix("export ").unwrap_or(line))
        .collect()
}

fn seats_out(state: &Match) -> Vec<usize> {
    (0..state.game().players().len()).filter(|&seat| !state.is_alive(seat)).collect()
}
