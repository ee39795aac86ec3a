use super::Op;

/// The values that a word can have, both ends included.
///
/// Intervals bound the choices of an action, prove overflow checks needless,
/// and show that a condition can never hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    pub const ANY: Interval = Interval::new(i64::MIN, i64::MAX);
    pub const TRUTH: Interval = Interval::new(0, 1);

    pub const fn new(low: i64, high: i64) -> Interval {
        Interval { low, high }
    }

    pub const fn exactly(value: i64) -> Interval {
        Interval::new(value, value)
    }

    pub fn up_to(high: usize) -> Interval {
        Interval::new(0, high as i64)
    }

    /// The smallest interval that holds all of `words`, or `ANY` if there are none.
    pub fn around(words: &[i64]) -> Interval {
        words.iter().map(|&word| Interval::exactly(word)).reduce(Interval::hull).unwrap_or(Interval::ANY)
    }

    pub fn single(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_within(self, other: Interval) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    /// The smallest interval that holds both.
    pub fn hull(self, other: Interval) -> Interval {
        Interval::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// An interval that holds `op.eval(x, y)` for every `x` in `left` and `y` in `right`.
    pub fn of(op: Op, left: Interval, right: Interval) -> Interval {
        let overflows =
            |op| if exact(op, left, right).is_some() { Interval::exactly(0) } else { Interval::TRUTH };
        let apart = left.high < right.low || right.high < left.low;
        let natural = left.low >= 0 && right.low >= 0;
        match op {
            Op::Add | Op::Sub | Op::Mul => exact(op, left, right).unwrap_or(Interval::ANY),
            Op::AddOverflows => overflows(Op::Add),
            Op::SubOverflows => overflows(Op::Sub),
            Op::MulOverflows => overflows(Op::Mul),
            Op::Div if right.low > 0 => corners(op, left, right),
            Op::Div if left.low > i64::MIN => symmetric(left),
            Op::Mod if right.low >= 0 => Interval::new(0, (right.high - 1).max(0)),
            Op::Mod if right.low > i64::MIN => symmetric(right),
            Op::Min | Op::Max => corners(op, left, right),
            Op::And if natural => Interval::new(0, left.high.min(right.high)),
            Op::And | Op::AndNot if left.low >= 0 => Interval::new(0, left.high),
            Op::And if right.low >= 0 => Interval::new(0, right.high),
            Op::Or if natural => {
                Interval::new(left.low.max(right.low), Op::FillDown.eval(left.high | right.high, 0))
            }
            Op::Xor if natural => Interval::new(0, Op::FillDown.eval(left.high | right.high, 0)),
            Op::ShiftLeft if natural && right.high < left.high.leading_zeros().into() => {
                corners(op, left, right)
            }
            Op::ShiftRight if natural && right.high < 64 => corners(op, left, right),
            Op::ShiftRight if right.is_within(Interval::new(1, 63)) => {
                Interval::new(0, op.eval(-1, right.low))
            }
            Op::Equal => decided(false, apart),
            Op::NotEqual => decided(apart, false),
            Op::Less => decided(left.high < right.low, left.low >= right.high),
            Op::AtMost => decided(left.high <= right.low, left.low > right.high),
            Op::Below => decided(natural && left.high < right.low, natural && left.low >= right.high),
            Op::CountOnes if left.low >= 0 => {
                Interval::new(left.low.min(1), (64 - left.high.leading_zeros()).into())
            }
            Op::CountOnes | Op::LowestBit | Op::NthBit => Interval::new(0, 64),
            Op::Scale if right.low >= 0 => Interval::new(0, (right.high - 1).max(0)),
            _ => Interval::ANY,
        }
    }
}

/// The results of `Add`, `Sub` or `Mul`, if none of them wraps around.
fn exact(op: Op, left: Interval, right: Interval) -> Option<Interval> {
    let check = match op {
        Op::Add => Op::AddOverflows,
        Op::Sub => Op::SubOverflows,
        _ => Op::MulOverflows,
    };
    (corners(check, left, right).high == 0).then(|| corners(op, left, right))
}

/// The results of an operation whose extremes lie at the ends of its operands.
fn corners(op: Op, left: Interval, right: Interval) -> Interval {
    let at = |left, right| Interval::exactly(op.eval(left, right));
    at(left.low, right.low)
        .hull(at(left.low, right.high))
        .hull(at(left.high, right.low))
        .hull(at(left.high, right.high))
}

fn symmetric(interval: Interval) -> Interval {
    let reach = interval.low.abs().max(interval.high.abs());
    Interval::new(-reach, reach)
}

fn decided(always: bool, never: bool) -> Interval {
    Interval::new(always.into(), (!never).into())
}
