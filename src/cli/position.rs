use std::path::PathBuf;

use serde_json::json;

use super::flags::GameFlags;
use super::output::{Outcome, print_json, print_plain, remark};
use crate::base::diagnostic::{Error, Source};
use crate::engine::{Action, Game};
use crate::formats::Position;
use crate::view::result_phrase;
use crate::view::style::plain;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A shipped game's name, or the path of a rule file
    game: String,
    /// The position
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Play this action, and print the position that follows
    #[arg(long, value_name = "PLAYER=ACTION", value_parser = player_and_action)]
    play: Vec<(String, String)>,
    /// Change a param, or a row's argument
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
    /// The seed of any random draws
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the position and the legal actions as JSON
    #[arg(long)]
    json: bool,
}

fn player_and_action(text: &str) -> Result<(String, String), &'static str> {
    let (player, action) = text.split_once('=').ok_or("write it as PLAYER=ACTION, such as r=DOWN")?;
    Ok((player.trim().to_owned(), action.trim().to_owned()))
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let options = GameFlags { settings: arguments.settings, map: None }.options()?.seed(arguments.seed);
    let mut position =
        Position::read(&Source::of_game(&arguments.game)?, &Source::read(&arguments.file)?, &options)?;
    let game = position.state().game().clone();
    if !arguments.play.is_empty() {
        let actions = arguments.play.iter().map(|(player, action)| read_play(&game, player, action));
        let actions = actions.collect::<Result<Vec<_>, _>>()?;
        let refusals = position.refusals(&actions);
        position.play(&actions)?;
        refusals.iter().for_each(|refusal| remark(&format!("note: {}\n", plain(refusal))));
    }
    let legal: Vec<String> =
        position.legal_actions()?.into_iter().map(|action| game.action_name(action)).collect();
    if arguments.json {
        return print_json(&position_json(&position, &legal));
    }
    if position.state().is_over() {
        remark(&format!("{}\n", result_phrase(position.state())));
    }
    match arguments.play.is_empty() {
        true => print_plain(&legal.iter().flat_map(|name| [name, "\n"]).collect::<String>()),
        false => print_plain(&position.to_string()),
    }
}

fn read_play(game: &Game, player: &str, action: &str) -> Result<(usize, Action), Error> {
    let seat = game.seat_named(&Source::new("--play", player).whole())?;
    Ok((seat, game.parse_action(seat, &Source::new("--play", action))?))
}

fn position_json(position: &Position, legal: &[String]) -> serde_json::Value {
    let state = position.state();
    let (players, outcome) = (state.game().players(), state.outcome());
    let heads = position.heads().into_iter().map(|head| json!(head.map(|cell| [cell.row, cell.col])));
    json!({
        "mover": players[position.mover()],
        "legal": legal,
        "heads": players.iter().cloned().zip(heads).collect::<serde_json::Map<_, _>>(),
        "grid": position.rows(),
        "result": outcome.name(),
        "winner": outcome.winner().map(|side| state.game().schema().side_name(side)),
        "winners": state.winners().map(|seat| &players[seat]).collect::<Vec<_>>(),
    })
}
