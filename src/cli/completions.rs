use clap::CommandFactory;
use clap_complete::Shell;

use super::CommandLine;
use super::output::{Outcome, print};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The shell to write them for
    shell: Shell,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    // The generator panics if a write fails, so it gets a buffer and not the pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut CommandLine::command(), "gridlaw", &mut script);
    print(&String::from_utf8_lossy(&script))
}
