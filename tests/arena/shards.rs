//! Shards, and merging their folders.

use std::process::Command;

use super::{arena, assert_recordings_replay, assert_refused, read, records, standings};
use crate::support::Workspace;

const LINE: &str = "tron a=random b=random c=random --games 5";

/// Runs shards 1 to 4 at once. A `{}` in `out` is replaced by the shard's number.
fn run_shards(workspace: &Workspace, out: &str) {
    let line = format!("arena {LINE} --shard {{}}/4 --out {out}");
    let mut parallel = Command::new("parallel");
    parallel.current_dir(workspace.path()).env("PARALLEL_HOME", workspace.path());
    let version = Command::new("parallel").arg("--version").output();
    if version.is_ok_and(|version| version.stdout.starts_with(b"GNU parallel")) {
        let program = shell_words::quote(env!("CARGO_BIN_EXE_gridlaw"));
        let ran =
            parallel.args(["-j4", &format!("{program} {line}"), ":::", "1", "2", "3", "4"]).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        return;
    }
    eprintln!("GNU parallel is not installed, so the shards run as plain processes");
    std::thread::scope(|scope| {
        for shard in ["1", "2", "3", "4"] {
            let line = line.replace("{}", shard);
            scope.spawn(move || workspace.run(&line.split(' ').collect::<Vec<_>>()).success());
        }
    });
}

#[test]
fn a_folder_each_merges_into_the_standings_of_a_plain_run() {
    let workspace = Workspace::new();
    let plain = standings(&workspace, &format!("{LINE} --out plain"));
    run_shards(&workspace, "part{}");
    assert_eq!(records(&workspace, "part4").len(), 3);
    assert_eq!(standings(&workspace, "--merge part3 part1 part4 part2 --out all"), plain);
    assert_eq!(records(&workspace, "all"), records(&workspace, "plain"));
    assert_recordings_replay(&workspace, "all");
    assert_eq!(arena(&workspace, "--merge all").success(), arena(&workspace, LINE).success());
}

#[test]
fn shards_can_share_a_folder() {
    let workspace = Workspace::new();
    let plain = standings(&workspace, LINE);
    run_shards(&workspace, "shared");
    assert_eq!(standings(&workspace, "--merge shared"), plain);
    assert_eq!(standings(&workspace, &format!("{LINE} --out shared --shard 2/4"))["games"], 4);
    assert_eq!(standings(&workspace, &format!("{LINE} --out shared")), plain);
    assert_eq!(records(&workspace, "shared").len(), 15);
}

#[test]
fn copies_count_once_and_missing_games_are_named() {
    let workspace = Workspace::new();
    arena(&workspace, &format!("{LINE} --shard 1/2 --out odd")).success();
    arena(&workspace, &format!("{LINE} --shard 1/3 --out third")).success();
    let ran = arena(&workspace, "--merge odd third odd --out all --json");
    assert!(ran.stderr.contains("lack 5 games: 2, 6, 8, 12 and 14"), "{}", ran.stderr);
    let partial = ran.json();
    assert_eq!([&partial["games"], &partial["missing"]], [10, 5]);
    assert_eq!(standings(&workspace, "--merge odd --out all"), partial);
    assert_eq!(standings(&workspace, "--merge all --out ./all"), partial);
    assert_eq!(standings(&workspace, &format!("{LINE} --out all")), standings(&workspace, LINE));
    assert_eq!(records(&workspace, "all").len(), 15);
}

#[test]
fn conflicts_and_other_tournaments_are_refused() {
    let workspace = Workspace::new();
    for folder in ["one", "two", "other --seed 1"] {
        arena(&workspace, &format!("{LINE} --jobs 1 --out {folder}")).success();
    }
    let results = "two/results/1-of-1.jsonl";
    workspace.write(results, read(&workspace, results).replacen("\"steps\":", "\"steps\":9", 1));
    assert_refused(
        &workspace,
        "--merge one two --out all",
        &["game 1 has two different results", "line 1 of"],
    );
    assert_refused(&workspace, "--merge one other --out all", &["--seed: 1, not 0"]);
    assert_refused(&workspace, "--merge one --out other", &["--seed: 1, not 0"]);
    assert_refused(&workspace, "--merge one nowhere", &["`nowhere` is no tournament's folder"]);
    assert!(!workspace.path().join("all").exists());
}
