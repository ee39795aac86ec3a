//! The start values of stats, vars and layers.

use super::Lowerer;
use super::lowered::Lowered;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::value::{Type, Value};
use crate::compiler::Dimension;
use crate::lang::check::typed::{Builtin, Expr, ExprKind, Local};
use crate::vm::ir::Word;

impl<'a> Lowerer<'a> {
    /// Writes every start value. Those that are constant are known while the later ones are worked out.
    pub(super) fn start_values(&mut self) {
        for &(variable, seat) in &self.rules.start_order {
            let declared = &self.rules.variables[variable];
            self.here = &declared.starts[seat].span;
            self.me = declared.is_per_seat().then_some(seat.into());
            let keys = self.keys[variable].clone();
            if let ExprKind::Pictured(kind) = declared.starts[seat].kind {
                self.fill_as_pictured(variable, kind);
            } else if keys.is_empty() {
                self.start_value(variable, seat, seat);
            }
            for (position, key) in keys.iter().enumerate() {
                self.locals.insert(Local(0), key.clone());
                self.start_value(variable, seat, seat * keys.len() + position);
            }
        }
        self.me = None;
        self.forget_what_changes();
    }

    /// Writes the value at `index`. A layer has one start value, which fills all its cells.
    fn start_value(&mut self, variable: usize, seat: usize, index: usize) {
        let declared = &self.rules.variables[variable];
        let start = &declared.starts[seat];
        let constant = self.try_constant(start).unwrap_or_else(|error| {
            let whose = self.me.map_or(String::new(), |_| format!("{}.", self.layout.seat_names[seat]));
            let key = self.dimensions[variable].last().and_then(|last| {
                if let Dimension::Keys(keys) = last { Some(&keys[index % keys.len()]) } else { None }
            });
            let key = key.map_or(String::new(), |key| format!("[{}]", key.text_on(self.layout.geometry)));
            self.give_up(
                error.during(&format!("in the start value of `{whose}{}{key}`", declared.name.text())),
            );
            None
        });
        self.check_on_board(start, constant.as_ref());
        let value = constant.clone().unwrap_or_else(|| self.expr(start));
        let value = self.clamped(variable, index.into(), value);
        self.known[variable][index] = constant.map(|_| value.clone());
        let slot = self.layout.variables[variable];
        let last = if declared.is_layer() { self.geometry().cells() - 1 } else { index };
        self.loop_range([index, last].map(Word::from), None, &mut |this, index| {
            this.store(slot, index, &value)
        });
    }

    /// A variable that no rule assigns is a constant for the whole match.
    fn forget_what_changes(&mut self) {
        for (index, variable) in self.rules.variables.iter().enumerate() {
            if variable.is_paid && !variable.is_assigned {
                let starts = self.known[index]
                    .iter()
                    .map(|start| start.as_ref().and_then(|start| start.word().constant()));
                self.ceilings.extend(starts.collect::<Option<Vec<i64>>>().map(|starts| (index, starts)));
            }
            if variable.is_assigned || variable.is_paid {
                self.known[index].fill(None);
            }
        }
    }

    fn check_on_board(&mut self, start: &Expr, constant: Option<&Lowered>) {
        let geometry = self.geometry();
        let is_nowhere =
            start.ty == Type::Cell && constant.is_some_and(|cell| cell.word() == geometry.nowhere().into());
        let culprit =
            self.cell_off_board(start).or((is_nowhere && !self.says_nowhere(start)).then_some(&start.span));
        if let Some(span) = culprit {
            let (rows, cols) = (geometry.rows, geometry.cols);
            self.report.add(
                Diagnostic::new(Code::StartOffBoard, "this start cell is off the board")
                    .label(span, format!("the board is {rows} by {cols}"))
                    .with_help(format!(
                        "cells go from (0, 0) to ({}, {}), row first; to start off the board, write `nowhere`",
                        rows - 1,
                        cols - 1
                    )),
            );
        }
    }

    /// A cell that is written with two numbers, and is not on the board.
    fn cell_off_board<'e>(&self, expr: &'e Expr) -> Option<&'e Span> {
        let is_beyond = |part: &Expr, size: usize| matches!(part.kind, ExprKind::Literal(Value::Int(at)) if at >= size as i64);
        match (&expr.kind, &expr.operands[..]) {
            (ExprKind::Builtin(Builtin::Cell), [row, col]) => (is_beyond(row, self.geometry().rows)
                || is_beyond(col, self.geometry().cols))
            .then_some(&expr.span),
            (ExprKind::Builtin(Builtin::List | Builtin::Union), parts) => {
                parts.iter().find_map(|part| self.cell_off_board(part))
            }
            _ => None,
        }
    }

    /// Whether the author may mean `nowhere` by this expression. Any name may stand for it.
    fn says_nowhere(&self, expr: &Expr) -> bool {
        match expr.kind {
            ExprKind::Literal(Value::Cell(None)) => true,
            ExprKind::Param(param) => self.rules.params[param].value.span.text().contains("nowhere"),
            ExprKind::Def { def, .. } => self.rules.defs[def].span.text().contains("nowhere"),
            ExprKind::Field(_) => true,
            ExprKind::Variable(_) => expr.ty == Type::Cell && std::ptr::eq(&expr.span, self.here),
            _ => expr.operands.iter().any(|operand| self.says_nowhere(operand)),
        }
    }
}
