//! What the server makes of a match as the rules change.

use serde_json::{Value, json};

use super::client::{Client, uri};
use crate::support::studio::Studio;
use crate::support::{Workspace, assert_mentions};

const VARIANT: &str = "game \"Mine\" extends battle\n";

/// The fighters meet, and `first` strikes twice. The second strike is guarded.
fn duel() -> Value {
    json!([
        {"first": "MoveRight", "second": "DoubleLeft"},
        {"first": "BladeStrike", "second": "EnergyUp"},
        {"first": "BladeStrike", "second": "Guard"},
    ])
}

fn start(workspace: &Workspace, rules: &str, steps: Value) -> (Studio, Client, String) {
    let path = workspace.write("mine.rules", rules);
    let studio = Studio::start(workspace.path(), &[]);
    let mut client = Client::connect(&studio);
    let uri = client.select(&uri(&path), steps);
    (studio, client, uri)
}

#[test]
fn each_edit_is_compared_with_the_match_as_it_was_played() {
    let workspace = Workspace::new();
    let (_studio, mut client, uri) = start(&workspace, VARIANT, duel());
    assert_eq!(client.prompt()["difference"], Value::Null);
    // 100 - 30 - (30 - block), with a block of 15 at first.
    for (block, hp) in [(2, 42), (20, 60)] {
        client.edit(&uri, &format!("{VARIANT}override param block = {block}\n"));
        assert_eq!(
            client.prompt()["difference"],
            json!({"step": 3, "lines": [format!("`second.hp` is {hp}, and was 55")]})
        );
    }
    client.edit(&uri, &format!("{VARIANT}param unused = 1\n"));
    assert_eq!(client.prompt()["difference"], Value::Null);
}

#[test]
fn steps_that_an_edit_makes_impossible_come_back_when_it_is_undone() {
    let workspace = Workspace::new();
    let (_studio, mut client, uri) = start(&workspace, VARIANT, duel());
    client.tell(json!({"type": "seats", "agents": ["random", null]}));
    client.prompt();
    let edits = [
        ("remove action Guard", "in step 3: there is no action called `Guard`"),
        ("override stat hp = 30, max 30", "the match now ends after 2 steps"),
    ];
    for (edit, why) in edits {
        client.edit(&uri, &format!("{VARIANT}{edit}\n"));
        let update = client.event("match", |update| update["stop"]["message"] == why);
        assert_eq!((&update["isHalted"], &update["record"]["steps"]), (&json!(true), &duel()));
    }
    client.edit(&uri, VARIANT);
    let update = client.event("match", |update| update["stop"].is_null());
    assert_eq!(update["replay"]["steps"].as_array().unwrap().len(), 4);
}

#[test]
fn a_rule_that_fails_leaves_the_turn_open() {
    let workspace = Workspace::new();
    let rules =
        "game \"Sums\"\nplayer solo\nstat n = 0\naction Divide(k in 0 to 1) { n = 6 / k }\nwin when n == 6\n";
    let (_studio, mut client, _) = start(&workspace, rules, json!([]));
    let turn = client.prompt()["turn"].clone();
    client.tell(json!({"type": "act", "turn": turn, "action": 0}));
    let update = client.prompt();
    assert_mentions(update["stop"]["message"].as_str().unwrap(), &["in step 1", "zero"]);
    // An answer to the earlier prompt is passed over.
    client.tell(json!({"type": "act", "turn": turn, "action": 0}));
    client.tell(json!({"type": "act", "turn": update["turn"], "action": 1}));
    assert_eq!(
        client.event("match", |update| update["isOver"] == true)["record"]["steps"],
        json!([{"solo": "Divide(1)"}])
    );
}

