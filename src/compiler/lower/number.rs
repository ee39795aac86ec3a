//! Arithmetic on numbers and offsets, with its run-time checks, and random draws.

use super::Lowerer;
use super::lowered::{Lowered, Pair};
use crate::compiler::random;
use crate::compiler::site::Fault;
use crate::vm::ir::{Array, Op, Word};

impl Lowerer<'_> {
    /// `Add`, `Sub` or `Mul`, failing on overflow.
    pub(super) fn checked(&mut self, op: Op, left: Word, right: Word) -> Word {
        let (check, symbol) = match op {
            Op::Add => (Op::AddOverflows, "+"),
            Op::Sub => (Op::SubOverflows, "-"),
            _ => (Op::MulOverflows, "*"),
        };
        let overflows = self.ir.op(check, left, right);
        self.fail_if(overflows, Fault::Overflow(symbol), self.here, [left, right]);
        self.ir.op(op, left, right)
    }

    /// Like `checked`, on numbers or offsets. A number beside an offset scales both of its parts.
    pub(super) fn arithmetic(&mut self, op: Op, left: &Lowered, right: &Lowered) -> Lowered {
        let parts = |value: &Lowered| match value {
            Lowered::Word(word) => [*word; 2],
            offset => offset.pair(),
        };
        if let (Lowered::Word(left), Lowered::Word(right)) = (left, right) {
            return self.checked(op, *left, *right).into();
        }
        let (left, right) = (parts(left), parts(right));
        [self.checked(op, left[0], right[0]), self.checked(op, left[1], right[1])].into()
    }

    pub(super) fn negate(&mut self, value: &Lowered) -> Lowered {
        self.arithmetic(Op::Sub, &Word::ZERO.into(), value)
    }

    /// `Div` or `Mod`.
    pub(super) fn divide(&mut self, op: Op, dividend: Word, divisor: Word) -> Word {
        let by_zero = self.ir.op(Op::Equal, divisor, 0);
        self.fail_if(by_zero, Fault::DivisionByZero, self.here, [dividend, divisor]);
        if op == Op::Div {
            let by_minus_one = self.ir.op(Op::Equal, divisor, -1);
            let is_lowest = self.ir.op(Op::Equal, dividend, i64::MIN);
            let overflows = self.ir.op(Op::And, by_minus_one, is_lowest);
            self.fail_if(overflows, Fault::Overflow("/"), self.here, [dividend, divisor]);
        }
        self.ir.op(op, dividend, divisor)
    }

    pub(super) fn absolute(&mut self, number: Word) -> Word {
        let negated = self.checked(Op::Sub, Word::ZERO, number);
        let larger = self.ir.op(Op::Max, number, negated);
        self.ir.op(Op::Max, larger, 0)
    }

    pub(super) fn sign(&mut self, number: Word) -> Word {
        let raised = self.ir.op(Op::Max, number, -1);
        self.ir.op(Op::Min, raised, 1)
    }

    pub(super) fn pairs_equal(&mut self, left: Pair, right: Pair) -> Word {
        let firsts = self.ir.op(Op::Equal, left[0], right[0]);
        let seconds = self.ir.op(Op::Equal, left[1], right[1]);
        self.ir.op(Op::And, firsts, seconds)
    }

    /// A number from 0 to below `count`. It moves on the generator in the word `generator`, if `draws` holds.
    pub(super) fn draw_below(&mut self, generator: Array, count: Word, draws: Word) -> Word {
        let before = self.ir.get(generator);
        let (after, number) =
            random::draw_below(before, count, |op, left, right| self.ir.op(op, left, right));
        let state = self.ir.select(draws, after, before);
        self.ir.set(generator, state);
        number
    }
}
