//! Games with teams and kinds in `play`, `bench`, `position` and `table`.

use serde_json::{Value, json};

use crate::support::{Workspace, assert_mentions, assert_refused};

fn agents_by_seat(agents: &[&str]) -> Vec<Value> {
    let arguments = [&["play", "battle_teams", "--json", "--max-steps", "3"], agents].concat();
    let result = Workspace::new().run(&arguments).json();
    result["players"].as_object().unwrap().values().map(|player| player["agent"].clone()).collect()
}

#[test]
fn play_takes_an_agent_for_each_team_or_for_each_seat() {
    assert_eq!(agents_by_seat(&["w=random", "e=random"]), ["w", "e", "w", "e"]);
    assert_eq!(agents_by_seat(&["a=random", "b=random", "c=random", "d=random"]), ["a", "b", "c", "d"]);
    assert_refused(
        &Workspace::new().run(&["play", "battle_teams", "random", "random", "random"]),
        &[
            "needs 2 or 4 agents, but was given 3",
            "`west` and `east`",
            "`first`, `second`, `third` and `fourth`",
        ],
    );
}

#[test]
fn a_person_who_fills_a_team_is_asked_for_each_seat() {
    let arguments = ["play", "battle_teams", "human", "random", "--max-steps", "3", "--json"];
    let ran = Workspace::new().run_with_input(&arguments, "mr g g\nmd md g\n");
    assert_mentions(&ran.stderr, &["first (team west) plans step 1", "third (team west) plans step 1"]);
    let players = ran.json()["players"].take();
    assert_eq!(
        [&players["first"]["stats"]["pos"], &players["third"]["stats"]["pos"]],
        [&json!([1, 1]), &json!([2, 0])]
    );
}

#[test]
fn bench_counts_wins_by_team() {
    let workspace = Workspace::new();
    let rules = "game \"Uneven\"\nplayer a\nplayer b\nplayer c\nteam pair = b, c\nteam lone = a\n\
                 turns simultaneous\naction Go { if me == c { win } }\n";
    workspace.write("uneven.rules", rules);
    let figures = workspace.run(&["bench", "uneven.rules", "--seconds", "0", "--json"]).json();
    assert_eq!(figures["win_share"], json!([0.0, 1.0, 1.0]));
    assert_eq!(figures["team_win_share"], json!({"pair": 1.0, "lone": 0.0}));
    let text = workspace.run(&["bench", "uneven.rules", "--seconds", "0"]).success();
    assert_mentions(
        &text.split_whitespace().collect::<Vec<_>>().join(" "),
        &["pair wins 100.0% lone wins 0.0%"],
    );
}

#[test]
fn a_position_names_the_winning_team_and_its_players() {
    let workspace = Workspace::new();
    workspace.write("teams.rules", "game \"Teams\" extends tron\nteam greens = g\nteam reds = r\n");
    for (game, winner) in [("tron", "r"), ("teams.rules", "reds")] {
        let arguments = ["position", game, "--play", "r=DOWN", "--play", "g=UP", "--json"];
        let after = workspace.run_with_input(&arguments, "r\n0 0 0 2\n2 3\nr-g\n---\n").json();
        assert_eq!((&after["winner"], &after["winners"]), (&json!(winner), &json!(["r"])));
    }
}

#[test]
fn the_table_names_the_teams_and_the_kinds() {
    let workspace = Workspace::new();
    assert_mentions(&workspace.run(&["table", "battle_teams"]).success(), &["west first, third"]);
    assert_mentions(
        &workspace.run(&["table", "squads", "--set", "knight.health=14"]).success(),
        &["unit health pace reach might knight 14 2 1 4"],
    );
    let table = |game| workspace.run(&["table", game, "--json"]).json();
    assert_eq!(
        table("battle_teams")["teams"],
        json!({"west": ["first", "third"], "east": ["second", "fourth"]})
    );
    assert_eq!(table("squads")["kinds"], json!({"unit": ["knight", "archer", "healer"]}));
}
