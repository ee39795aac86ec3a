//! How the referee reads a bot's answer.

use serde_json::{Value as Json, json};

use super::harness::{play, read_notes, scripted};
use crate::support::Workspace;

/// Plays one step, and returns the first player's result and the recording.
fn after(game: &str, protocol: &str, lines: usize, reply: &str) -> (Json, String) {
    let workspace = Workspace::new();
    let agents = [scripted(&workspace, protocol, "notes", lines, &[reply]), "random".to_owned()];
    let result = play(&workspace, game, &agents, &["--max-steps", "1"]);
    (
        result["players"].as_object().unwrap().values().next().unwrap().clone(),
        read_notes(&workspace, "played.match"),
    )
}

#[test]
fn an_action_may_be_bare_or_in_json() {
    for reply in ["Drop(3)", " drop( 3 )\r", "\"Drop(3)\"", r#"{"note": [1], "action": "Drop(3)"}"#] {
        assert_eq!(after("connect_four", "json", 0, reply).0["stats"]["discs"], json!([[5, 3]]), "{reply}");
    }
}

#[test]
fn an_illegal_action_is_no_fault() {
    let (player, recording) = after("connect_four", "json", 0, "Drop(7)");
    assert_eq!((&player["forfeit"], &player["fault"]), (&json!("illegal"), &Json::Null));
    assert!(recording.contains("never legal"), "{recording}");

    let (into_the_wall, recording) = after("tron", "hackerrank", 18, "UP");
    assert_eq!((&into_the_wall["rank"], &into_the_wall["forfeit"]), (&json!(2), &Json::Null));
    assert!(recording.contains("UP"), "{recording}");
}

#[test]
fn anything_else_is_unreadable_and_is_quoted() {
    let long = "(".repeat(3000);
    let cases = [
        ("connect_four", "json", 0, "Drop", "`Drop` takes 1 argument"),
        ("connect_four", "json", 0, "{'action': 'Drop(3)'}", "not JSON"),
        ("connect_four", "json", 0, r#"{"move": "Drop(3)"}"#, "no string called `action`"),
        ("connect_four", "json", 0, &long, "(…`"),
        ("tron", "hackerrank", 18, "my move: DOWN", "`my move: DOWN`"),
        ("tron", "hackerrank", 18, "\u{1b}[2JDOWN", "`␛[2JDOWN`"),
    ];
    for (game, protocol, lines, reply, remark) in cases {
        let (player, recording) = after(game, protocol, lines, reply);
        assert_eq!(player["fault"], "unreadable", "{reply}");
        assert!(recording.contains(remark) && recording.len() < 1000, "{recording}");
    }
}
