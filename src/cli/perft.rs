use std::num::NonZeroU16;

use super::flags::{GameFlags, at_least_one, with_threads};
use super::output::{Outcome, print};
use super::progress::Progress;
use crate::engine::{Game, MAX_PERFT_DEPTH};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A shipped game's name, or the path of a rule file
    game: String,
    /// The number of steps
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
    /// The seed of the match's random draws
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads to count on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = at_least_one::<NonZeroU16>)]
    jobs: Option<NonZeroU16>,
    /// Print the depth and the count as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: GameFlags,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let game = Game::load_with(&arguments.game, &arguments.flags.options()?)?;
    let start = game.start(arguments.seed)?;
    let progress = Progress::new("first steps");
    let count = || start.perft_with_progress(arguments.depth, &|done, total| progress.show(done, total));
    let count = with_threads(arguments.jobs, count)??;
    drop(progress);
    match arguments.json {
        true => print(&format!("{{\"depth\":{},\"count\":{count}}}\n", arguments.depth)),
        false => print(&format!("{count}\n")),
    }
}