#[test]
fn slow_work_holds_up_no_other_and_is_dropped_when_it_is_stale() {
    let workspace = Workspace::new();
    let slow = "game \"Slow\"\nplayer ann\nplayer bob\nstat n = 0\naction Add(k in 1 to 9) {\n  for i in 1 to 20000 { n = (n * 31 + i + k) % 1000003 }\n}\n\
        test \"long\" {\n  ann: Add(1) * 100000\n  bob: Add(2) * 100000\n}\n";
    let (_studio, mut client, uri) = start(&workspace, slow, json!([]));
    client.tell(json!({"type": "balance", "agent": "mcts:iterations=1000"}));
    client.tell(json!({"type": "seats", "agents": ["mcts:iterations=1000", "mcts:iterations=1000"]}));
    client.event("match", |update| update["replay"]["title"] == "Slow" && update["prompt"].is_null());

    // Each of the three jobs would take hours.
    let quick = "game \"Quick\"\nplayer ann\nplayer bob\naction Go { win }\ntest \"short\" {\n  expect unfinished\n}\n";
    client.open_in_language_server(&uri, quick);
    client.event("lsp", |message| message["method"] == "textDocument/publishDiagnostics");
    client.edit(&uri, quick);
    assert_eq!(client.event("tests", |_| true)["results"], json!([{"title": "short", "failure": null}]));
    client.event("match", |update| update["replay"]["title"] == "Quick");
    client.event("balance", |balance| balance["figures"]["games"] == 100);
}

#[test]
fn the_balance_figures_are_those_of_the_command() {
    let workspace = Workspace::new();
    let (_studio, mut client, _) = start(&workspace, "game \"Mine\" extends tic_tac_toe\n", json!([]));
    let figures = client.event("balance", |balance| balance["figures"]["games"] == 10_000)["figures"].take();
    let point = &workspace.run(&["balance", "mine.rules", "--json"]).json()["points"][0];
    assert_eq!(figures["results"][0]["interval"], point["win_interval"][0]);
    assert_eq!(figures["results"][2]["share"], point["draw_share"]);
}

#[test]
fn a_value_is_written_in_place_or_as_an_override() {
    let workspace = Workspace::new();
    workspace.write(
        "parent.rules",
        "game \"Parent\" extends battle\nextend action WindScar for first { hp += 1 }\n",
    );
    let (_studio, mut client, uri) = start(&workspace, VARIANT, json!([]));
    let cases = [
        ("battle", "param own = 1     // mine\n", "own", "2 // not this", "param own = 2     // mine\n"),
        (
            "battle",
            "\n// Why.\ntest \"t\" { }\n",
            "block",
            "20",
            "override param block = 20\n\n// Why.\ntest \"t\" { }\n",
        ),
        ("battle", "", "MoveUp.way", "down", "override action MoveUp = Move(down)\n"),
        (
            "\"parent.rules\"",
            "",
            "WindScar.energy",
            "5",
            "override action WindScar for first = Skill(50, 5, [\"...\", \".#.\", \"###\"])\nextend action WindScar for first {\n  hp += 1\n}\n",
        ),
    ];
    for (parent, before, name, value, after) in cases {
        let heading = format!("game \"Mine\" extends {parent}\n");
        client.edit(&uri, &format!("{heading}{before}"));
        let written = client.ask(json!({"type": "writeValue", "name": name, "value": value})).unwrap();
        assert_eq!(written, format!("{heading}{after}"));
    }
}

#[test]
fn every_value_of_a_shipped_game_can_be_written_into_a_variant_that_loads() {
    let workspace = Workspace::new();
    let (_studio, mut client, uri) = start(&workspace, VARIANT, json!([]));
    for game in ["battle_heroes", "battle_poison", "squads", "snake"] {
        client.edit(&uri, &format!("game \"{game}\" extends {game}\n"));
        let rules = client.event("rules", |rules| rules["game"]["title"] == game);
        for control in rules["game"]["controls"].as_array().unwrap() {
            let text = client
                .ask(json!({"type": "writeValue", "name": control["name"], "value": control["value"]}))
                .unwrap();
            let source = gridlaw::Source::new("mine.rules", text.as_str().unwrap());
            let found =
                gridlaw::check(&source, &gridlaw::Options::new().backend(gridlaw::Backend::Reference));
            assert!(found.is_empty(), "{text}: {}", found[0]);
        }
    }
}
