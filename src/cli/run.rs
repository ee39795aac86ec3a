use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::animation::Animation;
use super::flags::{MatchFlags, at_least_one, protocols};
use super::output::{Outcome, conclude, print, print_exactly, print_json, remark, show};
use super::saving::ReplayFile;
use crate::base::diagnostic::wording::counted;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::bots::protocol::Protocol;
use crate::bots::{InputRequest, past_input};
use crate::engine::Match;
use crate::engine::catalog::shipped_games;
use crate::engine::script::Script;
use crate::view::html::ReplayContext;
use crate::view::{MatchSummary, Trace, explanation, match_json};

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
    /// Print a line of JSON for each step, with its actions and the state after it
    #[arg(long, conflicts_with_all = ["explain", "animate"])]
    trace: bool,
    #[command(flatten)]
    flags: MatchFlags,
    #[command(flatten)]
    input: InputFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "What a bot was sent")]
struct InputFlags {
    /// Print only what a player's bot was sent for this step, ready to pipe into it
    #[arg(long, value_name = "STEP", requires = "player", value_parser = at_least_one::<NonZeroU64>)]
    #[arg(conflicts_with_all = ["explain", "animate", "html", "json", "trace"])]
    input_at: Option<NonZeroU64>,
    /// The player, as the rules name it
    #[arg(long, value_name = "P", requires = "input_at")]
    player: Option<String>,
    /// The protocol [default: the recording's, or else json]
    #[arg(long, requires = "input_at", value_parser = protocols())]
    protocol: Option<Protocol>,
    /// Print the earlier turns too, for a bot that remembers them
    #[arg(long, requires = "input_at")]
    from_start: bool,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    refuse_a_game_name(&arguments.script)?;
    let script = Script::load(&arguments.script, &arguments.flags.options()?)?;
    show(script.game().map_warnings());
    if let InputFlags { input_at: Some(step), player: Some(ref player), protocol, from_start } =
        arguments.input
    {
        return print_exactly(&past_input(
            &script,
            &InputRequest { player, step: step.get(), protocol, from_start },
        )?);
    }
    let mut page = ReplayFile::at(arguments.html.as_deref(), ReplayContext::of(&script))?;
    let opening_steps = script.provenance().opening_steps;
    let mut trace = Trace::new(opening_steps);
    let mut animation = arguments.animate.then(|| Animation::new(delay(&arguments, &script)));
    let mut summary = MatchSummary::default();
    let mut show = |state: &Match| {
        match (arguments.explain, arguments.json) {
            _ if arguments.trace => trace.line(state).map_or(Ok(()), |line| print_json(&line))?,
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
    let saved = page.save(played.as_ref().err());
    shown?;
    let mut played = played?;
    animation.as_ref().map_or(Ok(()), Animation::erase)?;
    if arguments.json && !arguments.trace {
        print_json(&match_json(&mut played.state)?)?;
    } else if !arguments.trace {
        let gap = if arguments.explain { "\n" } else { "" };
        print(&format!("{gap}{}", summary.render(&mut played.state)?))?;
        if opening_steps > 0 {
            print(&format!(
                "\n  The match began with an opening of {}.\n",
                counted(opening_steps, "random step")
            ))?;
        }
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
