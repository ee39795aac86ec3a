//! Random openings.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{assert_recordings_replay, assert_refused, random_agents, read, records, standings};
use crate::support::Workspace;

/// The lines of `run --trace` for a game of the folder `cup`.
fn trace(workspace: &Workspace, record: &Value) -> Vec<Value> {
    let recording = format!("cup/{}", record["recording"].as_str().unwrap());
    let lines = workspace.run(&["run", &recording, "--trace"]).success();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_pairing_and_seating_meets_the_same_openings_and_draws() {
    let workspace = Workspace::new();
    workspace.write(
        "gusts.rules",
        "game \"Gusts\" extends tron\nvar wind = 0\nafter step { wind = random(1 to 999) }\n",
    );
    standings(&workspace, &format!("gusts.rules {} --games 4 --openings 3 --out cup", random_agents(3)));

    let games: Vec<(Value, Vec<Value>)> = records(&workspace, "cup")
        .iter()
        .map(|record| (record["seed"].clone(), trace(&workspace, record)))
        .collect();
    for rotation in games.chunks(6) {
        assert!(
            rotation.iter().all(|(seed, steps)| *seed == rotation[0].0 && steps[..3] == rotation[0].1[..3])
        );
        assert!(
            rotation.iter().all(|(_, steps)| steps[2]["opening"] == true && steps[3]["opening"] == false)
        );
        let distinct: BTreeSet<String> = rotation.iter().map(|(_, steps)| format!("{steps:?}")).collect();
        assert!(distinct.len() >= 5, "the agents' own draws differ from game to game");
    }
    assert_ne!(games[0].1[..3], games[6].1[..3]);
    assert_recordings_replay(&workspace, "cup");
}

#[test]
fn an_opening_is_whole_rounds() {
    let workspace = Workspace::new();
    assert_eq!(
        standings(&workspace, "battle random random --games 2 --openings 4 --out cup")["opening_steps"],
        6
    );
    assert!(read(&workspace, "cup/games/000001.match").contains("\nopening 6 steps\n"));
    assert_eq!(standings(&workspace, "battle random random --games 4 --openings 6 --out cup")["games"], 4);
    assert_refused(&workspace, "battle random random --games 4 --out cup", &["--openings: 6, not 0"]);
}

#[test]
fn an_opening_leaves_the_match_unfinished_or_is_an_error() {
    let workspace = Workspace::new();
    standings(&workspace, "tic_tac_toe random random --games 20 --openings 8 --out cup");
    assert!(records(&workspace, "cup").iter().all(|record| record["steps"] == 9));
    assert_refused(
        &workspace,
        "tic_tac_toe random random --games 2 --openings 9",
        &["no opening of 9 random steps"],
    );
    assert_refused(
        &workspace,
        "tron random random --games 2 --openings 9 --max-steps 9",
        &["lower `--openings`"],
    );
}

#[test]
fn shards_and_threads_change_no_opening() {
    let workspace = Workspace::new();
    let line = format!("tron_four {} --games 4 --openings 5", random_agents(5));
    for shard in 1..=3 {
        standings(&workspace, &format!("{line} --shard {shard}/3 --out part{shard} --jobs {shard}"));
    }
    assert_eq!(standings(&workspace, "--merge part1 part2 part3"), standings(&workspace, &line));
}
