//! Each operation as Cranelift instructions. They must agree with `Op::eval`, and never trap.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use cranelift_frontend::FunctionBuilder;

use crate::vm::ir::{Interval, NTH_BIT_OF_BYTE, Op};

#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub value: Value,
    /// What the program says of the value. It may choose a quicker instruction, but it may be wrong.
    pub declared: Interval,
    /// Bounds that hold whatever the program declares, and whatever is in memory.
    pub proved: Interval,
}

/// Bounds that hold for the result of [`operation`], even if an operand is outside its declared interval.
pub(super) fn proved_bounds(op: Op, left: Operand, right: Operand) -> Interval {
    match (op, unsigned_divisor(left, right)) {
        // An unsigned division differs from `Op::eval` if the declared intervals are wrong.
        (Op::Div, Some(divisor)) if left.proved.low >= 0 => {
            Interval::of(op, left.proved, Interval::exactly(divisor))
        }
        (Op::Div, Some(_)) => Interval::ANY,
        (Op::Mod, Some(divisor)) => Interval::new(0, divisor - 1),
        _ => Interval::of(op, left.proved, right.proved),
    }
}

/// The divisor, if the declared intervals allow an unsigned division by a constant.
fn unsigned_divisor(dividend: Operand, divisor: Operand) -> Option<i64> {
    divisor.declared.single().filter(|&known| known > 0 && dividend.declared.low >= 0)
}

pub(super) fn operation(code: &mut FunctionBuilder, op: Op, left: Operand, right: Operand) -> Value {
    let (x, y) = (left.value, right.value);
    let truth = match op {
        Op::Add => return code.ins().iadd(x, y),
        Op::Sub => return code.ins().isub(x, y),
        Op::Mul => return code.ins().imul(x, y),
        Op::Div => return divide(code, left, right).0,
        Op::Mod => return divide(code, left, right).1,
        Op::Min => return code.ins().smin(x, y),
        Op::Max => return code.ins().smax(x, y),
        Op::And => return code.ins().band(x, y),
        Op::Or => return code.ins().bor(x, y),
        Op::Xor => return code.ins().bxor(x, y),
        Op::AndNot => {
            let others = code.ins().bnot(y);
            return code.ins().band(x, others);
        }
        Op::ShiftLeft => return code.ins().ishl(x, y),
        Op::ShiftRight => return code.ins().ushr(x, y),
        Op::CountOnes => return code.ins().popcnt(x),
        Op::LowestBit => return code.ins().ctz(x),
        Op::FillDown => {
            let (all_ones, above) = (constant(code, -1), code.ins().clz(x));
            let filled = code.ins().ushr(all_ones, above);
            return code.ins().select(x, filled, x);
        }
        Op::NthBit => return nth_bit(code, left, y),
        Op::Mix => return mix(code, x),
        Op::Scale => return code.ins().umulhi(x, y),
        Op::AddOverflows => code.ins().sadd_overflow(x, y).1,
        Op::SubOverflows => code.ins().ssub_overflow(x, y).1,
        Op::MulOverflows => code.ins().smul_overflow(x, y).1,
        Op::Equal => code.ins().icmp(IntCC::Equal, x, y),
        Op::NotEqual => code.ins().icmp(IntCC::NotEqual, x, y),
        Op::Less => code.ins().icmp(IntCC::SignedLessThan, x, y),
        Op::AtMost => code.ins().icmp(IntCC::SignedLessThanOrEqual, x, y),
        Op::Below => code.ins().icmp(IntCC::UnsignedLessThan, x, y),
    };
    code.ins().uextend(I64, truth)
}

fn constant(code: &mut FunctionBuilder, value: i64) -> Value {
    code.ins().iconst(I64, value)
}

/// The quotient, rounded down, and the remainder.
fn divide(code: &mut FunctionBuilder, dividend: Operand, divisor: Operand) -> (Value, Value) {
    let (x, y) = (dividend.value, divisor.value);
    if let Some(known) = unsigned_divisor(dividend, divisor) {
        let known = constant(code, known);
        return (code.ins().udiv(x, known), code.ins().urem(x, known));
    }
    let [zero, one, minus_one] = [0, 1, -1].map(|value| constant(code, value));
    // The processor traps on a divisor of 0, and may on -1. Both are replaced by 1, and their results are selected afterwards.
    let (by_zero, by_minus_one) =
        (code.ins().icmp(IntCC::Equal, y, zero), code.ins().icmp(IntCC::Equal, y, minus_one));
    let is_special = code.ins().bor(by_zero, by_minus_one);
    let safe = code.ins().select(is_special, one, y);
    let (truncated, left_over) = (code.ins().sdiv(x, safe), code.ins().srem(x, safe));

    let signs = code.ins().bxor(left_over, safe);
    let (differ, is_inexact) = (
        code.ins().icmp(IntCC::SignedLessThan, signs, zero),
        code.ins().icmp(IntCC::NotEqual, left_over, zero),
    );
    let rounded_up = code.ins().band(differ, is_inexact);
    let (lower, wrapped) = (code.ins().isub(truncated, one), code.ins().iadd(left_over, safe));
    let floored = code.ins().select(rounded_up, lower, truncated);
    let special = code.ins().imul(x, y);
    (code.ins().select(is_special, special, floored), code.ins().select(rounded_up, wrapped, left_over))
}

fn mix(code: &mut FunctionBuilder, word: Value) -> Value {
    Op::MIX_ROUNDS.into_iter().fold(word, |word, (shift, factor)| {
        let (shift, factor) = (constant(code, shift.into()), constant(code, factor as i64));
        let high = code.ins().ushr(word, shift);
        let folded = code.ins().bxor(word, high);
        code.ins().imul(folded, factor)
    })
}

/// Halves the word until a byte is left, and looks that up. Cranelift has no `pdep`.
///
/// The result is from 0 to 63 for any operands, and the masks keep the look-up inside its table.
fn nth_bit(code: &mut FunctionBuilder, bits: Operand, mut rank: Value) -> Value {
    let width = if bits.declared.low < 0 { 64 } else { 64 - i64::from(bits.declared.high.leading_zeros()) };
    let (mut word, mut position) = (bits.value, constant(code, 0));
    for half in [32, 16, 8].into_iter().filter(|&half| half < width) {
        let (mask, half) = (constant(code, (1 << half) - 1), constant(code, half));
        let (low, high) = (code.ins().band(word, mask), code.ins().ushr(word, half));
        let count = code.ins().popcnt(low);
        let is_low = code.ins().icmp(IntCC::UnsignedLessThan, rank, count);
        let (rank_in_high, position_of_high) =
            (code.ins().isub(rank, count), code.ins().iadd(position, half));
        word = code.ins().select(is_low, word, high);
        rank = code.ins().select(is_low, rank, rank_in_high);
        position = code.ins().select(is_low, position, position_of_high);
    }
    let [byte_mask, rank_mask, three] = [255, 7, 3].map(|value| constant(code, value));
    let (byte, rank) = (code.ins().band(word, byte_mask), code.ins().band(rank, rank_mask));
    let (table, row) =
        (constant(code, NTH_BIT_OF_BYTE.as_ptr().expose_provenance() as i64), code.ins().ishl(byte, three));
    let row = code.ins().iadd(table, row);
    let entry = code.ins().iadd(row, rank);
    let within_byte = code.ins().uload8(I64, MemFlagsData::trusted(), entry, 0);
    code.ins().iadd(position, within_byte)
}
