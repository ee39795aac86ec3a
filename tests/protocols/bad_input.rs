//! What `gridlaw bot` says to input that it cannot use.

use serde_json::{Value as Json, json};

use super::harness::{EVERY_TYPE, messages, play, read_notes, scripted};
use crate::support::{RunOutput, Workspace};

#[track_caller]
fn assert_refused(ran: &RunOutput, expected: &[&str]) {
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""), "{}", ran.stderr);
    let words = ran.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(expected.iter().all(|part| words.contains(part)), "{expected:?}\n{}", ran.stderr);
}

/// The start and the first turn of a real match.
fn opening(workspace: &Workspace, game: &str, reply: &str, others: usize) -> Vec<Json> {
    let mut agents = vec![scripted(workspace, "json", "notes", 0, &[reply])];
    agents.resize(1 + others, "random".to_owned());
    play(workspace, game, &agents, &["--max-steps", "1"]);
    messages(&read_notes(workspace, "notes"))[..2].to_vec()
}

fn tell(workspace: &Workspace, game: &str, messages: &[Json]) -> RunOutput {
    let lines: Vec<String> = messages.iter().map(Json::to_string).collect();
    workspace.run_with_input(&["bot", game, "--agent", "random"], lines.join("\r\n"))
}

#[test]
fn a_wrong_field_is_named() {
    let (workspace, game) = (Workspace::new(), EVERY_TYPE);
    let sound = Json::from(opening(&workspace, game, "Turn(left)", 2));
    let cases = [
        ("/0/version", json!(2), "`version` should be 1, but is 2"),
        ("/0/digest", json!("0"), "are not those of"),
        ("/0/you", json!("dan"), "`you` should be one of `ann`, `bob` and `cy`"),
        ("/0/map", json!([]), "`map` should be null, or a list of rows"),
        ("/0/type", json!("hello"), "no start came before it"),
        ("/1/state", json!({}), "`state` has no field `step`"),
        ("/1/state/step", json!(0), "`state.step` should be a step's number"),
        ("/1/state/step", json!(2), "is past `max_steps`"),
        ("/1/state/alive", json!([]), "`state.alive` should be a list of some of the players"),
        ("/1/state/acting", json!(["ann", "bob"]), "should be one who is alive"),
        ("/1/state/acting", json!(["bob"]), "which is not legal in this state"),
        (
            "/1/state/players/bob/stats/at",
            json!([4, 0]),
            "`state.players.bob.stats.at` should be a cell on the",
        ),
        ("/1/state/players/ann/stats/count_up", json!(51), "holds 51, which these rules never give it"),
        ("/1/state/players/ann/stats/shape", json!([[7, 7]]), "never give it"),
        ("/1/state/vars/team", json!(["dan"]), "should be a group of players"),
        ("/1/state/layers/height", json!([[0]]), "should be 4 rows of 5 values"),
        ("/1/planned", json!(["Fly"]), "should be a list of this player's actions"),
        ("/1/planned", json!(["Turn(left)"]), "cannot lead to"),
        ("/1/legal", json!([]), "`legal` lacks"),
    ];
    for (pointer, value, expected) in cases {
        let mut changed = sound.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        assert_refused(
            &tell(&workspace, game, changed.as_array().unwrap()),
            &["bad-message", "<stdin>:", expected],
        );
    }
}

#[test]
fn unknown_fields_and_messages_are_passed_over() {
    let workspace = Workspace::new();
    let mut messages = opening(&workspace, "connect_four", "Drop(0)", 1);
    messages[1]["state"]["weather"] = json!("fine");
    messages.insert(1, json!({"type": "chat"}));
    assert!(tell(&workspace, "connect_four", &messages).success().starts_with("Drop("));
}

#[test]
fn bad_text_is_shown_in_its_place() {
    let cases = [
        ("json", "r\n1 1 2 2\n", ["bad-message", "<stdin>:1:1", "--protocol hackerrank"]),
        ("json", "\n{\"type\": é}\n", ["bad-message", "<stdin>:2:10", "not a JSON object"]),
        ("json", "{\"type\": \"sta", ["bad-message", "<stdin>:1:", "not a JSON object"]),
        ("hackerrank", "", ["bad-position", "<stdin>", "the player to move"]),
        ("hackerrank", "r\n0 0 0 2\n2 3\nr-g\n", ["bad-position", "<stdin>:3:1", "1 row, not 2"]),
        ("waterloo", "3\n", ["bad-position", "<stdin>:1:1", "a width and a height"]),
        ("waterloo", "0 0\n", ["bad-position", "<stdin>:1:1", "from 1 up"]),
        ("waterloo", "999 999\n", ["limit-board", "<stdin>:1:1", "999 by 999"]),
        ("waterloo", "3 2\n1 2\n", ["bad-position", "<stdin>:1:1", "ends after 1 row"]),
        ("waterloo", "2 3\n1 2\n", ["bad-position", "<stdin>:2:1", "too long"]),
        ("waterloo", "3 1\n1-2\n", ["bad-position", "<stdin>:2:2", "cannot hold '-'"]),
        ("waterloo", "3 1\n1 1\n", ["bad-position", "<stdin>:1:1", "2 cells drawn with `1`"]),
    ];
    for (protocol, input, expected) in cases {
        assert_refused(
            &Workspace::new().run_with_input(&["bot", "tron", "--protocol", protocol], input),
            &expected,
        );
    }
}

#[test]
fn what_cannot_be_a_bot_is_refused() {
    let cases: [(&[&str], &str); 4] = [
        (&["tron", "--agent", "human"], "only as `random`, `mcts` or `search`"),
        (&["tron", "--agent", "json:true"], "a program is a bot already"),
        (&["battle", "--set", "block=20"], "from the referee"),
        (&["tron_four", "--protocol", "waterloo"], "for two players"),
    ];
    for (arguments, expected) in cases {
        assert_refused(&Workspace::new().run(&[&["bot"], arguments].concat()), &[expected]);
    }
    assert_eq!(Workspace::new().run(&["bot", "tron", "--protocol", "uci"]).status, 2);
}
