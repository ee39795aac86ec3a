use super::Word;

/// A pure operation on two words. No operation can fail, and a unary one ignores its right operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    /// Whether `Add` wraps around. The next two do the same for `Sub` and `Mul`.
    AddOverflows,
    SubOverflows,
    MulOverflows,
    /// Rounds down. Division by zero gives zero.
    Div,
    /// The remainder of `Div`, with the sign of the divisor.
    Mod,
    Min,
    Max,
    And,
    Or,
    Xor,
    AndNot,
    /// Shifts use the low six bits of the count, and fill with zeros.
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    AtMost,
    /// `Less` on unsigned words: one test for `0 <= left < right`.
    Below,
    CountOnes,
    /// The position of the lowest set bit, or 64.
    LowestBit,
    /// Sets every bit below the highest set bit.
    FillDown,
    /// The position of the set bit that has `right` others below it. Unspecified if there is none.
    NthBit,
    /// Turns a counter into a random word.
    Mix,
    /// Scales a random word to `0..right`: the high half of the unsigned product.
    Scale,
}

/// Calls a macro with the name of every `Op`.
macro_rules! with_every_op {
    ($callback:ident) => {
        $callback! {
            Add Sub Mul AddOverflows SubOverflows MulOverflows Div Mod Min Max And Or Xor AndNot ShiftLeft
            ShiftRight Equal NotEqual Less AtMost Below CountOnes LowestBit NthBit Mix Scale FillDown
        }
    };
}
pub(crate) use with_every_op;

impl Op {
    /// What a generator's counter goes up by before each `Mix`. Together they are SplitMix64.
    pub const MIX_STEP: i64 = 0x9e37_79b9_7f4a_7c15_u64 as i64;
    /// The rounds of `Mix`, as (shift, factor). Each computes `(word ^ word >> shift) * factor`.
    pub const MIX_ROUNDS: [(u32, u64); 3] =
        [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];

    /// The meaning of every operation. Constant folding and the interpreter both call this.
    #[inline(always)]
    pub fn eval(self, left: i64, right: i64) -> i64 {
        match self {
            Op::Add => left.wrapping_add(right),
            Op::Sub => left.wrapping_sub(right),
            Op::Mul => left.wrapping_mul(right),
            Op::AddOverflows => left.checked_add(right).is_none().into(),
            Op::SubOverflows => left.checked_sub(right).is_none().into(),
            Op::MulOverflows => left.checked_mul(right).is_none().into(),
            Op::Div => divide(left, right).0,
            Op::Mod => divide(left, right).1,
            Op::Min => left.min(right),
            Op::Max => left.max(right),
            Op::And => left & right,
            Op::Or => left | right,
            Op::Xor => left ^ right,
            Op::AndNot => left & !right,
            Op::ShiftLeft => left.wrapping_shl(right as u32),
            Op::ShiftRight => (left as u64).wrapping_shr(right as u32) as i64,
            Op::Equal => (left == right).into(),
            Op::NotEqual => (left != right).into(),
            Op::Less => (left < right).into(),
            Op::AtMost => (left <= right).into(),
            Op::Below => ((left as u64) < right as u64).into(),
            Op::CountOnes => left.count_ones().into(),
            Op::LowestBit => left.trailing_zeros().into(),
            Op::FillDown => u64::MAX.unbounded_shr(left.leading_zeros()) as i64,
            Op::NthBit => nth_bit(left as u64, right & 63).into(),
            Op::Mix => mix(left as u64) as i64,
            Op::Scale => ((u128::from(left as u64) * u128::from(right as u64)) >> 64) as i64,
        }
    }

    /// Puts the operands of a commutative operation in canonical order, with any constant on the right.
    pub fn ordered(self, left: Word, right: Word) -> (Word, Word) {
        if self.is_commutative() && right < left { (right, left) } else { (left, right) }
    }

    fn is_commutative(self) -> bool {
        matches!(
            self,
            Op::Add
                | Op::Mul
                | Op::AddOverflows
                | Op::MulOverflows
                | Op::Min
                | Op::Max
                | Op::And
                | Op::Or
                | Op::Xor
                | Op::Equal
                | Op::NotEqual
        )
    }
}

fn divide(dividend: i64, divisor: i64) -> (i64, i64) {
    if divisor == 0 {
        return (0, 0);
    }
    let (quotient, remainder) = (dividend.wrapping_div(divisor), dividend.wrapping_rem(divisor));
    if remainder != 0 && (remainder < 0) != (divisor < 0) {
        return (quotient - 1, remainder + divisor);
    }
    (quotient, remainder)
}

/// For each byte, the positions of its set bits.
pub(crate) static NTH_BIT_OF_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    table
};

#[inline]
fn nth_bit(word: u64, mut rank: i64) -> u32 {
    if word < 256 {
        return NTH_BIT_OF_BYTE[word as usize][rank as usize % 8].into();
    }
    // The lowest bits are often all set, and then need no counting.
    let run = word.trailing_ones();
    if rank < run.into() {
        return rank as u32;
    }
    let mut rest = word >> run << run;
    rank -= i64::from(run);
    while rank > 0 {
        rest &= rest.wrapping_sub(1);
        rank -= 1;
    }
    rest.trailing_zeros()
}

#[inline]
fn mix(mut word: u64) -> u64 {
    for (shift, factor) in Op::MIX_ROUNDS {
        word = (word ^ (word >> shift)).wrapping_mul(factor);
    }
    word
}
