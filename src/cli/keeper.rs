use super::output::Outcome;
use crate::agents::program;

/// The referee gives its orders on standard input, where no bot can see them.
#[derive(clap::Args)]
pub(super) struct Arguments {}

pub(super) fn run(_arguments: Arguments) -> Outcome {
    Ok(program::keep()?)
}
