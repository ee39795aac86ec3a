//! Why an action is illegal: the clause that failed, and its numbers.

use super::Game;
use crate::base::diagnostic::Span;
use crate::base::diagnostic::wording::{quoted, series};
use crate::base::grid::Cell;
use crate::base::value::Value;
use crate::compiler::{Refusal, Schema};

#[derive(Clone)]
pub(crate) struct Refused {
    pub clause: Span,
    /// Such as "it costs 60 mp, but there are only 40".
    pub reason: String,
    /// The cells that a `when` looked at, such as the one that a move would have entered.
    pub cells: Vec<Cell>,
    /// Whether a chosen value lies outside its domain, so that no clause was asked.
    pub is_by_domain: bool,
}

/// A legal action that a `can` has found, while a clause was judged.
pub(super) struct FoundAction {
    pub clause: Span,
    pub row: usize,
    pub values: Vec<Value>,
}

impl Refused {
    pub(super) fn new(
        refusal: &Refusal,
        clause: Span,
        words: [i64; 2],
        (watched, found): (&[(Span, Value)], Option<&FoundAction>),
        game: &Game,
    ) -> Refused {
        let schema = game.schema();
        let text = quoted(clause.text());
        let mut cells = Vec::new();
        let reason = match refusal {
            Refusal::Domain(ty) => {
                format!("{} is not in {text}", schema.text_of(&game.layout().decode(ty, &words, &[])))
            }
            Refusal::Cost { stat } => {
                let (stat, [cost, held]) = (&schema.variables[*stat], words);
                let floor = stat.min.unwrap_or(0);
                let kept = if floor == 0 { String::new() } else { format!(" and must keep {floor}") };
                format!("it costs {cost} {}, but the player has {held}{kept}", stat.name)
            }
            Refusal::When | Refusal::Afterwards => {
                let is_within = |part: &Span| {
                    part.source() == clause.source() && clause.range().contains(&part.range().start)
                };
                let within: Vec<(Span, Value)> =
                    watched.iter().filter(|(part, _)| is_within(part) && *part != clause).cloned().collect();
                cells.extend(within.iter().filter_map(|(_, value)| match value {
                    Value::Cell(cell) => *cell,
                    _ => None,
                }));
                let (verdict, verb) = match refusal {
                    Refusal::Afterwards => ("would be false afterwards", "would be"),
                    _ => ("is false", "is"),
                };
                let found = found.filter(|found| found.clause == clause);
                let action = found.map(|found| {
                    format!("{} {verb} legal", game.call_text(&schema.rows[found.row].name, &found.values))
                });
                match action.or_else(|| Refused::values(&within, verb, schema)) {
                    Some(reason) => format!("{text} {verdict}, as {reason}"),
                    None => format!("{text} {verdict}"),
                }
            }
        };
        Refused { clause, reason, cells, is_by_domain: matches!(refusal, Refusal::Domain(_)) }
    }

    /// The values that a condition looked at, in words: "`a` is 1 and `b` is 2".
    pub(crate) fn values(watched: &[(Span, Value)], verb: &str, schema: &Schema) -> Option<String> {
        let mut phrases: Vec<String> = Vec::new();
        for (part, value) in watched {
            let phrase = format!("{} {verb} {}", quoted(part.text()), value.summary_on(schema.geometry));
            if !phrases.contains(&phrase) {
                phrases.push(phrase);
            }
        }
        (!phrases.is_empty()).then(|| series(phrases, "and"))
    }
}
