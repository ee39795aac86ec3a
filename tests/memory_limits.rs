//! Under a limit on address space, as an online judge sets, a command gives its answer or a clear error.
#![cfg(target_os = "linux")]

use crate::support::{RunOutput, Workspace, assert_refused, read};

/// 64 MiB for a release build. The code of a debug build takes 10 MiB more.
const USUAL_LIMIT: usize = if cfg!(debug_assertions) { 74 } else { 64 };

const COMMANDS: [&str; 9] = [
    "judge cases.txt",
    "check battle",
    "table battle",
    "test tron",
    "run game.match",
    "play tron random random --seed 1",
    "perft connect_four 6 --jobs 2",
    "balance snake --games 300 --agent random --jobs 2",
    "arena tic_tac_toe a=random b=random --games 4 --jobs 2",
];

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("cases.txt", read("tests/data/battle/generated.in"));
    workspace.run(&["play", "tron", "random", "random", "--seed", "1", "--record", "game.match"]).success();
    workspace
}

fn run_within(workspace: &Workspace, mib: usize, command: &str) -> RunOutput {
    workspace.shell(&format!("ulimit -v {} && exec gridlaw {command}", mib * 1024))
}

#[test]
fn commands_give_their_usual_answers_within_64_mib() {
    let workspace = workspace();
    for command in COMMANDS {
        let usual = workspace.shell(&format!("gridlaw {command}")).success();
        assert_eq!(run_within(&workspace, USUAL_LIMIT, command).success(), usual, "{command}");
    }
}

#[test]
fn a_stack_that_does_not_fit_is_an_error() {
    let workspace = workspace();
    for command in COMMANDS {
        let ran = run_within(&workspace, 36, command);
        assert_refused(&ran, &["limit-nesting", "cannot reserve 33 MiB for the stack", "ulimit -v"]);
    }
}

/// Each start value needs the next, so checking the first recurses through all of them.
#[test]
fn deeply_nested_rules_load_within_64_mib() {
    let workspace = Workspace::new();
    let chain: String = (0..990).map(|index| format!("var v{index} = v{}\n", index + 1)).collect();
    let rest = "var v990 = 1\nplayer solo\naction Count { v0 += 1 }\nwin when v0 > 2\n";
    workspace.write("deep.rules", format!("game \"Deep\"\n{chain}{rest}"));
    assert_eq!(run_within(&workspace, USUAL_LIMIT, "perft deep.rules 2 --jobs 1").success(), "1\n");
}
