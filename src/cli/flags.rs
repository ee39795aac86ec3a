//! The flags that several commands share.

use std::num::NonZeroU16;
use std::path::PathBuf;

use crate::catalog::Options;
use crate::diagnostic::{Code, Diagnostic, Error, Source};

/// What changes a game.
#[derive(clap::Args, Clone, Default)]
pub(super) struct GameFlags {
    /// Change a param (`block=20`) or a row's argument (`WindScar.damage=40`)
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub settings: Vec<String>,
    /// Play on this map instead of the game's own board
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

impl GameFlags {
    pub fn options(&self) -> Result<Options, Error> {
        let options = self.settings.iter().fold(Options::new(), Options::set);
        match &self.map {
            Some(path) => Ok(options.map(Source::read(path)?)),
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
