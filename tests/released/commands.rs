//! The commands in `tests/data/released/commands.txt` still give the answers that the first release gave.

use serde_json::{Value as Json, json};

use crate::support::{Workspace, root};

/// Wording, places and statistics may improve. Every other field is a result, and may not change.
const FREE_FIELDS: [&str; 9] =
    ["message", "help", "file", "line", "column", "remark", "elo", "elo_interval", "win_interval"];

#[test]
fn every_stored_answer_is_given_again() {
    let folder = root().join("tests/data/released");
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let (commands, answers) = (read("commands.txt"), read("answers.jsonl"));
    let commands: Vec<&str> = commands.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(commands.len(), answers.lines().count());

    let workspace = Workspace::new();
    workspace.copy_folder(&folder.join("files"), "");
    for (command, stored) in commands.into_iter().zip(answers.lines()) {
        let stored: Json = serde_json::from_str(stored).unwrap();
        let given = answer(&workspace, command);
        assert!(says_all_of(&given, &stored), "`{command}` gave\n{given}\nbut the release gave\n{stored}");
    }
}

#[test]
fn an_answer_may_gain_fields_but_not_lose_or_change_them() {
    let stored = json!({"winner": "r", "help": "old words", "ranks": [1, 2]});
    assert!(says_all_of(&json!({"winner": "r", "help": "new", "ranks": [1, 2], "more": 1}), &stored));
    assert!(!says_all_of(&json!({"winner": "g", "help": "new", "ranks": [1, 2]}), &stored));
    assert!(!says_all_of(&json!({"winner": "r", "help": "new", "ranks": [1]}), &stored));
    assert!(!says_all_of(&json!({"winner": "r", "ranks": [1, 2]}), &stored));
}

fn answer(workspace: &Workspace, command: &str) -> Json {
    let ran = workspace.shell(&format!("gridlaw {command}"));
    let read_line = |line: &str| {
        if command.contains("--json") { serde_json::from_str(line).unwrap() } else { json!(line) }
    };
    let output: Vec<Json> = ran.stdout.lines().map(read_line).collect();
    json!({"status": ran.status, "output": output, "rules_differ": ran.stderr.contains("other-rules")})
}

fn says_all_of(new: &Json, old: &Json) -> bool {
    match (new, old) {
        (Json::Object(new), Json::Object(old)) => old.iter().all(|(name, old)| {
            new.get(name).is_some_and(|new| FREE_FIELDS.contains(&name.as_str()) || says_all_of(new, old))
        }),
        (Json::Array(new), Json::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| says_all_of(new, old))
        }
        _ => new == old,
    }
}
