use std::num::{NonZeroU16, NonZeroU64};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::flags::{BotLimitFlags, at_least_one, with_threads};
use super::output::{Failure, Outcome, print, print_json, remark, show};
use super::progress::Progress;
use crate::base::diagnostic::Source;
use crate::base::diagnostic::wording::{counted, printable, series};
use crate::base::grid::MapFile;
use crate::base::statistics::SprtPlan;
use crate::contest::arena::{
    Scoreboard, Shard, Site, Tournament, TournamentConfig, changed_bots, fault_notes, merge, read_agents,
    repeats_note, standings_json, standings_text,
};
use crate::engine::catalog::{DEFAULT_MAX_STEPS, Options, unwritable};

/// The most games that a sequential test plays if `--games` is not given.
const SPRT_GAMES: u64 = 10_000;

#[derive(clap::Args)]
#[command(override_usage = "gridlaw arena [OPTIONS] --games <N> <GAME> [AGENT]...\n       \
                            gridlaw arena --merge <DIR>... [--out <DIR>] [--html <DIR>] [--json]")]
pub(super) struct Arguments {
    /// A shipped game's name, or the path of a rule file
    #[arg(required_unless_present = "merge")]
    game: Option<String>,
    /// random, mcts[:iterations=N], mcts[:ms=N],
    /// search[:nodes=N], search[:ms=N], or PROTOCOL:COMMAND. NAME= in front names it
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    /// More agents, one a line
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How many games each pairing plays on each map
    #[arg(long, value_name = "N", required_unless_present_any = ["merge", "sprt"], value_parser = at_least_one::<NonZeroU64>)]
    games: Option<NonZeroU64>,
    /// Play on this map instead of the game's own board; FILE:N is level N of a file. Repeat it for more maps
    #[arg(long = "map", value_name = "FILE")]
    maps: Vec<PathBuf>,
    /// Keep the results, recordings and logs in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write a web site of the standings, the entrants and every game into this folder
    #[arg(long, value_name = "DIR")]
    html: Option<PathBuf>,
    /// Show the bots' commands, their logs and the referee's remarks on the site too
    #[arg(long, requires = "html")]
    html_details: bool,
    /// Begin each game with N random steps, rounded up to whole rounds. All pairings meet the same openings
    #[arg(long, value_name = "N", default_value = "0", hide_default_value = true)]
    openings: u64,
    /// Play only the games of the agent with this name
    #[arg(long, value_name = "NAME")]
    gauntlet: Option<String>,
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
        "game", "roster", "openings", "gauntlet", "games", "maps", "jobs", "shard", "settings", "seed", "max_steps", "BotLimitFlags", "SprtFlags",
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
    time: BotLimitFlags,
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
    let mut tournament = arguments.game.as_ref().map(|game| read_tournament(game, &arguments)).transpose()?;
    let new_site = |folder: &PathBuf| Site::new(folder, arguments.html_details, arguments.out.as_deref());
    let site = arguments.html.as_ref().map(new_site).transpose()?;
    // The replays are made from recordings, which need a folder.
    let needs_scratch = site.is_some() && tournament.is_some() && arguments.out.is_none();
    let scratch = needs_scratch
        .then(tempfile::tempdir)
        .transpose()
        .map_err(|cause| unwritable(&std::env::temp_dir(), &cause))?;
    let out = arguments.out.as_deref().or(scratch.as_ref().map(TempDir::path));

    let scoreboard = match &mut tournament {
        Some(tournament) => play(tournament, out, &arguments)?,
        None => add_up(&arguments)?,
    };
    // The standings come first, so that a failure to write the site does not lose them.
    let printed = if arguments.json {
        print_json(&standings_json(&scoreboard))
    } else {
        print(&standings_text(&scoreboard))
    };
    show_notes(&scoreboard, tournament.as_ref(), &arguments);
    if let Some(site) = &site {
        let folders: Vec<&Path> = arguments.merge.iter().map(PathBuf::as_path).chain(out).collect();
        write_site(site, &scoreboard, &folders)?;
    }
    printed
}

