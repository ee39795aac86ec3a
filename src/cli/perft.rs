use std::num::NonZeroU16;

use super::flags::{GameFlags, at_least_one, with_threads};
use super::output::{Outcome, print, show};
use super::progress::Progress;
use crate::base::diagnostic::Source;
use crate::engine::{Game, MAX_PERFT_DEPTH, count_with_chance};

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
    /// Count every outcome of every random draw, instead of following one seed
    #[arg(long, conflicts_with = "seed")]
    chance: bool,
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
    let (rules, options) = (Source::of_game(&arguments.game)?, arguments.flags.options()?);
    let load = if arguments.chance { Game::branching_on_draws } else { Game::from_source };
    let game = load(&rules, &options)?;
    show(game.map_warnings());
    let progress = Progress::new(if arguments.chance { "branches" } else { "first steps" });
    let watch = |done, total| progress.show(done, total);
    let count = || match arguments.chance {
        true => Ok(count_with_chance(&game, arguments.depth, &watch)?),
        false => game.start(arguments.seed)?.perft_with_progress(arguments.depth, &watch),
    };
    let count = with_threads(arguments.jobs, count)??;
    drop(progress);
    match arguments.json {
        true => print(&format!("{{\"depth\":{},\"count\":{count}}}\n", arguments.depth)),
        false => print(&format!("{count}\n")),
    }
}
