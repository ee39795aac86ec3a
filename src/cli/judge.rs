use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::flags::GameFlags;
use super::output::{Failure, Outcome, remark, show, unless_closed};
use crate::engine::Game;
use crate::engine::catalog::open_input;
use crate::formats::{JudgeError, judge_stream};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The cases
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The rules to judge by
    #[arg(long, value_name = "GAME", default_value = "battle")]
    rules: String,
    /// Print each answer as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: GameFlags,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let game = Game::load_with(&arguments.rules, &arguments.flags.options()?)?;
    let (name, input) = open_input(&arguments.file)?;
    if arguments.file == Path::new("-") && io::stdin().is_terminal() {
        remark(
            "note: reading the cases from the keyboard, up to Ctrl-D; `gridlaw judge FILE` reads them from a file\n",
        );
    }
    let mut output = BufWriter::new(io::stdout().lock());
    let mut warnings = Vec::new();
    let judged = judge_stream(&game, &name, input, &mut warnings, |answer| {
        unless_closed(|| match arguments.json {
            true => writeln!(output, "{}", answer.to_json()),
            false => writeln!(output, "{answer}"),
        })
    });
    unless_closed(|| output.flush()).map_err(Failure::Output)?;
    show(&warnings);
    judged.map_err(|error| match error {
        JudgeError::Input(error) => Failure::Input(error),
        JudgeError::Output(cause) => Failure::Output(cause),
    })
}
