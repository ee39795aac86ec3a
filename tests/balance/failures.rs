//! Settings that cannot be played, and matches that do not end.

use serde_json::{Value, json};

use super::{LOTTERY, assert_says, balance, lottery, points};
use crate::support::Workspace;

#[test]
fn a_setting_that_does_not_load_is_reported_and_the_sweep_goes_on() {
    let workspace = Workspace::new();
    workspace.write("lottery.rules", format!("{LOTTERY}param size = 1\nboard size by size\n"));
    let study = "lottery.rules --games 20 --sweep size=-1..2";
    let report = balance(&workspace, &format!("{study} --json")).json();
    assert_eq!(points(&report).len(), 2);
    assert_eq!(report["failed"][1]["settings"], json!({"size": 0}));
    assert_eq!(report["failed"][1]["seed"], Value::Null);
    assert_eq!(report["failed"][1]["error"]["file"], "lottery.rules");
    let text = balance(&workspace, study).success();
    assert_says(&text, "The rules do not load at size=-1:");
    assert_says(&text, "Likewise at size=0.");
}

fn risky() -> Workspace {
    let workspace = Workspace::new();
    let rules = LOTTERY.replace("roll = random(1 to sides)", "roll = 100 / (random(1 to 200) + sides)");
    workspace.write("lottery.rules", rules);
    workspace
}

#[test]
fn a_rule_that_fails_is_reported_with_a_command_that_shows_it_again() {
    let workspace = risky();
    let study = "lottery.rules --games 5000 --sweep sides=-1..0";
    let report = balance(&workspace, &format!("{study} --json --jobs 1")).json();
    assert_eq!(points(&report).len(), 1);
    assert_eq!(report["failed"][0]["error"]["code"], "run-time");
    assert_eq!(report, balance(&workspace, &format!("{study} --json --jobs 7")).json());

    let text = balance(&workspace, study).success();
    let command = text.lines().find(|line| line.contains("gridlaw play")).unwrap();
    assert!(command.ends_with(&format!("--seed {}", report["failed"][0]["seed"])));
    let again = workspace.shell(command);
    assert_eq!(again.status, 1);
    assert_says(&again.stderr, report["failed"][0]["error"]["message"].as_str().unwrap());
}

#[test]
fn it_is_an_error_if_nothing_can_be_played() {
    for flags in ["--set sides=-1", "--sweep sides=-9..-1"] {
        let ran = balance(&risky(), &format!("lottery.rules {flags}"));
        assert_eq!((ran.status, ran.stdout.as_str(), ran.stderr.matches("error[").count()), (1, "", 1));
        assert_says(&ran.stderr, "gridlaw play lottery.rules random random --set sides=-");
    }
}

#[test]
fn a_game_that_never_ends_is_cut_short() {
    let workspace = lottery();
    workspace
        .write("idle.rules", "game \"Idle\"\nplayer ann\nplayer bob\nturns alternate\naction Wait { }\n");
    for (flags, games, steps) in [
        ("--games 3", 3, 10_000.0),
        ("--games 30 --max-steps 7", 30, 7.0),
        ("--agent mcts", 8, 1000.0),
        ("--agent mcts --max-steps 7", 100, 7.0),
    ] {
        let report = balance(&workspace, &format!("idle.rules --json {flags}")).json();
        let point = &points(&report)[0];
        assert_eq!((&point["games"], &point["mean_steps"]), (&json!(games), &json!(steps)), "{flags}");
        assert_eq!(point["unfinished_share"], 1.0);
    }
    assert_says(&balance(&workspace, "idle.rules --agent mcts").success(), "none of the first 8 finished");
}
