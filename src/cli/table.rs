use super::flags::GameFlags;
use super::output::{Outcome, print, print_json};
use crate::engine::Game;
use crate::view::{table_json, table_text};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A shipped game's name, or the path of a rule file
    game: String,
    /// Print the table as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: GameFlags,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let game = Game::load_with(&arguments.game, &arguments.flags.options()?)?;
    if arguments.json { print_json(&table_json(&game)) } else { print(&table_text(&game)) }
}
