//! The statements of actions and hooks.

use super::Lowerer;
use super::lowered::Lowered;
use crate::base::diagnostic::Span;
use crate::compiler::{Mark, TraceEvent};
use crate::lang::check::typed::{Expr, Hook, Local, Statement, StatementKind};
use crate::vm::ir::{Array, Op, Word};

impl<'a> Lowerer<'a> {
    pub(super) fn block(&mut self, block: &'a [Statement]) {
        for statement in block {
            self.statement(statement);
        }
    }

    pub(super) fn hook(&mut self, hook: Hook) {
        self.me = None;
        if let Some(block) = self.rules.hooks.get(&hook) {
            self.block(block);
        }
    }

    pub(super) fn statement(&mut self, statement: &'a Statement) {
        self.here = &statement.span;
        if !self.is_within_limits() {
            return;
        }
        let outer = self.enter_line(&statement.span);
        self.statement_within_limits(statement);
        self.leave_line(outer);
    }

    fn statement_within_limits(&mut self, statement: &'a Statement) {
        match &statement.kind {
            StatementKind::Let { local, value } => {
                let value = self.frozen(value);
                self.locals.insert(*local, value);
            }
            StatementKind::Assign { variable, indices, value } => {
                let index = self.index_into(*variable, indices);
                self.current = Some(self.read(*variable, index));
                let new = self.expr(value);
                self.write(*variable, index, new, &statement.span, false);
                if self.runs_together && self.left_behind.is_empty() {
                    self.record_writer(*variable, index, value, &statement.span);
                }
            }
            StatementKind::If { branches, otherwise } => self.branches(branches, otherwise),
            StatementKind::For { local, domain, body } => {
                let elements = self.frozen(domain);
                self.report_area(domain, &elements);
                self.for_each(&elements, None, &mut |this, element| {
                    this.locals.insert(*local, element);
                    this.block(body);
                    this.here = &statement.span;
                });
            }
            // What `afterwards` tries out decides no result.
            StatementKind::Lose(_)
            | StatementKind::Win(_)
            | StatementKind::Draw
            | StatementKind::Cancel(_)
                if !self.left_behind.is_empty() => {}
            StatementKind::Again if let Some(tried) = self.left_behind.last() => self.ir.set(tried.again, 1),
            StatementKind::Draw => {
                self.ir.set(self.layout.drawing, 1);
                self.note(TraceEvent::Marked(Mark::Draw), self.here, [Word::ZERO; 2]);
            }
            StatementKind::Lose(player) => self.mark(Mark::Lose, self.layout.losing, player),
            StatementKind::Win(player) => self.mark(Mark::Win, self.layout.winning, player),
            StatementKind::Cancel(player) => self.mark(Mark::Cancel, self.layout.cancelled, player),
            StatementKind::Call { effect, arguments } => self.call(*effect, arguments, &statement.span),
            StatementKind::Again => {
                self.ir.set(self.layout.again, 1);
                self.note(
                    TraceEvent::Marked(Mark::Again),
                    self.here,
                    [self.me.unwrap_or(Word::ZERO), Word::ZERO],
                );
            }
        }
    }

    /// Writes a named effect out in the place of its call.
    fn call(&mut self, effect: usize, arguments: &'a [Expr], call: &'a Span) {
        let bound = arguments
            .iter()
            .enumerate()
            .map(|(index, argument)| (Local(index), self.frozen(argument)))
            .collect();
        let callers_locals = std::mem::replace(&mut self.locals, bound);
        self.calls.push(call);
        self.block(&self.rules.effects[effect]);
        self.calls.pop();
        self.locals = callers_locals;
    }

    /// A value that later assignments leave as it is.
    fn frozen(&mut self, expr: &'a Expr) -> Lowered {
        match self.expr(expr) {
            Lowered::Set(set) => self.snapshot(&set).into(),
            other => other,
        }
    }

    fn branches(&mut self, branches: &'a [(Expr, Vec<Statement>)], otherwise: &'a [Statement]) {
        let Some(((condition, then), later)) = branches.split_first() else { return self.block(otherwise) };
        // A branch that `afterwards` only tries out has not been reached.
        let holds = if self.left_behind.is_empty() { self.decision(condition) } else { self.word(condition) };
        self.either(holds, |this| this.block(then), |this| this.branches(later, otherwise));
    }

    fn mark(&mut self, mark: Mark, marks: Array, player: &'a Expr) {
        let seat = self.word(player);
        let bit = self.ir.op(Op::ShiftLeft, 1, seat);
        self.ir.update(marks, Op::Or, bit);
        self.has_marking_effect |= mark != Mark::Cancel;
        self.note(TraceEvent::Marked(mark), self.here, [seat, Word::ZERO]);
    }
}
