//! Stops a search, and any playout in it, before its time has run out, or once it has been cancelled.

#![allow(clippy::disallowed_methods, reason = "the core reads the clock here")]

use std::time::{Duration, Instant};

use crate::base::cancellation::Cancellation;
use crate::base::diagnostic::Diagnostic;
use crate::engine::{Match, Observation, Play, Rng};

/// The share of the time limit that is searched. The rest is left for answering, and for a table that has to
/// grow at the last moment.
const SHARE_TO_SEARCH: f64 = 0.9;
/// A playout reads the clock about this often, if its steps are quick enough.
const GAP_BETWEEN_CHECKS: Duration = Duration::from_micros(20);
const MAX_STEPS_BETWEEN_CHECKS: u64 = 32;
const STEPS_TO_WARM_UP: u64 = 100;

/// How long to search for each action.
#[derive(Clone, Copy)]
pub(crate) enum Budget {
    /// So many iterations of `mcts`, or nodes of another search.
    Count(u64),
    Time(Duration),
}

impl Budget {
    pub(super) fn count(self) -> u64 {
        if let Budget::Count(count) = self { count } else { u64::MAX }
    }

    pub(crate) fn is_timed(self) -> bool {
        matches!(self, Budget::Time(_))
    }

    pub(super) fn start_clock(self, cancellation: &Cancellation) -> Clock {
        let time = if let Budget::Time(time) = self { Some(time.mul_f64(SHARE_TO_SEARCH)) } else { None };
        Clock::start(time, cancellation.clone())
    }
}

/// Plays a few random steps, so that machine code is made before a clock runs. Errors are left for the match to meet.
pub(super) fn warm_up(start: &Observation) {
    start.game().expect_heavy_use();
    let (mut state, mut rng) = (start.to_match(0), Rng::default());
    _ = state.estimates();
    for seat in state.alive() {
        _ = state.list_actions(seat);
        if state.steps_left_in_round() > 1 {
            state.clone().forecast(seat, Play::Nothing);
        }
    }
    for _ in 0..STEPS_TO_WARM_UP {
        if state.is_over() || state.random_plays(&mut rng).and_then(|plays| state.advance(&plays)).is_err() {
            break;
        }
    }
    _ = start.to_match(0).play_out(&mut rng, start.steps() + STEPS_TO_WARM_UP);
}

pub(super) struct Clock {
    countdown: Option<Countdown>,
    cancellation: Cancellation,
}

struct Countdown {
    started: Instant,
    deadline: Instant,
    last_check: Instant,
    longest_gap: Duration,
    steps_between_checks: u64,
}

/// Why a search was stopped.
pub(super) enum Halt {
    OutOfTime,
    Failed(Diagnostic),
}

impl From<Diagnostic> for Halt {
    fn from(diagnostic: Diagnostic) -> Halt {
        Halt::Failed(diagnostic)
    }
}

impl Clock {
    pub fn start(time: Option<Duration>, cancellation: Cancellation) -> Clock {
        Clock { countdown: time.map(Countdown::start), cancellation }
    }

    pub fn check(&mut self) -> Result<(), Halt> {
        if self.cancellation.is_cancelled() {
            return Err(Halt::OutOfTime);
        }
        self.countdown.as_mut().map_or(Ok(()), |countdown| countdown.check().map(|_| ()))
    }

    /// How much of the time had passed when the clock was last read. It is 0 if there is no limit on time.
    pub fn share_used(&self) -> f64 {
        let share = |countdown: &Countdown| {
            (countdown.last_check - countdown.started)
                .div_duration_f64(countdown.deadline - countdown.started)
        };
        self.countdown.as_ref().map_or(0.0, share)
    }

    /// Plays on at random until the match is over, or has lasted `last_step` steps.
    pub fn play_out(&mut self, state: &mut Match, rng: &mut Rng, last_step: u64) -> Result<(), Halt> {
        let Some(countdown) = &mut self.countdown else { return Ok(state.play_out(rng, last_step)?) };
        while !state.is_over() && state.steps() < last_step {
            let steps = countdown.steps_between_checks;
            state.play_out(rng, last_step.min(state.steps() + steps))?;
            let steps = if countdown.check()? < GAP_BETWEEN_CHECKS { steps * 2 } else { steps / 2 };
            countdown.steps_between_checks = steps.clamp(1, MAX_STEPS_BETWEEN_CHECKS);
        }
        Ok(())
    }
}

impl Countdown {
    fn start(time: Duration) -> Countdown {
        let now = Instant::now();
        Countdown {
            started: now,
            deadline: now + time,
            last_check: now,
            longest_gap: Duration::ZERO,
            steps_between_checks: 1,
        }
    }

    /// Returns the time since the clock was last read. Fails if the next reading might come after the
    /// deadline.
    fn check(&mut self) -> Result<Duration, Halt> {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last_check, now);
        self.longest_gap = self.longest_gap.max(gap);
        if now + self.longest_gap < self.deadline { Ok(gap) } else { Err(Halt::OutOfTime) }
    }
}
