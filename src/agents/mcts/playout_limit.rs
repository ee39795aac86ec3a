//! How far a playout goes.
//!
//! Where some random matches end soon and others drag on, the long ones cost the most and say the least.

/// No search looks further ahead than this, since a match may never end.
pub(super) const HORIZON: u64 = 1000;
const MIN_STEPS: u64 = 40;

/// Lets a playout last twice as long as the quickest tenth of the recent ones did.
pub(super) struct PlayoutLimit {
    steps: f64,
}

impl PlayoutLimit {
    pub fn new() -> PlayoutLimit {
        PlayoutLimit { steps: HORIZON as f64 }
    }

    pub fn steps(&self) -> u64 {
        self.steps as u64
    }

    /// Hears how long a playout lasted. The two factors balance when one in ten is quick.
    pub fn adapt(&mut self, steps: u64) {
        let is_quick = 2 * steps <= self.steps();
        let factor = if is_quick { 0.914 } else { 1.01 };
        self.steps = (self.steps * factor).clamp(MIN_STEPS as f64, HORIZON as f64);
    }
}
