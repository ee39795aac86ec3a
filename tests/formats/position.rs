//! HackerRank's position format.

use serde_json::json;

use crate::support::{RunOutput, Workspace};
use crate::support::{assert_refused, read};

fn position(text: &str, flags: &[&str]) -> RunOutput {
    Workspace::new().run_with_input(&[&["position", "tron"], flags].concat(), text)
}

fn sample() -> String {
    read("tests/data/tron/sample.txt")
}

fn grid_after_down() -> String {
    read("tests/data/tron/sample_after_down.txt").trim_end().to_owned()
}

#[test]
fn the_sample_allows_only_down() {
    let workspace = Workspace::new();
    workspace.write("sample.txt", sample());
    assert_eq!(workspace.run(&["position", "tron", "sample.txt"]).success(), "DOWN\n");
}

#[test]
fn playing_down_gives_the_samples_next_grid() {
    let expected = format!("r\n8 1 12 8\n15 15\n{}\n", grid_after_down());
    assert_eq!(position(&sample(), &["--play", "r=DOWN"]).success(), expected);
}

#[test]
fn the_form_without_sizes_is_read_and_written() {
    let fixed_size = sample().replace("15 15\n", "");
    assert_eq!(position(&fixed_size, &[]).success(), "DOWN\n");
    let expected = format!("r\n8 1 12 8\n{}\n", grid_after_down());
    assert_eq!(position(&fixed_size, &["--play", "r=DOWN"]).success(), expected);
}

#[test]
fn line_breaks_carry_no_meaning() {
    for separator in [" ", "\r\n", "\n\n"] {
        assert_eq!(position(&sample().replace('\n', separator), &[]).success(), "DOWN\n");
    }
}

#[test]
fn the_first_word_says_whose_moves_are_listed() {
    assert_eq!(position(&sample().replacen('r', "g", 1), &[]).success(), "RIGHT\nUP\n");
}

#[test]
fn a_grid_may_hold_no_start_marks() {
    assert_eq!(position("r 0 0 0 1 2 3 --- ---", &[]).success(), "DOWN\n");
}

#[test]
fn a_trapped_bike_has_no_moves() {
    assert_eq!(position("r 0 0 0 2 1 4 r#g-", &[]).success(), "");
}

#[test]
fn a_result_is_judged_only_when_both_play() {
    let head_on = "r 0 0 0 2 1 3 r-g";
    let alone = position(head_on, &["--json", "--play", "r=RIGHT"]).json();
    assert_eq!(alone["result"], "unfinished");
    assert_eq!(alone["grid"], json!(["rrg"]));
    assert_eq!(alone["heads"], json!({"r": [0, 1], "g": [0, 2]}));
    assert_eq!(
        position(head_on, &["--json", "--play", "r=RIGHT", "--play", "g=LEFT"]).json()["result"],
        "draw"
    );
    assert_eq!(position(head_on, &["--json", "--play", "r=UP", "--play", "g=LEFT"]).json()["winner"], "g");
}

#[test]
fn a_faulty_position_is_refused() {
    let faults = [
        ("b 0 0 0 2 1 3 r-g", "the player to move"),
        ("r 0 0 5 2 1 3 r-g", "off the grid"),
        ("r 0 0 0 2 2 3 r-g", "1 row, not 2"),
        ("r 0 0 0 2 1 3 r-g-", "wrong length"),
        ("r 0 0", "ends"),
    ];
    for (text, problem) in faults {
        assert_refused(&position(text, &[]), &["bad-position", problem]);
    }
}

#[test]
fn a_faulty_play_is_refused() {
    assert_refused(&position(&sample(), &["--play", "r=UP"]), &["illegal-action", "`UP`"]);
    assert_refused(&position(&sample(), &["--play", "r=JUMP"]), &["unknown-action", "`JUMP`"]);
    assert_eq!(position(&sample(), &["--play", "DOWN"]).status, 2);
}
