//! The parts of the rules that `test --coverage` looks for.

use rustc_hash::FxHashSet;

use super::{Site, SiteKind, TraceEvent};
use crate::base::diagnostic::Span;
use crate::base::diagnostic::wording::brief;
use crate::lang::check::typed::{Builtin, Clause, Expr, ExprKind, Rules, Statement, StatementKind};
use crate::vm::Raised;
use crate::vm::ir::SiteId;

/// An action, a branch or an ending.
#[derive(Clone)]
pub(crate) struct Target {
    pub kind: TargetKind,
    /// The span by which a match reports it: a row's name, a condition, or a statement.
    pub reported_at: Span,
    /// Where a reader should look.
    pub place: Span,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum TargetKind {
    Action,
    /// What runs if a condition `holds`, or if it does not.
    Branch {
        holds: bool,
    },
    Ending,
}

/// The ways in which the conditions of `if`s have come out.
#[derive(Default)]
pub(crate) struct Decisions(FxHashSet<(SiteId, bool)>);

impl Decisions {
    /// Keeps a note, if it is about an `if`.
    pub fn record(&mut self, note: &Raised, sites: &[Site]) {
        if let SiteKind::Note(TraceEvent::Decided) = sites[note.site.0 as usize].kind {
            self.0.insert((note.site, note.words[0] != 0));
        }
    }

    pub fn add_all(&mut self, others: &Decisions) {
        self.0.extend(&others.0);
    }

    pub fn branches<'a>(&'a self, sites: &'a [Site]) -> impl Iterator<Item = (TargetKind, &'a Span)> {
        self.0.iter().map(|&(site, holds)| (TargetKind::Branch { holds }, &sites[site.0 as usize].span))
    }
}

/// Every target in the rules. One that several actions share is listed for each.
pub(super) fn targets(rules: &Rules) -> Vec<Target> {
    let mut found = Targets(Vec::new());
    for row in rules.rows.iter().filter(|row| !row.owners.is_empty()) {
        found.add(TargetKind::Action, &row.name, row.name.text().to_owned());
    }
    let results = [
        ("lose", &rules.lose_when),
        ("win", &rules.win_when),
        ("end", &rules.end_when),
        ("draw", &rules.draw_when),
    ];
    for (keyword, conditions) in results {
        for condition in conditions {
            found.add(
                TargetKind::Ending,
                &condition.span,
                format!("{keyword} when {}", brief(condition.span.text())),
            );
            found.expression(condition);
        }
    }
    for routine in &rules.routines {
        let domains = routine.parameters.iter().filter_map(|parameter| parameter.domain.as_ref());
        let clauses = routine.clauses.iter().map(|clause| match clause {
            Clause::When(value)
            | Clause::Afterwards(value)
            | Clause::Cost { amount: value, .. }
            | Clause::Let { value, .. } => value,
        });
        domains.chain(clauses).for_each(|value| found.expression(value));
        found.block(&routine.effects);
    }
    let keys = rules.orders.values().filter_map(|order| order.key.as_ref());
    rules.defs.iter().chain(&rules.score).chain(keys).for_each(|value| found.expression(value));
    let hooks = rules.hooks.values().chain([&rules.on_start]).chain(&rules.on_illegal).chain(&rules.on_stuck);
    rules.effects.iter().chain(hooks).for_each(|block| found.block(block));
    found.0
}

struct Targets(Vec<Target>);

impl Targets {
    fn add(&mut self, kind: TargetKind, span: &Span, text: String) {
        self.0.push(Target { kind, reported_at: span.clone(), place: span.clone(), text });
    }

    fn add_then(&mut self, condition: &Span) {
        self.add(TargetKind::Branch { holds: true }, condition, format!("if {}", brief(condition.text())));
    }

    fn add_else(&mut self, condition: &Span, branch: &Span) {
        let (kind, text) = (TargetKind::Branch { holds: false }, format!("else {}", brief(branch.text())));
        self.0.push(Target { kind, reported_at: condition.clone(), place: branch.clone(), text });
    }

    fn block(&mut self, block: &[Statement]) {
        for Statement { kind, span } in block {
            match kind {
                StatementKind::If { branches, otherwise } => {
                    branches.iter().for_each(|(condition, _)| self.add_then(&condition.span));
                    if let Some(((condition, _), first)) = branches.last().zip(otherwise.first()) {
                        self.add_else(&condition.span, &first.span);
                    }
                }
                StatementKind::Lose(_) | StatementKind::Win(_) | StatementKind::Draw => {
                    self.add(TargetKind::Ending, span, brief(span.text()));
                }
                _ => {}
            }
            let (values, blocks) = kind.parts();
            values.into_iter().for_each(|value| self.expression(value));
            blocks.into_iter().for_each(|block| self.block(block));
        }
    }

    fn expression(&mut self, expr: &Expr) {
        if let (ExprKind::Builtin(Builtin::If), [condition, _, otherwise]) = (&expr.kind, &expr.operands[..])
        {
            self.add_then(&condition.span);
            if !is_conditional(otherwise) {
                self.add_else(&condition.span, &otherwise.span);
            }
        }
        expr.operands.iter().for_each(|operand| self.expression(operand));
    }
}

/// Whether an expression is an `if`, perhaps made a set of one by the checker. An `else if` is no branch itself.
fn is_conditional(expr: &Expr) -> bool {
    match (&expr.kind, &expr.operands[..]) {
        (ExprKind::Builtin(Builtin::If), _) => true,
        (_, [inner]) => inner.span == expr.span && is_conditional(inner),
        _ => false,
    }
}
