//! Games that the language was not shaped around, each checked against a plain model of its rules.

mod amazons;
mod auction;
mod brigade;
mod rovers;
mod surprises;
mod tricks;
mod variants;

use gridlaw::{Action, Game, Match, Options, Value};

use crate::support::{Workspace, root};

fn path_of(name: &str) -> String {
    root().join(format!("tests/user_games/{name}.rules")).display().to_string()
}

fn load(name: &str, options: &Options) -> Game {
    Game::load_with(&path_of(name), options).unwrap()
}

fn number(value: Option<Value>) -> i64 {
    let Some(Value::Int(number)) = value else { panic!("{value:?} is not a number") };
    number
}

/// Plays one step at random, and gives what each acting player chose.
fn step_at_random(state: &mut Match, rng: &mut fastrand::Rng) -> Vec<Option<Action>> {
    let actions: Vec<_> = state.acting().map(|seat| rng.choice(state.legal_actions(seat).unwrap())).collect();
    state.step(&actions).unwrap();
    actions
}

#[test]
fn each_game_is_clean_and_passes_its_own_tests() {
    let workspace = Workspace::new();
    for (name, tests) in [("amazons", 3), ("auction", 3), ("brigade", 4), ("rovers", 4), ("tricks", 3)] {
        workspace.run(&["check", "--deny-warnings", &path_of(name)]).success();
        let report = workspace.run(&["test", &path_of(name)]).success();
        assert!(report.ends_with(&format!("{tests} passed, 0 failed\n")), "{report}");
    }
}
