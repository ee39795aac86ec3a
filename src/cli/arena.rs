use std::num::{NonZeroU16, NonZeroU64};
use std::path::PathBuf;

use super::flags::{TimeFlags, at_least_one, with_threads};
use super::output::{Failure, Outcome, print, print_json, remark};
use super::progress::Progress;
use crate::base::diagnostic::Source;
use crate::base::diagnostic::wording::{counted, series};
use crate::base::statistics::SprtPlan;
use crate::contest::arena::{
    Scoreboard, Shard, Tournament, TournamentConfig, merge, read_agents, standings_json, standings_text,
};
use crate::engine::catalog::{DEFAULT_MAX_STEPS, Options};

/// The most games that a sequential test plays if `--games` is not given.
const SPRT_GAMES: u64 = 10_000;

#[derive(clap::Args)]
#[command(override_usage = "gridlaw arena [OPTIONS] --games <N> <GAME> [AGENT]...\n       \
                            gridlaw arena --merge <DIR>... [--out <DIR>] [--json]")]
pub(super) struct Arguments {
    /// A shipped game's name, or the path of a rule file
    #[arg(required_unless_present = "merge")]
    game: Option<String>,
    /// random, mcts[:iterations=N], mcts[:ms=N], or PROTOCOL:COMMAND. NAME= in front names it
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    /// More agents, one a line
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How many games each pairing plays on each map
    #[arg(long, value_name = "N", required_unless_present_any = ["merge", "sprt"], value_parser = at_least_one::<NonZeroU64>)]
    games: Option<NonZeroU64>,
    /// Play on this map instead of the game's own board. Repeat it for more maps
    #[arg(long = "map", value_name = "FILE")]
    maps: Vec<PathBuf>,
    /// Keep the results, recordings and logs in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many games to play at once [default: as many as leave each timed agent a core]
    #[arg(long, value_name = "N", value_parser = at_least_one::<NonZeroU16>)]
    jobs: Option<NonZeroU16>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Play only part I of N, counted from 1
    #[arg(long, value_name = "I/N", conflicts_with = "sprt")]
    shard: Option<Shard>,
    /// Play nothing, but add up the games in these folders; with --out, copy them there
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = [
        "game", "roster", "games", "maps", "jobs", "shard", "settings", "seed", "max_steps", "TimeFlags", "SprtFlags",
    ])]
    merge: Vec<PathBuf>,
    /// Change a param (`block=20`) or a row's argument (`WindScar.damage=40`)
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    /// With a game's number, this decides the game's seed
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Leave a game unfinished, and unscored, after this many steps
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STEPS)]
    max_steps: u64,
    #[command(flatten)]
    time: TimeFlags,
    #[command(flatten)]
    sprt: SprtFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
struct SprtFlags {
    /// Stop as soon as it is clear which of two agents is stronger. --games is the cap [default: 10000]
    #[arg(long)]
    sprt: bool,
    /// The smallest difference that matters
    #[arg(long, value_name = "ELO", default_value = "50", value_parser = margin, requires = "sprt")]
    sprt_margin: f64,
    /// The chance of calling one of two equal agents stronger
    #[arg(long, value_name = "P", default_value = "0.05", value_parser = error_rate, requires = "sprt")]
    sprt_alpha: f64,
    /// The chance of missing a difference as large as the margin
    #[arg(long, value_name = "P", default_value = "0.05", value_parser = error_rate, requires = "sprt")]
    sprt_beta: f64,
}

fn margin(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|elo| (0.1..=1000.0).contains(elo)).ok_or("give a number from 0.1 to 1000")
}

fn error_rate(text: &str) -> Result<f64, &'static str> {
    let chance = text.parse().ok().filter(|chance| (1e-9..0.5).contains(chance));
    chance.ok_or("give a chance above 0 and below 0.5, such as 0.01")
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let scoreboard = match &arguments.game {
        Some(game) => play(game, &arguments)?,
        None => add_up(&arguments)?,
    };
    if arguments.json {
        return print_json(&standings_json(&scoreboard));
    }
    print(&standings_text(&scoreboard))?;
    if scoreboard.has_faults() && arguments.game.is_some() && arguments.out.is_none() {
        remark("note: `--out DIR` keeps each game's recording and logs, which say why a bot failed\n");
    }
    Ok(())
}

fn play(game: &str, arguments: &Arguments) -> Result<Scoreboard, Failure> {
    let options = arguments.settings.iter().fold(Options::new(), Options::set).max_steps(arguments.max_steps);
    let maps: Vec<Source> = arguments.maps.iter().map(Source::read).collect::<Result<_, _>>()?;
    let agents = read_agents(&arguments.agents, arguments.roster.as_deref())?;
    let SprtFlags { sprt, sprt_margin: margin, sprt_alpha: alpha, sprt_beta: beta } = arguments.sprt;
    let config = TournamentConfig {
        games: arguments.games.map_or(SPRT_GAMES, NonZeroU64::get),
        seed: arguments.seed,
        limits: arguments.time.limits(),
        sprt: sprt.then_some(SprtPlan { margin, alpha, beta }),
    };
    let tournament = Tournament::new(game, &options, &maps, agents, config)?;
    let jobs = arguments.jobs.unwrap_or_else(|| jobs_that_fit(tournament.cores_per_game()));
    let progress = Progress::new("games");
    let watch = |scoreboard: &Scoreboard| progress.show(scoreboard.games(), scoreboard.scheduled());
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    Ok(with_threads(Some(jobs), || tournament.run(shard, arguments.out.as_deref(), watch))??)
}

fn jobs_that_fit(cores_per_game: usize) -> NonZeroU16 {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    NonZeroU16::new(u16::try_from(cores / cores_per_game).unwrap_or(u16::MAX)).unwrap_or(NonZeroU16::MIN)
}

fn add_up(arguments: &Arguments) -> Result<Scoreboard, Failure> {
    let (scoreboard, first_missing) = merge(&arguments.merge, arguments.out.as_deref())?;
    if !first_missing.is_empty() {
        let numbers = series(first_missing.iter().map(u64::to_string), "and");
        let which = if scoreboard.missing() > first_missing.len() as u64 { ", first" } else { ":" };
        remark(&format!("the standings lack {}{which} {numbers}\n\n", counted(scoreboard.missing(), "game")));
    }
    Ok(scoreboard)
}
