//! `JsonBot`, which puts any agent under a referee.

use gridlaw::{Code, Game, JsonBot, Options, built_in_agent};

use crate::support::Workspace;

fn answers(game: &str, input: &str) -> Result<Vec<String>, gridlaw::Error> {
    let (mut bot, mut agent) =
        (JsonBot::new(&Game::load(game)?, &Options::new())?, built_in_agent("search")?);
    input.lines().filter_map(|line| bot.answer(line, agent.as_mut()).transpose()).collect()
}

#[test]
fn it_answers_a_turn_and_refuses_other_rules() {
    let workspace = Workspace::new();
    workspace.write(
        "three.match",
        "play connect_four\nx: Drop(0) Drop(1) Drop(2) Drop(6)\no: Drop(0) Drop(1) Drop(2)\n",
    );
    let input = workspace.run(&["run", "three.match", "--input-at", "7", "--player", "x"]).success();
    assert_eq!(answers("connect_four", &input).unwrap(), ["Drop(3)"]);
    assert_eq!(answers("tron", &input).unwrap_err().diagnostics()[0].code(), Code::BadMessage);
}
