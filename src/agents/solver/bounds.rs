//! What is known for sure of a value.

/// A position whose bounds are this close is not searched again.
const SETTLED: f64 = 1e-11;

/// The first side's expectation lies from `low` to `high`. A win is 1, a draw 0 and a loss -1.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bounds {
    pub low: f64,
    pub high: f64,
}

impl Bounds {
    pub const UNKNOWN: Bounds = Bounds { low: -1.0, high: 1.0 };

    pub fn exactly(value: f64) -> Bounds {
        Bounds { low: value, high: value }
    }

    pub fn width(self) -> f64 {
        self.high - self.low
    }

    pub fn is_settled(self) -> bool {
        self.width() <= SETTLED
    }

    /// What both bounds of one value say together.
    pub fn narrowed_by(self, other: Bounds) -> Bounds {
        Bounds { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn plus(self, probability: f64, outcome: Bounds) -> Bounds {
        Bounds { low: self.low + probability * outcome.low, high: self.high + probability * outcome.high }
    }

    /// The bounds of what a side gains. Doing it twice gives the first side's again.
    pub fn for_side(self, side: usize) -> Bounds {
        if side == 0 { self } else { Bounds { low: -self.high, high: -self.low } }
    }
}
