//! Where the scripts that show hidden seat bias are saved.

use std::fs;

use super::assert_says;
use crate::support::Workspace;

const GRAB: &str = r#"
game "Grab"
param prize = 1
player ann
player bob
var left = prize
stat held = 0
turns simultaneous
action Grab {
  held += left
  left = 0
}
action Wait { }
win when held > 0
"#;

fn grab() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("grab.rules", GRAB);
    workspace
}

fn file_count(workspace: &Workspace) -> usize {
    fs::read_dir(workspace.path()).unwrap().count()
}

#[test]
fn the_script_is_shown_and_saved_and_replays() {
    let workspace = grab();
    let line = "gridlaw balance grab.rules --games 50 --sweep prize=3..3 --scripts out/bias --html page.html";
    let report = workspace.shell(&format!("{line} --json")).json();
    let conflict = &report["rule_files"][0]["bias"]["conflicts"][0];
    let script = fs::read_to_string(workspace.path().join("out/bias/grab-bias-1.match")).unwrap();
    assert_eq!(conflict["file"], "out/bias/grab-bias-1.match");
    assert_eq!(conflict["script"], script);
    assert_says(&script, "set prize=3");
    assert_eq!(workspace.shell("gridlaw run out/bias/grab-bias-1.match --json").json()["winner"], "ann");

    let text = workspace.shell(line).success();
    assert_says(&text, "Hidden seat bias at prize=3: `Grab` by `ann` runs before `Grab` by `bob`");
    assert_says(&text, "expect ann wins To watch it: gridlaw run out/bias/grab-bias-1.match");
    assert_says(&fs::read_to_string(workspace.path().join("page.html")).unwrap(), "expect ann wins");
}

#[test]
fn another_file_is_never_overwritten_and_the_same_script_is_saved_once() {
    let workspace = grab();
    let precious = workspace.write("grab-bias-1.match", "mine");
    for _ in 0..2 {
        assert_says(&workspace.shell("gridlaw balance grab.rules --games 5").success(), "grab-bias-2.match");
    }
    assert_eq!(fs::read_to_string(precious).unwrap(), "mine");
    assert_eq!(file_count(&workspace), 3);
}

#[test]
fn the_report_outlives_a_script_that_cannot_be_saved() {
    let workspace = grab();
    let text = workspace.shell("gridlaw balance grab.rules --games 5 --scripts grab.rules").success();
    assert_says(&text, "expect ann wins Its script is not saved:");
    let text = workspace.run_with_input(&["balance", "-", "--games", "5"], GRAB).success();
    assert_says(&text, "Hidden seat bias: `Grab`");
    assert_eq!(file_count(&workspace), 1);
}

#[test]
fn the_check_can_be_skipped() {
    let workspace = grab();
    let report = workspace.shell("gridlaw balance grab.rules --games 5 --no-bias-check --json").json();
    assert!(report["rule_files"][0]["bias"].is_null());
    assert_eq!(file_count(&workspace), 1);
}

#[test]
fn a_script_names_cells_and_directions_as_its_game_does() {
    let workspace = Workspace::new();
    let opening =
        "game \"Vane\"\nboard 2 by 2\ngrid hex\ncoordinates a1\nplayer ann\nplayer bob\nend when step == 30";
    for (state, effect, expected) in [
        ("var wind = stay", "wind = if me == ann then up_left else down_right", "expect wind == down_right"),
        ("var flag = none", "flag = if me == ann then a1 else a2", "expect a2 in flag"),
        (
            "var wind = stay\nvar gust = 0\nafter step { if step == 20 { wind = up_left } }",
            "if wind == up_left { gust = if me == ann then 1 else 2 }",
            "given wind = up_left",
        ),
    ] {
        workspace.write("vane.rules", format!("{opening}\n{state}\naction Blow {{ {effect} }}\n"));
        let report = workspace.shell("gridlaw balance vane.rules --games 5 --scripts . --json").json();
        let conflict = &report["rule_files"][0]["bias"]["conflicts"][0];
        assert_says(conflict["script"].as_str().unwrap(), expected);
        workspace.run(&["run", conflict["file"].as_str().unwrap()]).success();
    }
}
