//! The figures, against answers that the engine did not produce.

use serde_json::{Value, json};

use super::{balance, lottery, points};
use crate::support::Workspace;

#[track_caller]
fn assert_holds(interval: &Value, truth: f64) {
    let [low, high] = [0, 1].map(|end| interval[end].as_f64().unwrap());
    assert!((low..=high).contains(&truth), "{truth} is not in {interval}");
}

#[test]
fn random_tron_has_the_shares_of_the_hand_written_baseline() {
    let report = balance(&Workspace::new(), "tron --json").json();
    let point = &points(&report)[0];
    assert_eq!((&point["games"], &point["settings"]), (&json!(10_000), &json!({})));
    assert_holds(&point["win_interval"][0], 0.473);
    assert_holds(&point["win_interval"][1], 0.473);
    assert_holds(&point["draw_interval"], 0.054);
}

/// The chances of a win for each player and of a draw, and the mean length, from this position on.
fn exact_tic_tac_toe(mover: usize, marks: [u16; 2]) -> [f64; 4] {
    const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
    let taken = marks[0] | marks[1];
    let mut outcome = [0.0, 0.0, 0.0, f64::from(taken.count_ones())];
    if LINES.iter().any(|line| line & !marks[1 - mover] == 0) {
        outcome[1 - mover] = 1.0;
        return outcome;
    } else if taken == 0o777 {
        outcome[2] = 1.0;
        return outcome;
    }
    let mut mean = [0.0; 4];
    for cell in (0..9).filter(|cell| taken >> cell & 1 == 0) {
        let mut next = marks;
        next[mover] |= 1 << cell;
        for (sum, part) in mean.iter_mut().zip(exact_tic_tac_toe(1 - mover, next)) {
            *sum += part / f64::from(9 - taken.count_ones());
        }
    }
    mean
}

#[test]
fn random_tic_tac_toe_has_the_exact_shares() {
    let [first, second, draws, steps] = exact_tic_tac_toe(0, [0, 0]);
    let report = balance(&Workspace::new(), "tic_tac_toe --games 20000 --json").json();
    let point = &points(&report)[0];
    assert_holds(&point["win_interval"][0], first);
    assert_holds(&point["win_interval"][1], second);
    assert_holds(&point["draw_interval"], draws);
    assert!((point["mean_steps"].as_f64().unwrap() - steps).abs() < 0.03);
    assert_eq!(point["step_range"], json!([5, 9]));
    assert_eq!(point["beyond_noise"], true);
}

#[test]
fn a_search_draws_tic_tac_toe() {
    let report =
        balance(&Workspace::new(), "tic_tac_toe --agent mcts:iterations=3000 --games 6 --json").json();
    assert_eq!(points(&report)[0]["draw_share"], 1.0);
    assert_eq!(report["closest_to_even"], Value::Null);
}

#[test]
fn the_thread_count_changes_nothing_but_the_seed_does() {
    let workspace = Workspace::new();
    for study in [
        "battle --games 41 --sweep PoisonPowder.damage=60..90:30",
        "snake --games 23",
        "tron --agent mcts:iterations=10 --games 11",
    ] {
        let with = |flags: &str| balance(&workspace, &format!("{study} --json {flags}")).json();
        let alone = with("--jobs 1");
        assert_eq!(alone, with("--jobs 5"));
        assert_ne!(alone["points"], with("--jobs 1 --seed 1")["points"]);
    }
}

#[test]
fn every_setting_gets_the_same_seeds() {
    let workspace = lottery();
    let swept = balance(&workspace, "lottery.rules --sweep odds=10..30:10 --games 999 --json").json();
    let alone = balance(&workspace, "lottery.rules --set odds=20 --games 999 --json").json();
    assert_eq!(points(&swept)[1]["win_share"], points(&alone)[0]["win_share"]);
}

#[test]
fn actions_are_counted_by_row_and_by_seat() {
    let workspace = Workspace::new();
    let rules = r#"game "Chores"
        player ann
        player bob
        turns alternate
        action Sweep(room in 1 to 3) { when me == ann }
        action Cook { when me == bob }
        action Rest { when step > 9 }
        draw when round == 3"#;
    workspace.write("chores.rules", rules);
    let report = balance(&workspace, "chores.rules --games 10 --json").json();
    let point = &points(&report)[0];
    assert_eq!(point["action_share"], json!({"Sweep": 0.5, "Cook": 0.5, "Rest": 0.0}));
    assert_eq!(point["action_share_by_seat"][1], json!({"Sweep": 0.0, "Cook": 1.0, "Rest": 0.0}));
    assert_eq!(report["rule_files"][0]["never_used"], json!(["Rest"]));
    let text = balance(&workspace, "chores.rules --games 10").success();
    super::assert_says(&text, "Never used: Rest. Never used by ann: Cook. Never used by bob: Sweep.");
}
