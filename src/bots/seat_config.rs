use std::path::PathBuf;
use std::time::Duration;

use crate::engine::catalog::ConfiguredGame;

/// The match, the limits and the log file of an outside program in one seat.
pub(crate) struct SeatConfig<'a> {
    pub configured: &'a ConfiguredGame,
    pub seat: usize,
    pub limits: BotLimits,
    /// The file for the program's standard error. It is made only if the program writes any.
    pub log: Option<PathBuf>,
}

/// How long an outside program may think, and how much memory it may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BotLimits {
    pub each_move: Duration,
    pub first_move: Duration,
    /// In MiB, for all of the program's processes together.
    pub memory_mb: Option<u32>,
}

impl BotLimits {
    pub const DEFAULT_TIME_MS: u32 = 3000;

    /// Unless it is given, the first move has two seconds more than the others, for starting up.
    pub fn new(time_ms: u32, first_time_ms: Option<u32>, memory_mb: Option<u32>) -> BotLimits {
        let each_move = Duration::from_millis(time_ms.into());
        let first_move = first_time_ms
            .map_or(each_move + Duration::from_secs(2), |first| Duration::from_millis(first.into()));
        BotLimits { each_move, first_move, memory_mb }
    }
}
