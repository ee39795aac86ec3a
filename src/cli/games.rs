use serde_json::json;

use super::output::{Outcome, print, print_json, print_plain};
use crate::base::diagnostic::Source;
use crate::base::diagnostic::wording::counted;
use crate::engine::catalog::{compile, read_rulebook, shipped_games};
use crate::engine::{Backend, Game};
use crate::lang::check::Setup;
use crate::lang::merged::merged_text;
use crate::view::columns;
use crate::view::style::{BOLD, paint};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The game whose rule file to print
    name: Option<String>,
    /// Print a variant and all that it inherits as one rule file
    #[arg(long, requires = "name")]
    merged: bool,
    /// Print the list as JSON
    #[arg(long, conflicts_with_all = ["name", "merged"])]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    if let Some(name) = arguments.name {
        let source = Source::of_game(&name)?;
        if !arguments.merged {
            return print_plain(source.text());
        }
        let book = read_rulebook(&source)?;
        // Mistakes are shown in the files that hold them, where they can be mended.
        compile(&book, &Setup::default(), Backend::Reference)?;
        return print_plain(&merged_text(&book)?);
    }
    let games = shipped_games()
        .map(|name| Game::load(name).map(|game| (name, game)))
        .collect::<Result<Vec<_>, _>>()?;
    if arguments.json {
        let entry = |(name, game): &(&str, Game)| json!({"name": name, "title": game.title(), "players": game.players()});
        return print_json(&games.iter().map(entry).collect());
    }
    let row = |(name, game): &(&str, Game)| {
        let board =
            game.board_size().map_or("no board".to_owned(), |(rows, cols)| format!("{rows} by {cols}"));
        vec![paint(BOLD, name), game.title().to_owned(), counted(game.players().len(), "player"), board]
    };
    print(&columns(&games.iter().map(row).collect::<Vec<_>>(), ""))
}
