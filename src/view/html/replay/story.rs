//! A step's explanation for the page, with the lines of the rule file that it cites.

use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use crate::base::diagnostic::Span;
use crate::base::diagnostic::wording::{clipped, printable};
use crate::base::value::Value;
use crate::engine::{Actor, Entry, Event, Game, Match, Play};
use crate::view::explain::{Line, label, play_of, told};

const MAX_RULE_CHARACTERS: usize = 240;

/// The rule lines that the explanations cite. The page holds each once, and steps refer to it by index.
#[derive(Default)]
pub(super) struct RuleLines {
    lines: Vec<Json>,
    numbers: FxHashMap<String, usize>,
}

impl RuleLines {
    fn cite(&mut self, span: &Span) -> usize {
        *self.numbers.entry(span.file_and_line()).or_insert_with(|| {
            let text = printable(&clipped(span.whole_lines(), MAX_RULE_CHARACTERS));
            self.lines
                .push(json!({"file": printable(span.source().name()), "line": span.line(), "text": text}));
            self.lines.len() - 1
        })
    }

    pub fn to_json(&self) -> Json {
        json!(self.lines)
    }
}

/// What each player, hook and judgement did.
pub(super) fn parts(state: &Match, entries: &[Entry], rules: &mut RuleLines) -> Vec<Json> {
    let lines = told(state, entries);
    let by_actor = lines.chunk_by(|one, next| one.actor == next.actor);
    by_actor.map(|lines| part(state.game(), lines, entries, rules)).collect()
}

fn part(game: &Game, lines: &[Line], entries: &[Entry], rules: &mut RuleLines) -> Json {
    let actor = lines[0].actor;
    let line = |line: &Line| json!([printable(&line.text), line.rule.as_ref().map(|rule| rules.cite(rule))]);
    let mut part = json!({
        "seat": if let Actor::Player(seat) = actor { Some(seat) } else { None },
        "label": label(game, actor, entries),
        "lines": lines.iter().map(line).collect::<Vec<_>>(),
        "rule": null,
    });
    let Play::Act(action) = play_of(actor, entries) else { return part };
    part["rule"] = json!(rules.cite(&game.schema().rows[action.row()].declaration));
    let has_run = entries.iter().any(|entry| entry.actor == actor && matches!(entry.event, Event::Ran));
    let arguments = game.table_row(action.row()).arguments.into_iter().map(|(_, value)| value);
    if let Some(pattern) = arguments.filter(|_| has_run).find(|value| matches!(value, Value::Pattern(_))) {
        part["reach"] = pattern.to_json();
    }
    part
}
