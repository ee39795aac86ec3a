//! Stats, vars and layers: their places and bounds, and reading and writing them.

use super::lowered::Lowered;
use super::{Lowerer, MAX_STATE_WORDS};
use crate::base::diagnostic::wording::quoted;
use crate::base::diagnostic::{Code, Diagnostic, Span};
use crate::base::value::Type;
use crate::compiler::schema::dimension_size;
use crate::compiler::{Dimension, TraceEvent};
use crate::lang::check::typed::{self, Expr, Index, Local};
use crate::vm::ir::{Array, Interval, Op, Word};

pub(super) fn too_large(span: &Span) -> Diagnostic {
    Diagnostic::new(Code::LimitState, "this game passes the state limit of 16 MiB")
        .label(span, "the limit is passed here")
        .with_help("use a smaller board, or fewer layers and sets")
}

impl<'a> Lowerer<'a> {
    /// Reads `step` or `round` for a rule.
    pub(super) fn counter(&mut self, counter: Array) -> Word {
        self.play_needs.counters = true;
        self.ir.get(counter)
    }

    pub(super) fn place_variables(&mut self) {
        for variable in &self.rules.variables {
            let keys = variable.domain().map(|domain| self.table_keys(domain)).unwrap_or_default();
            let dimensions: Vec<Dimension> =
                variable.indices.iter().map(|index| self.dimension(index, &keys)).collect();
            if !self.is_within_limits() {
                return;
            }
            let count = self.count_along(&dimensions);
            let (values, key_bounds) = self.bounds_by_key(variable, &keys);
            let slot = self.layout.place_slot(self.layout.encoding(&variable.ty), count, values);
            if self.layout.shared_words > MAX_STATE_WORDS {
                return self.give_up(too_large(&variable.name));
            }
            self.layout.variables.push(slot);
            self.layout.key_bounds.push(key_bounds);
            self.known.push(vec![None; variable.starts.len() * keys.len().max(1)]);
            self.dimensions.push(dimensions);
            self.keys.push(keys.into());
        }
        self.layout.end_state();
        if !self.rules.orders.is_empty() {
            self.layout.place_ordering(self.rules.orders.values().any(|order| order.is_together));
        }
    }

    fn dimension(&mut self, index: &Index, keys: &[Lowered]) -> Dimension {
        match index {
            Index::Seat => Dimension::Seat,
            Index::Cell => Dimension::Cell,
            Index::Table(domain) => {
                let ty = domain.ty.element().unwrap_or(Type::Invalid);
                Dimension::Keys(keys.iter().map(|key| self.value_of(key, &ty)).collect())
            }
        }
    }

    /// The bounds that hold for all of a variable, and those for each key if they differ.
    fn bounds_by_key(
        &mut self,
        variable: &'a typed::Variable,
        keys: &[Lowered],
    ) -> (Interval, Vec<Interval>) {
        let mut by_key = Vec::new();
        for key in keys {
            self.locals.insert(Local(0), key.clone());
            by_key.push(self.bounds(variable));
        }
        let Some(widest) = by_key.iter().copied().reduce(Interval::hull) else {
            return (self.bounds(variable), by_key);
        };
        if by_key.iter().all(|&bounds| widest.is_within(bounds)) {
            by_key.clear();
        }
        (widest, by_key)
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

    /// Which of a variable's values is meant by an expression for each of its indices.
    pub(super) fn index_into(&mut self, variable: usize, indices: &'a [Expr]) -> Word {
        let mut flat = Word::ZERO;
        for (index, expr) in self.rules.variables[variable].indices.iter().zip(indices) {
            let (position, size) = match index {
                Index::Seat => (self.word(expr), self.layout.seats()),
                Index::Cell => {
                    let (cell, cells) = (self.word(expr), self.geometry().cells());
                    self.require_somewhere(cell, &expr.span);
                    // A store must stay inside its array even where it is never reached.
                    (self.ir.op(Op::Min, cell, cells - 1), cells)
                }
                Index::Table(domain) => {
                    (self.key_position(variable, domain, expr), self.keys[variable].len())
                }
            };
            let skipped = self.ir.op(Op::Mul, flat, size);
            flat = self.ir.op(Op::Add, skipped, position);
        }
        flat
    }

    pub(super) fn read(&mut self, variable: usize, index: Word) -> Lowered {
        let known = match (&self.known[variable][..], index.constant()) {
            ([for_all], _) => for_all.clone(),
            (by_index, Some(index)) => by_index.get(index as usize).cloned().flatten(),
            (_, None) => None,
        };
        known.unwrap_or_else(|| self.load(self.layout.variables[variable], index))
    }

    pub(super) fn write(&mut self, variable: usize, index: Word, value: Lowered, span: &Span, is_cost: bool) {
        let value = self.clamped(variable, index, value);
        if !self.left_behind.is_empty() {
            // What `afterwards` tries out has not happened, so it is not reported.
            return self.store(self.layout.variables[variable], index, &value);
        }
        self.note(TraceEvent::Changing { variable }, span, [index, Word::ZERO]);
        self.store(self.layout.variables[variable], index, &value);
        self.note(TraceEvent::Changed { variable, is_cost }, span, [index, Word::ZERO]);
    }

    pub(super) fn clamped(&mut self, variable: usize, index: Word, value: Lowered) -> Lowered {
        if self.rules.variables[variable].ty != Type::Int {
            return value;
        }
        let array = self.layout.variables[variable].array;
        let mut number = value.word();
        if let Some(index) = index.constant() {
            return self.ir.clamp(number, self.layout.bounds(variable, index as usize)).into();
        } else if !self.layout.key_bounds[variable].is_empty() {
            let bounds = (0..array.len as usize).map(|index| self.layout.bounds(variable, index));
            let (lows, highs): (Vec<i64>, Vec<i64>) =
                bounds.map(|bounds| (bounds.low, bounds.high)).collect();
            for (op, limits) in [(Op::Max, lows), (Op::Min, highs)] {
                let table = self.ir.table(&limits);
                let limit = self.ir.load(table, index);
                number = self.ir.op(op, number, limit);
            }
        }
        self.ir.clamp(number, array.values).into()
    }
}
