use std::path::{Path, PathBuf};
use std::time::Duration;

use super::animation::Animation;
use super::flags::MatchFlags;
use super::output::{Outcome, conclude, print, print_json, remark};
use super::saving::ReplayFile;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::engine::Match;
use crate::engine::catalog::shipped_games;
use crate::engine::script::Script;
use crate::view::{MatchSummary, explanation, match_json};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The `.match` file to play
    script: PathBuf,
    /// Tell each step: costs paid, values changed, actions refused, and the rule that did it
    #[arg(long)]
    explain: bool,
    /// Play the match out in the terminal
    #[arg(long, conflicts_with_all = ["explain", "json"])]
    animate: bool,
    /// How long the animation shows each step [default: from 30 to 1000, by the match's length]
    #[arg(long, value_name = "N", requires = "animate")]
    delay_ms: Option<u32>,
    /// Save a web page that replays the match
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: MatchFlags,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    refuse_a_game_name(&arguments.script)?;
    let script = Script::load(&arguments.script, &arguments.flags.options()?)?;
    let mut page = ReplayFile::at(arguments.html.as_deref())?;
    let mut animation = arguments.animate.then(|| Animation::new(delay(&arguments, &script)));
    let mut summary = MatchSummary::default();
    let mut show = |state: &Match| {
        match (arguments.explain, arguments.json) {
            // The explanation goes to standard error, so that standard output holds only the JSON.
            (true, true) => remark(&explanation(state)),
            (true, false) => print(&explanation(state))?,
            (false, false) => summary.add_step(state),
            (false, true) => {}
        }
        animation.as_mut().map_or(Ok(()), |animation| animation.show(state))
    };
    let mut shown = Ok(());
    let played = script.watch(|state| {
        page.add_step(state);
        if shown.is_ok() {
            shown = show(state);
        }
    });
    // The steps up to an error help to find its cause, so the page is saved whatever happened.
    let saved = page.save(script.agents());
    shown?;
    let mut played = played?;
    animation.as_ref().map_or(Ok(()), Animation::erase)?;
    if arguments.json {
        print_json(&match_json(&mut played.state)?)?;
    } else {
        let gap = if arguments.explain { "\n" } else { "" };
        print(&format!("{gap}{}", summary.render(&mut played.state)?))?;
    }
    let concluded = conclude(&played.diagnostics);
    saved?;
    concluded
}

fn delay(arguments: &Arguments, script: &Script) -> Duration {
    match arguments.delay_ms {
        Some(milliseconds) => Duration::from_millis(milliseconds.into()),
        None => Animation::pleasant_delay(script.run().map_or(0, |played| played.state().steps())),
    }
}

fn refuse_a_game_name(script: &Path) -> Result<(), Diagnostic> {
    let Some(game) = shipped_games().find(|game| script == Path::new(game) && !script.exists()) else {
        return Ok(());
    };
    Err(Diagnostic::new(Code::WrongFile, format!("`{game}` is a game, but `run` needs a match script"))
        .with_help(format!("to play it, use `gridlaw play {game}`, with an agent for each seat")))
}
