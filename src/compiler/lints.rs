//! Warnings about actions that can never be taken.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Report};
use crate::lang::check::typed::{Clause, Expr, ExprKind, Row, Rules};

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
        let has_kind_param = (0..rules.params.len()).any(|param| is_kind_param(rules, param));
        for (&(row, clause), &finding) in &self.by_row_and_clause {
            let row = &rules.rows[row];
            if matches!(finding, ClauseFinding::CanHold)
                || (has_kind_param && depends_on_kind_param(rules, row, clause))
            {
                continue;
            }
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

/// Such a param picks a hero or a deck, so an action that it rules out is there for another setting.
fn is_kind_param(rules: &Rules, param: usize) -> bool {
    !rules.params[param].is_field && rules.params[param].value.ty.kind().is_some()
}

#[derive(PartialEq, Eq, Hash)]
enum Named {
    Param(usize),
    Def(usize),
    Variable(usize),
}

/// Follows a clause, and all that could give its names their values, through params, defs and start values.
fn depends_on_kind_param(rules: &Rules, row: &Row, clause: usize) -> bool {
    let routine = &rules.routines[row.routine];
    let mut pending: Vec<&Expr> = row
        .arguments
        .iter()
        .chain(routine.parameters.iter().flat_map(|parameter| &parameter.domain))
        .collect();
    for (position, earlier) in routine.clauses[..=clause].iter().enumerate() {
        match earlier {
            Clause::Let { value, .. } => pending.push(value),
            Clause::When(condition) | Clause::Afterwards(condition) => {
                pending.extend((position == clause).then_some(condition))
            }
            Clause::Cost { stat, amount, .. } => {
                let stat = &rules.variables[*stat];
                pending.extend(stat.starts.iter().chain(&stat.max).chain([amount]));
            }
        }
    }
    let mut seen = FxHashSet::default();
    while let Some(expr) = pending.pop() {
        pending.extend(&expr.operands);
        match expr.kind {
            ExprKind::Param(param) if is_kind_param(rules, param) => return true,
            ExprKind::Param(param) if seen.insert(Named::Param(param)) => {
                pending.push(&rules.params[param].value)
            }
            ExprKind::Def { def, .. } if seen.insert(Named::Def(def)) => pending.push(&rules.defs[def]),
            ExprKind::Variable(variable) if seen.insert(Named::Variable(variable)) => {
                let variable = &rules.variables[variable];
                pending.extend(variable.starts.iter().chain(&variable.min).chain(&variable.max));
            }
            _ => {}
        }
    }
    false
}
