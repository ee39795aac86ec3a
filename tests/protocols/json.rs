//! The messages of the protocol `json`. `manual.rs` checks one complete message of each type.

use serde_json::{Value as Json, json};

use super::harness::{SMALL_MAP, messages, play, read_notes, scripted};
use crate::support::Workspace;

#[test]
fn the_start_tells_of_the_map_and_the_settings_but_not_of_the_seed() {
    let workspace = Workspace::new();
    workspace.write("small.txt", SMALL_MAP);
    let agents = ["random".to_owned(), scripted(&workspace, "json", "notes", 0, &["UP"])];
    play(
        &workspace,
        "tron_fading",
        &agents,
        &["--map", "small.txt", "--set", "length=3", "--max-steps", "1"],
    );
    let text = read_notes(&workspace, "notes");
    assert!(!text.contains("987654321") && !text.contains("seed") && !text.contains(".rules"), "{text}");

    let (start, turn) = (&messages(&text)[0], &messages(&text)[1]);
    assert_eq!((&start["you"], &start["params"]["length"]), (&json!("g"), &json!(3)));
    assert_eq!(start["settings"], json!(["length=3"]));
    assert_eq!(start["map"], json!(["1  # ", " #   ", "    2"]));
    assert_eq!(start["board"]["terrain"]["wall"], json!([[0, 3], [1, 1]]));
    assert_eq!(start["board"]["homes"], json!({"r": [[0, 0]], "g": [[2, 4]]}));
    assert_eq!(start["actions"]["UP"]["arguments"], json!({"way": [-1, 0]}));
    assert_eq!(turn["state"]["layers"]["glow"], json!([[3, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 3]]));
}

#[test]
fn later_steps_of_a_round_show_only_the_bots_own_plan() {
    let workspace = Workspace::new();
    let agents = [
        scripted(&workspace, "json", "notes", 0, &["MoveRight", "MoveUp", "Guard"]),
        scripted(&workspace, "json", "other", 0, &["MoveDown", "Guard"]),
    ];
    play(&workspace, "battle", &agents, &["--max-steps", "4"]);
    let turns = messages(&read_notes(&workspace, "notes"));
    let places =
        |state: &Json| json!(["first", "second"].map(|name| &state["players"][name]["stats"]["pos"]));

    assert_eq!((&turns[1]["planned"], &turns[1]["known"]), (&json!([]), &Json::Null));
    assert_eq!(turns[3]["planned"], json!(["MoveRight", "MoveUp"]));
    assert_eq!(turns[3]["known"], turns[1]["state"]);
    assert_eq!(places(&turns[3]["state"]), json!([[0, 1], [1, 3]]));
    assert_eq!((&turns[3]["state"]["step"], &turns[3]["state"]["round"]), (&json!(3), &json!(1)));
    assert_eq!(places(&turns[4]["state"]), json!([[0, 1], [2, 3]]));
    assert_eq!((&turns[4]["state"]["round"], &turns[4]["known"]), (&json!(2), &Json::Null));
}

#[test]
fn a_legal_action_comes_with_its_parts() {
    let workspace = Workspace::new();
    let agents = [scripted(&workspace, "json", "notes", 0, &["Step((1, 0), right)"]), "random".to_owned()];
    play(&workspace, "breakthrough", &agents, &["--max-steps", "1"]);
    let legal = messages(&read_notes(&workspace, "notes"))[1]["legal"].as_array().unwrap().clone();
    // Eight pawns have three ways each, less one at either edge.
    assert_eq!(legal.len(), 22);
    let choices = json!({"from": [1, 0], "side": [0, 1]});
    assert!(legal.contains(&json!({"action": "Step((1, 0), right)", "name": "Step", "choices": choices})));
}

#[test]
fn the_short_form_differs_only_in_its_legal_actions() {
    let [mut full, short] = ["json", "json-short"].map(|protocol| {
        let workspace = Workspace::new();
        let agents = [scripted(&workspace, protocol, "notes", 0, &["MoveUp", "Guard"]), "random".to_owned()];
        play(&workspace, "battle", &agents, &["--max-steps", "3"]);
        messages(&read_notes(&workspace, "notes"))
    });
    assert_eq!(full.len(), 5);
    for legal in full.iter_mut().filter_map(|message| message.get_mut("legal")) {
        *legal = legal.as_array().unwrap().iter().map(|entry| entry["action"].clone()).collect();
    }
    assert_eq!(full, short);
}

#[test]
fn the_start_tells_of_the_grid_and_the_coordinates() {
    for (game, seat, action, grid, coordinates) in [
        ("hex", "black", "Place(a1)", "hex", json!("a1 from top")),
        ("go", "black", "Pass", "square", json!("a1")),
        ("kalah", "south", "Sow(1)", "square", json!(null)),
    ] {
        let workspace = Workspace::new();
        workspace.write("a.match", format!("play {game}\n{seat}: {action}\n"));
        let sent = workspace.run(&["run", "a.match", "--input-at", "1", "--player", seat]).success();
        let board = &messages(&sent)[0]["board"];
        assert_eq!((&board["grid"], &board["coordinates"]), (&json!(grid), &coordinates));
    }
}
