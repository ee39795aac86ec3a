//! Why an action is illegal: the clause that failed, and its numbers.

use crate::base::diagnostic::Span;
use crate::base::diagnostic::wording::{quoted, series};
use crate::base::grid::Cell;
use crate::base::value::Value;
use crate::compiler::{Compiled, Refusal};

#[derive(Clone)]
pub(crate) struct Refused {
    pub clause: Span,
    /// Such as "it costs 60 mp, but there are only 40".
    pub reason: String,
    /// The cells that a `when` looked at, such as the one that a move would have entered.
    pub cells: Vec<Cell>,
}

impl Refused {
    pub(super) fn new(
        refusal: &Refusal,
        clause: Span,
        words: [i64; 2],
        watched: &[(Span, Value)],
        compiled: &Compiled,
    ) -> Refused {
        let text = quoted(clause.text());
        let mut cells = Vec::new();
        let reason = match refusal {
            Refusal::Domain(ty) => format!("{} is not in {text}", compiled.layout.decode(ty, &words, &[])),
            Refusal::Cost { stat } => {
                let (stat, [cost, held]) = (&compiled.schema.variables[*stat], words);
                let floor = stat.min.unwrap_or(0);
                let kept = if floor == 0 { String::new() } else { format!(" and must keep {floor}") };
                format!("it costs {cost} {}, but the player has {held}{kept}", stat.name)
            }
            Refusal::When => {
                let is_within = |part: &Span| {
                    part.source() == clause.source() && clause.range().contains(&part.range().start)
                };
                let within: Vec<(Span, Value)> =
                    watched.iter().filter(|(part, _)| is_within(part) && *part != clause).cloned().collect();
                cells.extend(within.iter().filter_map(|(_, value)| match value {
                    Value::Cell(cell) => *cell,
                    _ => None,
                }));
                match Refused::values(&within) {
                    Some(values) => format!("{text} is false, as {values}"),
                    None => format!("{text} is false"),
                }
            }
        };
        Refused { clause, reason, cells }
    }

    /// The values that a condition looked at, in words: "`a` is 1 and `b` is 2".
    pub(crate) fn values(watched: &[(Span, Value)]) -> Option<String> {
        let mut phrases: Vec<String> = Vec::new();
        for (part, value) in watched {
            let phrase = format!("{} is {}", quoted(part.text()), value.summary());
            if !phrases.contains(&phrase) {
                phrases.push(phrase);
            }
        }
        (!phrases.is_empty()).then(|| series(phrases, "and"))
    }
}
