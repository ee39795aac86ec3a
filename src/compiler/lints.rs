//! Warnings about actions that can never be taken.

use std::collections::BTreeMap;

use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::lang::check::typed::{Clause, Rules};

/// What was learnt of each clause of each row, over all of its owners and choices.
#[derive(Default)]
pub(super) struct ClauseFindings {
    by_row_and_clause: BTreeMap<(usize, usize), ClauseFinding>,
}

#[derive(Clone, Copy)]
pub(super) enum ClauseFinding {
    CanHold,
    NeverHolds,
    /// The least that the cost can be, and the most that there can be to spend.
    Unaffordable {
        cost: i64,
        means: i64,
    },
}

impl ClauseFindings {
    pub fn record(&mut self, row: usize, clause: usize, finding: ClauseFinding) {
        let known = self.by_row_and_clause.entry((row, clause)).or_insert(finding);
        if matches!(finding, ClauseFinding::CanHold) {
            *known = finding;
        }
    }

    pub fn warn(&self, rules: &Rules, report: &mut Report) {
        for (&(row, clause), &finding) in &self.by_row_and_clause {
            let row = &rules.rows[row];
            let name = quoted(row.name.text());
            match (finding, &rules.routines[row.routine].clauses[clause]) {
                (ClauseFinding::NeverHolds, Clause::When(condition)) => report.add(
                    Diagnostic::new(Code::NeverLegal, format!("{name} can never be taken"))
                        .label(&condition.span, "this is always false")
                        .label(&row.name, "so this is never legal")
                        .with_help(
                            "check the condition against the params, and the `min` and `max` of the stats",
                        ),
                ),
                (ClauseFinding::Unaffordable { cost, means }, Clause::Cost { stat, span, .. }) => {
                    let stat = &rules.variables[*stat].name;
                    report.add(
                        Diagnostic::new(Code::Unaffordable, format!("nobody can ever afford {name}"))
                            .label(&row.name, "never affordable")
                            .label(span, format!("costs {cost}"))
                            .label(stat, format!("never has more than {means} to spend"))
                            .with_help(format!("lower the cost, or let {} go higher", quoted(stat.text()))),
                    );
                }
                _ => {}
            }
        }
    }
}
