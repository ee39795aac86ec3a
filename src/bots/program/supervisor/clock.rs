//! A bot's clock, which counts only the time that is the bot's own.

use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};

/// The longest that a supervisor sleeps while it times or measures a bot.
pub(super) const TICK: Duration = Duration::from_millis(10);
/// A supervisor that has done nothing for this long since its last tick could not run: the job was stopped,
/// or the machine was suspended. A bot that stops itself causes no such gap, as its supervisor runs on.
const PAUSE: Duration = Duration::from_millis(100);
/// How long each MiB of a prompt may take to pass through the pipe before the bot is charged. The pipe moves only
/// as fast as the bot reads, so without a bound a bot could stop its clock by not reading.
const SENDING_TIME_PER_MIB: Duration = Duration::from_millis(20);

pub(super) struct Clock {
    left: Duration,
    sending_time_left: Duration,
    last_tick: Instant,
    /// The supervisor's own processor time at the last tick.
    last_busy: Duration,
}

impl Clock {
    pub fn new(limit: Duration) -> Clock {
        Clock::for_prompt(limit, 0)
    }

    pub fn for_prompt(limit: Duration, prompt_bytes: usize) -> Clock {
        let sending_time_left = SENDING_TIME_PER_MIB.mul_f64(prompt_bytes as f64 / f64::from(1 << 20));
        Clock { left: limit, sending_time_left, last_tick: Instant::now(), last_busy: busy_time() }
    }

    pub fn left(&self) -> Duration {
        self.left
    }

    /// Charges the time since the last tick. `was_sending` tells whether the prompt was still on its way.
    pub fn tick(&mut self, was_sending: bool) {
        let (now, busy) = (Instant::now(), busy_time());
        self.charge(now - self.last_tick, busy.saturating_sub(self.last_busy), was_sending);
        (self.last_tick, self.last_busy) = (now, busy);
    }

    fn charge(&mut self, elapsed: Duration, busy: Duration, was_sending: bool) {
        // A pause costs one tick, so that the clock runs out in the end however late the supervisor wakes.
        let elapsed = if elapsed >= busy + PAUSE { busy + TICK } else { elapsed };
        let free = if was_sending { elapsed.min(self.sending_time_left) } else { Duration::ZERO };
        self.sending_time_left -= free;
        self.left = self.left.saturating_sub(elapsed - free);
    }
}

fn busy_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::{Clock, Duration};

    /// The milliseconds left of one second, after a prompt of 10 MiB and these ticks.
    fn left_after(ticks: &[(u64, bool)]) -> u128 {
        let mut clock = Clock::for_prompt(Duration::from_secs(1), 10 << 20);
        for &(milliseconds, was_sending) in ticks {
            clock.charge(Duration::from_millis(milliseconds), Duration::ZERO, was_sending);
        }
        clock.left().as_millis()
    }

    #[test]
    fn sending_is_free_up_to_its_bound_and_leaves_no_credit() {
        assert_eq!(left_after(&[(50, true); 4]), 1000);
        assert_eq!(left_after(&[(50, true); 6]), 900);
        assert_eq!(left_after(&[(1, true), (50, false)]), 950);
    }

    #[test]
    fn a_pause_costs_one_tick() {
        assert_eq!(left_after(&[(30, false), (4000, false), (30, false)]), 930);
        assert_eq!(left_after(&[(4000, false); 101]), 0);
    }

    #[test]
    fn a_slow_measurement_of_memory_is_no_pause() {
        let mut clock = Clock::new(Duration::from_secs(1));
        clock.charge(Duration::from_millis(400), Duration::from_millis(390), false);
        assert_eq!(clock.left().as_millis(), 600);
    }
}
