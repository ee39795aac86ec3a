//! `--sprt`, the sequential test that ends a tournament of two agents early.

use serde_json::json;

use super::{FIRST_WINS, arena, read, standings};
use crate::support::Workspace;

#[cfg(unix)]
#[test]
fn a_rout_ends_after_ten_pairs() {
    let workspace = Workspace::new();
    let table = standings(&workspace, "tic_tac_toe broken=json:false sound=random --sprt --time-ms 60000");
    assert_eq!((&table["games"], &table["sprt"]["stronger"]), (&json!(20), &json!("sound")));
}

#[test]
fn a_better_seat_makes_nobody_stronger() {
    let workspace = Workspace::new();
    workspace.write("first.rules", FIRST_WINS);
    let table = standings(&workspace, "first.rules random random --sprt");
    assert_eq!((&table["games"], &table["sprt"]["verdict"]), (&json!(40), &json!("even")));
    // Each level pair multiplies the likelihood of a lead of 100 Elo by 0.7199, so 15 pairs take it below 0.01.
    assert_eq!(
        standings(&workspace, "first.rules random random --sprt --sprt-margin 100 --sprt-beta 0.01")["games"],
        30
    );
    assert!(arena(&workspace, "first.rules random random --sprt --games 39").success().contains("undecided"));
}

#[test]
fn threads_and_resuming_change_nothing() {
    let workspace = Workspace::new();
    let line = "tic_tac_toe random random --sprt";
    let plain = standings(&workspace, &format!("{line} --jobs 1"));
    assert_eq!(plain["missing"], 0);
    assert_eq!(
        standings(&workspace, &format!("{line} --games 31 --out out"))["sprt"]["verdict"],
        "undecided"
    );
    assert_eq!(standings(&workspace, &format!("{line} --jobs 8 --out out")), plain);

    // The verdict is the same if the stored results are out of order, and one of them is missing.
    let results = "out/results/1-of-1.jsonl";
    let lines = read(&workspace, results);
    workspace.write(
        results,
        lines.split_inclusive('\n').skip(1).collect::<Vec<_>>().into_iter().rev().collect::<String>(),
    );
    assert_eq!(standings(&workspace, &format!("{line} --jobs 2 --out out")), plain);
    assert_eq!(standings(&workspace, "--merge out"), plain);
}
