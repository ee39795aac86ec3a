//! An axis: where a value lies on it, and which round numbers to mark.

#[derive(Clone, Copy)]
pub(super) struct Scale {
    low: f64,
    high: f64,
    tick: f64,
}

impl Scale {
    /// An axis from the least value to the greatest. Its ticks are whole numbers.
    pub fn around(values: &[f64]) -> Scale {
        let low = values.iter().copied().fold(f64::INFINITY, f64::min);
        let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let digits = format!("{low}").len().max(format!("{high}").len());
        Scale { low, high, tick: round_up((high - low) / if digits > 3 { 3.0 } else { 6.0 }) }
    }

    /// An axis from 0 to the first tick that is at least `greatest`.
    pub fn up_to(greatest: f64) -> Scale {
        let tick = round_up(greatest / 5.0);
        Scale { low: 0.0, high: (greatest / tick).ceil().max(1.0) * tick, tick }
    }

    /// How far along the axis `value` lies, from 0 to 100.
    pub fn position(self, value: f64) -> f64 {
        if self.high == self.low { 50.0 } else { 100.0 * (value - self.low) / (self.high - self.low) }
    }

    pub fn ticks(self) -> impl Iterator<Item = f64> {
        let (first, last) = ((self.low / self.tick).ceil() as i64, (self.high / self.tick).floor() as i64);
        (first..=last).map(move |multiple| multiple as f64 * self.tick)
    }
}

/// Rounds up to 1, 2 or 5 times a power of ten. The result is at least 1.
fn round_up(least: f64) -> f64 {
    let power = 10f64.powf(least.max(1.0).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|&round| round >= least)
        .unwrap_or(10.0 * power)
}
