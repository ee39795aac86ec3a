use super::output::{Outcome, print_plain, remark};
use crate::base::diagnostic::wording::printable;
use crate::studio::Studio;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The game or script to open; without one, the page offers the shipped games and this folder's files
    #[arg(value_name = "FILE or GAME")]
    game: Option<String>,
    /// The port to serve on, at 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, but open no browser
    #[arg(long)]
    no_open: bool,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let studio = Studio::start(arguments.game.as_deref(), arguments.port.unwrap_or(0))?;
    print_plain(&format!("{}\n", studio.address()))?;
    let folder = printable(&studio.folder().display().to_string());
    remark(&format!("The studio is serving the files in {folder}. Press Ctrl-C to stop it.\n"));
    if !arguments.no_open && open::that_detached(studio.address()).is_err() {
        remark("No browser could be started, so open the address above yourself.\n");
    }
    studio.serve();
    Ok(())
}
