//! Identities that let an operation be left out.

use super::{Interval, Op, Word};

/// The word that `op` is sure to give, if it is a constant or one of the operands.
///
/// A commutative operation has its constant on the right.
pub(super) fn shortcut(op: Op, left: (Word, Interval), right: (Word, Interval)) -> Option<Word> {
    let ((left, left_values), (right, right_values)) = (left, right);
    if let (Some(left), Some(right)) = (left.constant(), right.constant()) {
        return Some(op.eval(left, right).into());
    }
    if let Some(only) = Interval::of(op, left_values, right_values).single() {
        return Some(only.into());
    }
    let is_truth = left_values.is_within(Interval::TRUTH);
    match (op, right.constant()) {
        (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::AndNot | Op::ShiftLeft | Op::ShiftRight, Some(0)) => {
            Some(left)
        }
        (Op::Mul | Op::Div, Some(1)) => Some(left),
        (Op::And, Some(mask)) if keeps_every_bit(mask, left_values) => Some(left),
        (Op::Or, Some(mask)) if keeps_every_bit(mask, left_values) => Some(right),
        (Op::NotEqual, Some(0)) | (Op::Equal, Some(1)) if is_truth => Some(left),
        (Op::Mod, _) if left_values.low >= 0 && left_values.high < right_values.low => Some(left),
        (Op::Min, _) if left_values.high <= right_values.low => Some(left),
        (Op::Min, _) if right_values.high <= left_values.low => Some(right),
        (Op::Max, _) if left_values.low >= right_values.high => Some(left),
        (Op::Max, _) if right_values.low >= left_values.high => Some(right),
        (Op::Add | Op::Or, _) if left == Word::ZERO => Some(right),
        (Op::ShiftLeft | Op::ShiftRight, _) if left == Word::ZERO => Some(Word::ZERO),
        _ if left == right => with_itself(op, left),
        _ => None,
    }
}

fn keeps_every_bit(mask: i64, values: Interval) -> bool {
    mask == -1 || (values.low >= 0 && values.high.leading_zeros() + mask.trailing_ones() >= 64)
}

fn with_itself(op: Op, word: Word) -> Option<Word> {
    match op {
        Op::And | Op::Or | Op::Min | Op::Max => Some(word),
        Op::Sub | Op::Xor | Op::AndNot | Op::NotEqual | Op::Less | Op::Below => Some(Word::ZERO),
        Op::Equal | Op::AtMost => Some(Word::ONE),
        _ => None,
    }
}
