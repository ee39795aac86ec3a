//! Shards, and merging their folders.

use std::process::Command;

use super::{arena, assert_recordings_replay, assert_refused, read, records, standings};
use crate::support::Desk;

const LINE: &str = "tron a=random b=random c=random --games 5";

/// Runs shards 1 to 4 at once. `{}` in `out` is the shard.
fn run_shards(desk: &Desk, out: &str) {
    let line = format!("arena {LINE} --shard {{}}/4 --out {out}");
    let mut parallel = Command::new("parallel");
    parallel.current_dir(desk.path()).env("PARALLEL_HOME", desk.path());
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
            scope.spawn(move || desk.run(&line.split(' ').collect::<Vec<_>>()).success());
        }
    });
}

#[test]
fn a_folder_each_merges_into_the_standings_of_a_plain_run() {
    let desk = Desk::new();
    let plain = standings(&desk, &format!("{LINE} --out plain"));
    run_shards(&desk, "part{}");
    assert_eq!(records(&desk, "part4").len(), 3);
    assert_eq!(standings(&desk, "--merge part3 part1 part4 part2 --out all"), plain);
    assert_eq!(records(&desk, "all"), records(&desk, "plain"));
    assert_recordings_replay(&desk, "all");
    assert_eq!(arena(&desk, "--merge all").success(), arena(&desk, LINE).success());
}

#[test]
fn shards_can_share_a_folder() {
    let desk = Desk::new();
    let plain = standings(&desk, LINE);
    run_shards(&desk, "shared");
    assert_eq!(standings(&desk, "--merge shared"), plain);
    assert_eq!(standings(&desk, &format!("{LINE} --out shared --shard 2/4"))["games"], 4);
    assert_eq!(standings(&desk, &format!("{LINE} --out shared")), plain);
    assert_eq!(records(&desk, "shared").len(), 15);
}

#[test]
fn copies_count_once_and_missing_games_are_named() {
    let desk = Desk::new();
    arena(&desk, &format!("{LINE} --shard 1/2 --out odd")).success();
    arena(&desk, &format!("{LINE} --shard 1/3 --out third")).success();
    let ran = arena(&desk, "--merge odd third odd --out all --json");
    assert!(ran.stderr.contains("lack 5 games: 2, 6, 8, 12 and 14"), "{}", ran.stderr);
    let partial = ran.json();
    assert_eq!([&partial["games"], &partial["missing"]], [10, 5]);
    assert_eq!(standings(&desk, "--merge odd --out all"), partial);
    assert_eq!(standings(&desk, "--merge all --out ./all"), partial);
    assert_eq!(standings(&desk, &format!("{LINE} --out all")), standings(&desk, LINE));
    assert_eq!(records(&desk, "all").len(), 15);
}

#[test]
fn conflicts_and_other_tournaments_are_refused() {
    let desk = Desk::new();
    for folder in ["one", "two", "other --seed 1"] {
        arena(&desk, &format!("{LINE} --jobs 1 --out {folder}")).success();
    }
    let results = "two/results/1-of-1.jsonl";
    desk.write(results, read(&desk, results).replacen("\"steps\":", "\"steps\":9", 1));
    assert_refused(&desk, "--merge one two --out all", &["game 1 has two different results", "line 1 of"]);
    assert_refused(&desk, "--merge one other --out all", &["--seed: 1, not 0"]);
    assert_refused(&desk, "--merge one --out other", &["--seed: 1, not 0"]);
    assert_refused(&desk, "--merge one nowhere", &["`nowhere` is no tournament's folder"]);
    assert!(!desk.path().join("all").exists());
}
