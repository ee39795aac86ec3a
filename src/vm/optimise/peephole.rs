//! Identities that look at how an operand was made.

use super::rewrite::{Expression, Rewriter};
use crate::vm::ir::{Op, Word};

impl Rewriter<'_> {
    fn made_by(&self, word: Word) -> Option<(Op, Word, Word)> {
        match self.definitions.get(&word) {
            Some(&Expression::Compute(op, left, right)) => Some((op, left, right)),
            _ => None,
        }
    }

    /// The operands of `word`, if it is `x op constant`.
    fn with_constant(&self, word: Word, op: Op) -> Option<(Word, i64)> {
        let (made_with, left, right) = self.made_by(word)?;
        Some((left, right.constant()?)).filter(|_| made_with == op)
    }

    /// A cheaper way to compute `left op right`, if there is one.
    pub(super) fn improve(&mut self, op: Op, left: Word, right: Word) -> Option<Word> {
        let Some(constant) = right.constant() else { return self.improve_registers(op, left, right) };
        let is_natural = self.ir.interval(left).low >= 0;
        let is_power_of_two = constant > 0 && constant.count_ones() == 1;
        match (op, self.with_constant(left, op)) {
            (Op::Add | Op::And | Op::Or | Op::Xor | Op::Min | Op::Max, Some((inner, first))) => {
                Some(self.op(op, inner, op.eval(first, constant)))
            }
            (Op::Sub, _) => Some(self.op(Op::Add, left, constant.wrapping_neg())),
            (Op::AndNot, _) => Some(self.op(Op::And, left, !constant)),
            (Op::Div, _) if is_natural && is_power_of_two => {
                Some(self.op(Op::ShiftRight, left, i64::from(constant.ilog2())))
            }
            (Op::Mod, _) if is_natural && is_power_of_two => Some(self.op(Op::And, left, constant - 1)),
            (Op::Xor, _) if constant == 1 => self.opposite(left),
            (Op::Equal, _) if constant == 0 && self.is_truth(left) => Some(self.op(Op::Xor, left, 1)),
            (Op::ShiftLeft, _) => self.bit_moved_to(left, constant & 63),
            _ => None,
        }
    }

    fn improve_registers(&mut self, op: Op, left: Word, right: Word) -> Option<Word> {
        if op != Op::Or {
            return None;
        }
        // `x & a | x & b` is `x & (a | b)`, which gathers single bits back into a word.
        let ((source, one), (other_source, other)) =
            (self.with_constant(left, Op::And)?, self.with_constant(right, Op::And)?);
        (source == other_source).then(|| self.op(Op::And, source, one | other))
    }

    fn opposite(&mut self, comparison: Word) -> Option<Word> {
        match self.made_by(comparison)? {
            (Op::Equal, left, right) => Some(self.op(Op::NotEqual, left, right)),
            (Op::NotEqual, left, right) => Some(self.op(Op::Equal, left, right)),
            (Op::Less, left, right) => Some(self.op(Op::AtMost, right, left)),
            (Op::AtMost, left, right) => Some(self.op(Op::Less, right, left)),
            _ => None,
        }
    }

    /// `(x >> from & 1) << to` is one shift and a mask.
    fn bit_moved_to(&mut self, bit: Word, to: i64) -> Option<Word> {
        let (shifted, 1) = self.with_constant(bit, Op::And)? else { return None };
        let (source, from) = self.with_constant(shifted, Op::ShiftRight)?;
        let from = from & 63;
        let moved =
            self.op(if to < from { Op::ShiftRight } else { Op::ShiftLeft }, source, (to - from).abs());
        Some(self.op(Op::And, moved, 1_i64 << to))
    }

    pub(super) fn improve_select(&mut self, condition: Word, then: Word, otherwise: Word) -> Option<Word> {
        if ![condition, then, otherwise].iter().all(|&word| self.is_truth(word)) {
            return None;
        }
        // An arm that ran speculatively may be neither 0 nor 1, so only forms that mask it with the condition are right.
        match (then, otherwise) {
            (_, Word::ZERO) => Some(self.op(Op::And, condition, then)),
            (Word::ZERO, _) => {
                let opposite = self.op(Op::Xor, condition, 1);
                Some(self.op(Op::And, opposite, otherwise))
            }
            _ => None,
        }
    }
}
