//! Stats, vars and layers: their places, their start values, reading and writing them.

use super::lowered::Lowered;
use super::{Lowerer, MAX_STATE_WORDS};
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::value::{Type, Value};
use crate::compiler::TraceEvent;
use crate::compiler::schema::dimension_size;
use crate::lang::check::typed::{self, Builtin, Dimension, Expr, ExprKind};
use crate::vm::ir::{Interval, Op, Word};

pub(super) fn too_large(span: &Span) -> Diagnostic {
    Diagnostic::new(Code::LimitState, "this game passes the state limit of 16 MiB")
        .label(span, "the limit is passed here")
        .with_help("use a smaller board, or fewer layers and sets")
}

impl<'a> Lowerer<'a> {
    pub(super) fn place_variables(&mut self) {
        for variable in &self.rules.variables {
            let count = self.count_along(&variable.dimensions);
            let values = self.bounds(variable);
            let slot = self.layout.place_slot(self.layout.encoding(&variable.ty), count, values);
            if self.layout.shared_words > MAX_STATE_WORDS {
                return self.give_up(too_large(&variable.name));
            }
            self.layout.variables.push(slot);
            self.known.push(vec![None; variable.starts.len()]);
        }
        self.layout.end_state();
    }

    /// How many values lie along some dimensions together.
    pub(super) fn count_along(&self, dimensions: &[Dimension]) -> usize {
        dimensions
            .iter()
            .map(|dimension| dimension_size(dimension, self.layout.seats(), self.geometry()))
            .product()
    }

    fn bounds(&mut self, variable: &'a typed::Variable) -> Interval {
        let (_, natural) = self.layout.representation(&variable.ty);
        let low = variable.min.as_ref().map_or(natural.low, |min| self.constant_int(min));
        let high = variable.max.as_ref().map_or(natural.high, |max| self.constant_int(max));
        if let Some((min, max)) = variable.min.as_ref().zip(variable.max.as_ref()).filter(|_| low > high) {
            self.give_up(
                Diagnostic::new(
                    Code::BadValue,
                    format!("{} has a `min` above its `max`", quoted(variable.name.text())),
                )
                .label(&min.span, format!("at least {low}"))
                .label(&max.span, format!("at most {high}"))
                .with_help("swap them, or change one"),
            );
            return natural;
        }
        Interval::new(low, high)
    }

    /// Writes every start value. Those that are constant are known while the later ones are worked out.
    pub(super) fn start_values(&mut self) {
        for &(variable, seat) in &self.rules.start_order {
            let declared = &self.rules.variables[variable];
            let start = &declared.starts[seat];
            self.here = &start.span;
            self.me = declared.is_per_seat().then_some(seat.into());
            let constant = self.try_constant(start).unwrap_or_else(|error| {
                let whose = self.me.map_or(String::new(), |_| format!("{}.", self.layout.seat_names[seat]));
                self.give_up(
                    error.during(&format!("in the start value of `{whose}{}`", declared.name.text())),
                );
                None
            });
            self.check_on_board(start, constant.as_ref());
            let value = constant.clone().unwrap_or_else(|| self.expr(start));
            let value = self.clamped(variable, value);
            self.known[variable][seat] = constant.map(|_| value.clone());
            // One start value fills all that its player has, or the whole of a variable that is no player's.
            let slot = self.layout.variables[variable];
            let count = self.count_along(&declared.dimensions) / declared.starts.len();
            let places = [seat * count, (seat + 1) * count - 1].map(Word::from);
            self.loop_range(places, None, &mut |this, index| this.store(slot, index, &value));
        }
        self.me = None;
        self.forget_what_changes();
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
            ExprKind::Variable(_) => expr.ty == Type::Cell && std::ptr::eq(&expr.span, self.here),
            _ => expr.operands.iter().any(|operand| self.says_nowhere(operand)),
        }
    }

    /// Which of a variable's values is meant by an index for each of its dimensions.
    pub(super) fn index_into(&mut self, variable: usize, indices: &'a [Expr]) -> Word {
        let mut flat = Word::ZERO;
        for (dimension, index) in self.rules.variables[variable].dimensions.iter().zip(indices) {
            let (word, size) =
                (self.word(index), dimension_size(dimension, self.layout.seats(), self.geometry()));
            let position = match dimension {
                Dimension::Seat => word,
                Dimension::Cell => {
                    self.require_somewhere(word, &index.span);
                    // A store must stay inside its array even where it is never reached.
                    self.ir.op(Op::Min, word, size - 1)
                }
            };
            let skipped = self.ir.op(Op::Mul, flat, size);
            flat = self.ir.op(Op::Add, skipped, position);
        }
        flat
    }

    pub(super) fn read(&mut self, variable: usize, index: Word) -> Lowered {
        let declared = &self.rules.variables[variable];
        let start = if declared.is_per_seat() {
            index.constant().map(|index| index as usize / self.count_along(&declared.dimensions[1..]))
        } else {
            Some(0)
        };
        let known = start.and_then(|start| self.known[variable][start].clone());
        known.unwrap_or_else(|| self.load(self.layout.variables[variable], index))
    }

    pub(super) fn write(&mut self, variable: usize, index: Word, value: Lowered, span: &Span, is_cost: bool) {
        let value = self.clamped(variable, value);
        self.note(TraceEvent::Changing { variable }, span, [index, Word::ZERO]);
        self.store(self.layout.variables[variable], index, &value);
        self.note(TraceEvent::Changed { variable, is_cost }, span, [index, Word::ZERO]);
    }

    fn clamped(&mut self, variable: usize, value: Lowered) -> Lowered {
        let slot = self.layout.variables[variable];
        if self.rules.variables[variable].ty == Type::Int {
            self.ir.clamp(value.word(), slot.array.values).into()
        } else {
            value
        }
    }
}
