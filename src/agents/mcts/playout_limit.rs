//! Limits the length of a playout.
//!
//! Where some random matches end soon and others drag on, the long ones cost the most and are the least
//! informative.

/// No search looks more steps ahead than this, since a match may never end.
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

    /// Updates the limit with a playout's length. The factors up and down cancel when one playout in ten is
    /// quick.
    pub fn adapt(&mut self, steps: u64) {
        let is_quick = 2 * steps <= self.steps();
        let factor = if is_quick { 0.914 } else { 1.01 };
        self.steps = (self.steps * factor).clamp(MIN_STEPS as f64, HORIZON as f64);
    }
}
