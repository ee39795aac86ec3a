//! The flags that several commands share.

use std::num::{IntErrorKind, NonZeroU16, NonZeroU32, ParseIntError};
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::base::diagnostic::{Code, Diagnostic, Error};
use crate::bots::BotLimits;
use crate::bots::program::can_measure_memory;
use crate::bots::protocol::Protocol;
use crate::engine::catalog::Options;

const DEFAULT_TIME_MS: NonZeroU32 = NonZeroU32::new(BotLimits::DEFAULT_TIME_MS).unwrap();

/// What changes a game.
#[derive(clap::Args, Clone, Default)]
pub(super) struct GameFlags {
    /// Change a param (`block=20`) or a row's argument (`WindScar.damage=40`)
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub settings: Vec<String>,
    /// Play on this map instead of the game's own board. FILE:N is level N of a file with several
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
}

/// What changes a match.
#[derive(clap::Args)]
pub(super) struct MatchFlags {
    #[command(flatten)]
    pub game: GameFlags,
    /// The seed of the match's random draws
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Leave a match unfinished after this many steps [default: 100000]
    #[arg(long, value_name = "N")]
    pub max_steps: Option<u64>,
}

/// How long an outside program may think, and how much memory it may use.
#[derive(clap::Args)]
pub(super) struct BotLimitFlags {
    /// A program's limit for each move
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TIME_MS, value_parser = at_least_one::<NonZeroU32>)]
    time_ms: NonZeroU32,
    /// Its limit for the first move [default: 2000 more than --time-ms]
    #[arg(long, value_name = "N", value_parser = at_least_one::<NonZeroU32>)]
    first_time_ms: Option<NonZeroU32>,
    /// The most memory that a program's processes may use together, in MiB [default: no limit]
    #[arg(long, value_name = "N", value_parser = memory_limit)]
    memory_mb: Option<NonZeroU32>,
}

impl BotLimitFlags {
    pub fn limits(&self) -> BotLimits {
        BotLimits::new(
            self.time_ms.get(),
            self.first_time_ms.map(NonZeroU32::get),
            self.memory_mb.map(NonZeroU32::get),
        )
    }
}

fn memory_limit(text: &str) -> Result<NonZeroU32, &'static str> {
    if !can_measure_memory() {
        return Err(
            "a bot's memory cannot be measured on this system; that needs Linux, with `/proc/PID/task/TID/children`",
        );
    }
    at_least_one(text)
}

impl GameFlags {
    pub fn options(&self) -> Result<Options, Error> {
        let options = self.settings.iter().fold(Options::new(), Options::set);
        match &self.map {
            Some(path) => options.read_map(path),
            None => Ok(options),
        }
    }
}

impl MatchFlags {
    pub fn options(&self) -> Result<Options, Error> {
        let options = self.seed.into_iter().fold(self.game.options()?, Options::seed);
        Ok(self.max_steps.into_iter().fold(options, Options::max_steps))
    }
}

/// Runs `work` with as many threads as `--jobs` says, or else one for each core.
pub(super) fn with_threads<T: Send>(
    jobs: Option<NonZeroU16>,
    work: impl FnOnce() -> T + Send,
) -> Result<T, Error> {
    let threads = jobs.map_or(0, |jobs| jobs.get().into());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| {
        Diagnostic::new(Code::BadValue, format!("cannot start the threads: {cause}"))
            .with_help("lower `--jobs`")
    })?;
    Ok(pool.install(work))
}

/// Reads a `NonZero` number. The standard library's own words for a zero are about Rust's types.
pub(super) fn at_least_one<N: FromStr<Err = ParseIntError>>(text: &str) -> Result<N, &'static str> {
    text.parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => "that is too large",
        _ => "give a whole number, 1 or more",
    })
}

pub(super) fn protocols() -> impl TypedValueParser<Value = Protocol> {
    PossibleValuesParser::new(Protocol::ALL.map(Protocol::name))
        .try_map(|name| Protocol::named(&name).ok_or("not a protocol"))
}
