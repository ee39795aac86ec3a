use std::num::{NonZeroU16, NonZeroU64};
use std::path::{Path, PathBuf};

use super::flags::{GameFlags, at_least_one, with_threads};
use super::output::{Outcome, print, print_json};
use super::progress::Progress;
use super::saving::check_page_path;
use crate::balance::{Plan, SelfPlay, Study, Sweeps, report_json, report_page, report_text};
use crate::base::diagnostic::{Code, Diagnostic, Error};
use crate::base::grid::MapFile;
use crate::bots::AgentSpec;
use crate::contest::files::write_whole;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A shipped game's name, or the path of a rule file. Several are compared
    #[arg(value_name = "GAME", required = true)]
    rule_files: Vec<String>,
    /// Try a param, a member's field or a row's argument from A to B, both included (`WindScar.damage=20..60:5`).
    /// With no range, try each member of a param's kind. Give it twice for a grid
    #[arg(long = "sweep", value_name = "NAME[=A..B[:STEP]]")]
    sweeps: Vec<String>,
    /// Who plays every seat: random, mcts[:iterations=N], mcts[:ms=N], search[:nodes=N] or search[:ms=N]
    #[arg(long, default_value = "random")]
    agent: String,
    /// How many matches to play at each setting [default: 10000, or 100 with a search]
    #[arg(long, value_name = "N", value_parser = at_least_one::<NonZeroU64>)]
    games: Option<NonZeroU64>,
    /// Save a web page with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = at_least_one::<NonZeroU16>)]
    jobs: Option<NonZeroU16>,
    #[command(flatten)]
    flags: GameFlags,
    /// With a match's number, this decides the match's seed
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Leave a match unfinished after this many steps [default: 10000, or 1000 with a search]
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// Save the scripts that show hidden seat bias in this folder [default: the current one]
    #[arg(long, value_name = "DIR")]
    scripts: Option<PathBuf>,
    /// Do not look for hidden seat bias
    #[arg(long, conflicts_with = "scripts")]
    no_bias_check: bool,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let plan = plan(&arguments)?;
    arguments.html.as_deref().map(check_page_path).transpose()?;
    let study = Study::new(&arguments.rule_files, plan)?;
    let progress = Progress::new("matches");
    let report = with_threads(arguments.jobs, || study.run(|done, total| progress.show(done, total)))??;
    drop(progress);

    // The page and the printed report are both attempted, so that a closed pipe or a full disk loses only
    // one.
    let saved = arguments.html.as_deref().map(|path| write_whole(path, &report_page(&report))).transpose();
    let printed =
        if arguments.json { print_json(&report_json(&report)) } else { print(&report_text(&report)) };
    saved?;
    printed
}

fn plan(arguments: &Arguments) -> Result<Plan, Error> {
    refuse_an_agent_as_game(&arguments.rule_files[1..])?;
    let agent = AgentSpec::from_argument(&arguments.agent)?;
    let games = arguments.games.map(NonZeroU64::get);
    let sweeps = Sweeps::read(&arguments.sweeps)?;
    let fixed_settings = arguments.flags.settings.iter().filter(|setting| !sweeps.overrule(setting));
    Ok(Plan {
        self_play: SelfPlay::new(agent, games, arguments.seed, arguments.max_steps)?,
        fixed_settings: fixed_settings.cloned().collect(),
        map: arguments.flags.map.as_ref().map(MapFile::read).transpose()?,
        script_folder: (!arguments.no_bias_check).then(|| arguments.scripts.clone().unwrap_or_default()),
        sweeps,
    })
}

/// `play` and `arena` take their agents after the game, so a user is likely to try that with `balance` too.
fn refuse_an_agent_as_game(games: &[String]) -> Result<(), Diagnostic> {
    let is_agent = |word: &&String| !Path::new(word).exists() && AgentSpec::from_argument(word).is_ok();
    let Some(agent) = games.iter().find(is_agent) else { return Ok(()) };
    Err(Diagnostic::new(Code::UnknownGame, format!("`{agent}` is an agent, not a game"))
        .with_help(format!("one agent plays every seat: write `--agent {agent}`")))
}
