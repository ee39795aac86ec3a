use std::path::PathBuf;
use std::time::Duration;

use crate::engine::catalog::ConfiguredGame;

/// The match, the limits and the log file of an outside program in one seat.
pub(crate) struct SeatConfig<'a> {
    pub configured: &'a ConfiguredGame,
    pub seat: usize,
    pub limits: TimeLimits,
    /// The file for the program's standard error. It is made only if the program writes any.
    pub log: Option<PathBuf>,
}

/// How long an outside program may think, and how much memory it may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TimeLimits {
    pub each_move: Duration,
    pub first_move: Duration,
    /// In MiB, for all of the program's processes together.
    pub memory_mb: Option<u32>,
}
