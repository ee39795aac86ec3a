use serde_json::Value as Json;

use crate::support::{Workspace, root};

pub const EVERY_TYPE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/protocols/every_type.rules");

/// Three rows of five, drawn as the Waterloo contest drew its maps, and saved on Windows.
pub const SMALL_MAP: &str = "5 3\r\n1  # \r\n #   \r\n    2\r\n";

/// An agent that answers with `replies`, and saves its input in the file `notes`.
pub fn scripted(
    workspace: &Workspace,
    protocol: &str,
    notes: &str,
    lines: usize,
    replies: &[&str],
) -> String {
    let (script, notes) = (root().join("tests/protocols/scripted.py"), workspace.path().join(notes));
    let words = ["python3", script.to_str().unwrap(), notes.to_str().unwrap(), &lines.to_string()];
    format!("{protocol}:{}", shell_words::join(words.iter().chain(replies)))
}

/// `gridlaw bot` as an agent.
pub fn own_bot(game: &str, protocol: &str, agent: &str) -> String {
    let words = [env!("CARGO_BIN_EXE_gridlaw"), "bot", game, "--protocol", protocol, "--agent", agent];
    format!("{protocol}:{}", shell_words::join(words))
}

/// Plays a match in which nobody can run out of time, and records it as `played.match`.
#[track_caller]
pub fn play(workspace: &Workspace, game: &str, agents: &[String], flags: &[&str]) -> Json {
    let mut arguments = vec!["play", game, "--json", "--seed", "987654321", "--time-ms", "60000"];
    arguments.extend(["--record", "played.match"]);
    arguments.extend(agents.iter().map(String::as_str).chain(flags.iter().copied()));
    workspace.run(&arguments).json()
}

#[track_caller]
pub fn assert_no_forfeit(workspace: &Workspace, result: &Json) {
    for (name, player) in result["players"].as_object().unwrap() {
        let log =
            std::fs::read_to_string(workspace.path().join(format!("played.{name}.log"))).unwrap_or_default();
        assert_eq!(player["forfeit"], Json::Null, "{}{log}", read_notes(workspace, "played.match"));
    }
    assert_ne!(result["steps"], 0);
}

pub fn read_notes(workspace: &Workspace, notes: &str) -> String {
    std::fs::read_to_string(workspace.path().join(notes)).unwrap()
}

pub fn messages(text: &str) -> Vec<Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn sample() -> String {
    std::fs::read_to_string(root().join("tests/data/tron/sample.txt")).unwrap()
}

/// The sample in the form of the fixed-size game.
pub fn sample_without_sizes() -> String {
    sample().replace("15 15\n", "")
}