fn read_tournament(game: &str, arguments: &Arguments) -> Result<Tournament, Failure> {
    let options = arguments.settings.iter().fold(Options::new(), Options::set).max_steps(arguments.max_steps);
    let maps: Vec<MapFile> = arguments.maps.iter().map(MapFile::read).collect::<Result<_, _>>()?;
    let agents = read_agents(&arguments.agents, arguments.roster.as_deref())?;
    let SprtFlags { sprt, sprt_margin: margin, sprt_alpha: alpha, sprt_beta: beta } = arguments.sprt;
    let config = TournamentConfig {
        games: arguments.games.map_or(SPRT_GAMES, NonZeroU64::get),
        seed: arguments.seed,
        limits: arguments.time.limits(),
        sprt: sprt.then_some(SprtPlan { margin, alpha, beta }),
        openings: arguments.openings,
        gauntlet: arguments.gauntlet.as_ref().map(|name| Source::new("--gauntlet", name).text().to_owned()),
    };
    Ok(Tournament::new(game, &options, &maps, agents, &config)?)
}

fn play(
    tournament: &mut Tournament,
    out: Option<&Path>,
    arguments: &Arguments,
) -> Result<Scoreboard, Failure> {
    let jobs = arguments.jobs.unwrap_or_else(|| jobs_that_fit(tournament.cores_per_game()));
    let (session, warnings) = tournament.begin(arguments.shard.unwrap_or(Shard::WHOLE), out)?;
    show(&warnings);
    let progress = Progress::new("games");
    let watch = |scoreboard: &Scoreboard| progress.show(scoreboard.games(), scoreboard.scheduled());
    Ok(with_threads(Some(jobs), || session.run(watch))??)
}

fn show_notes(scoreboard: &Scoreboard, tournament: Option<&Tournament>, arguments: &Arguments) {
    let mut notes = Vec::from_iter(repeats_note(scoreboard));
    match (tournament, &arguments.out) {
        (Some(tournament), Some(out)) => notes.extend(fault_notes(scoreboard, &tournament.agents, out)),
        (Some(_), None) if scoreboard.has_faults() && !arguments.json => {
            notes.push(
                "`--out DIR` keeps each game's recording and logs, which say why a bot failed".to_owned(),
            );
        }
        _ => {}
    }
    notes.iter().for_each(|note| remark(&format!("note: {}\n", printable(note))));
}

fn write_site(site: &Site, scoreboard: &Scoreboard, folders: &[&Path]) -> Outcome {
    let progress = Progress::new("replays");
    let without_replay =
        with_threads(None, || site.write(scoreboard, folders, |done, total| progress.show(done, total)))??;
    drop(progress);
    if let Some(first) = without_replay.first() {
        let games = counted(without_replay.len(), "game");
        remark(&format!(
            "note: the site has no replay of {games}, first game {first}, whose recording is missing or damaged\n"
        ));
    }
    Ok(())
}

fn jobs_that_fit(cores_per_game: usize) -> NonZeroU16 {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    NonZeroU16::new(u16::try_from(cores / cores_per_game).unwrap_or(u16::MAX)).unwrap_or(NonZeroU16::MIN)
}

fn add_up(arguments: &Arguments) -> Result<Scoreboard, Failure> {
    let (scoreboard, first_missing) = merge(&arguments.merge, arguments.out.as_deref())?;
    show(&changed_bots(&scoreboard, &[]));
    if !first_missing.is_empty() {
        let numbers = series(first_missing.iter().map(u64::to_string), "and");
        let which = if scoreboard.missing() > first_missing.len() as u64 { ", first" } else { ":" };
        remark(&format!("the standings lack {}{which} {numbers}\n\n", counted(scoreboard.missing(), "game")));
    }
    Ok(scoreboard)
}
