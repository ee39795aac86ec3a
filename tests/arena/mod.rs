//! Tournaments, through the command line. `src/base/statistics/tests.rs` has the simulations of the ratings.

#[cfg(unix)]
mod bots;
mod folders;
mod growth;
#[cfg(unix)]
mod interruptions;
mod mistakes;
mod openings;
mod schedule;
mod sequential;
mod shards;
mod standings;
mod teams;

use crate::support::{RunOutput, Workspace};
use serde_json::Value;

/// A game that the first seat always wins.
const FIRST_WINS: &str =
    "game \"First\"\nplayer a\nplayer b\nturns alternate\naction Go(n in 1 to 1000) { win }\n";

/// Runs `gridlaw arena` with these arguments, which are split as a shell would split them.
fn arena(workspace: &Workspace, line: &str) -> RunOutput {
    let words = shell_words::split(&format!("arena {line}")).unwrap();
    workspace.run(&words.iter().map(String::as_str).collect::<Vec<_>>())
}

#[track_caller]
fn standings(workspace: &Workspace, line: &str) -> Value {
    arena(workspace, &format!("{line} --json")).json()
}

#[track_caller]
fn assert_refused(workspace: &Workspace, line: &str, wanted: &[&str]) {
    let ran = arena(workspace, line);
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""), "{}", ran.stderr);
    let unwrapped = ran.stderr.replace('│', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in wanted {
        assert!(unwrapped.contains(phrase), "no {phrase:?} in\n{}", ran.stderr);
    }
}

fn read(workspace: &Workspace, name: &str) -> String {
    std::fs::read_to_string(workspace.path().join(name)).unwrap()
}

/// The games in a folder, by number.
fn records(workspace: &Workspace, folder: &str) -> Vec<Value> {
    let mut records: Vec<Value> = Vec::new();
    for file in std::fs::read_dir(workspace.path().join(folder).join("results")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        records.extend(text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    }
    records.sort_by_key(|record| record["game"].as_u64());
    records
}

fn seated(record: &Value) -> Vec<&str> {
    record["seats"].as_array().unwrap().iter().map(|seat| seat["agent"].as_str().unwrap()).collect()
}

fn agent<'a>(standings: &'a Value, name: &str) -> &'a Value {
    standings["agents"].as_array().unwrap().iter().find(|agent| agent["name"] == name).unwrap()
}

/// The arguments for some random agents: `a=random b=random …`.
fn random_agents(count: u8) -> String {
    (b'a'..).take(count.into()).map(|letter| format!("{}=random ", char::from(letter))).collect()
}

#[track_caller]
fn assert_recordings_replay(workspace: &Workspace, folder: &str) {
    let records = records(workspace, folder);
    assert!(!records.is_empty());
    for record in records {
        let ran =
            workspace.run(&["run", &format!("{folder}/{}", record["recording"].as_str().unwrap()), "--json"]);
        assert_eq!(ran.stderr, "");
        let replayed = ran.json();
        assert_eq!((&replayed["result"], &replayed["steps"]), (&record["result"], &record["steps"]));
        let players = replayed["players"].as_object().unwrap().values();
        for (player, seat) in players.zip(record["seats"].as_array().unwrap()) {
            assert_eq!((&player["rank"], &player["forfeit"]), (&seat["rank"], &seat["forfeit"]));
        }
    }
}
