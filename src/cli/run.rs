use std::path::PathBuf;

use super::flags::MatchFlags;
use super::output::{Outcome, conclude, print, print_json, remark};
use crate::script::Script;
use crate::view::{Story, explanation, match_json};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The `.match` file to play
    script: PathBuf,
    /// Tell each step: costs paid, values changed, actions refused, and the rule that did it
    #[arg(long)]
    explain: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: MatchFlags,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let script = Script::load(&arguments.script, &arguments.flags.options()?)?;
    let mut story = Story::default();
    let mut printed = Ok(());
    let played = script.watch(&mut |state, entries| {
        match (arguments.explain, arguments.json) {
            // Standard output holds only the JSON.
            (true, true) => remark(&explanation(state, &entries)),
            (true, false) if printed.is_ok() => printed = print(&explanation(state, &entries)),
            (false, false) => story.add_step(state, &entries),
            _ => {}
        }
    });
    printed?;
    let mut played = played?;
    if arguments.json {
        print_json(&match_json(&mut played.state)?)?;
    } else {
        let gap = if arguments.explain { "\n" } else { "" };
        print(&format!("{gap}{}", story.tell(&mut played.state)?))?;
    }
    conclude(&played.diagnostics)
}
