//! A step's explanation for the page, with the lines of the rule file that it cites.

use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use crate::base::diagnostic::Span;
use crate::base::diagnostic::wording::{clipped, printable};
use crate::base::value::Value;
use crate::engine::{Game, Play};
use crate::view::{Explanation, ExplanationLine, ExplanationPart};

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
            // Pages are shared, so they name no folder of their author's.
            let file = span.source().name().rsplit(['/', '\\']).next().unwrap_or_default();
            self.lines.push(json!({"file": printable(file), "line": span.line(), "text": text}));
            self.lines.len() - 1
        })
    }

    pub fn to_json(&self) -> Json {
        json!(self.lines)
    }
}

/// The explanation's parts as JSON: what each player, each hook and each judging of results did.
pub(super) fn parts(game: &Game, explanation: &Explanation, rules: &mut RuleLines) -> Vec<Json> {
    explanation.parts.iter().map(|part| part_json(game, part, rules)).collect()
}

fn part_json(game: &Game, part: &ExplanationPart, rules: &mut RuleLines) -> Json {
    let line = |line: &ExplanationLine| {
        json!([printable(&line.text), line.span.as_ref().map(|rule| rules.cite(rule))])
    };
    let mut json = json!({ "seat": part.seat, "label": part.label, "lines": part.lines.iter().map(line).collect::<Vec<_>>(), "rule": null });
    let Some(Play::Act(action)) = part.play else { return json };
    json["rule"] = json!(rules.cite(&game.schema().rows[action.row()].declaration));
    let mut arguments = game.table_row(action.row()).arguments.into_iter().map(|(_, value)| value);
    if let Some(pattern) = arguments.find(|value| part.has_run && matches!(value, Value::Pattern(_))) {
        json["reach"] = pattern.to_json();
    }
    json
}
