//! A step's explanation for the page, with the lines of the rule file that it cites.

use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use crate::base::diagnostic::wording::{clipped, printable};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::engine::{Match, Play};
use crate::view::events::why_stuck;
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
pub(super) fn parts(state: &Match, explanation: &Explanation, rules: &mut RuleLines) -> Vec<Json> {
    explanation.parts.iter().map(|part| part_json(state, part, rules)).collect()
}

/// Adds the refusals to the part of each player who had no legal action. `before` is the state before the step.
pub(super) fn add_why_stuck(explanation: &mut Explanation, before: &mut Match) {
    for part in &mut explanation.parts {
        let (Some(seat), Some(play)) = (part.seat, part.play) else { continue };
        if play == Play::Nothing || play == before.game().play_when_stuck() {
            part.lines.splice(1..1, why_stuck(before, seat));
        }
    }
}

/// The part that tells of the error that stopped the match.
pub(super) fn error_part(error: &Diagnostic, rules: &mut RuleLines) -> Json {
    let rule = error.span().map(|span| rules.cite(span));
    let mut lines = vec![json!([printable(error.message()), rule, true])];
    lines.extend(
        [error.label_text(), error.help()].into_iter().flatten().map(|text| json!([printable(text), null])),
    );
    json!({"seat": null, "label": error.code().name(), "lines": lines, "rule": null})
}

/// A field that is nearly always empty is left out then, as a page holds thousands of parts.
fn part_json(state: &Match, part: &ExplanationPart, rules: &mut RuleLines) -> Json {
    let schema = state.game().schema();
    let line = |line: &ExplanationLine| {
        let (text, rule) = (printable(&line.text), line.span.as_ref().map(|rule| rules.cite(rule)));
        if line.is_result { json!([text, rule, true]) } else { json!([text, rule]) }
    };
    let lines: Vec<Json> = part.lines.iter().map(line).collect();
    let mut json = json!({"seat": part.seat, "label": part.label, "lines": lines, "rule": null});
    if let Some(Play::Act(action)) = part.play {
        json["rule"] = json!(rules.cite(&schema.rows[action.row()].declaration));
    }
    let tested: Vec<usize> = part.seat.into_iter().flat_map(|seat| state.tested_cells(seat)).collect();
    let refused_at = part.lines.iter().flat_map(|line| &line.refused_at);
    let refused_at = refused_at.map(|&cell| schema.geometry.index(cell)).collect();
    for (field, cells) in [("tested", tested), ("refusedAt", refused_at)] {
        if !cells.is_empty() {
            json[field] = json!(cells);
        }
    }
    json
}
