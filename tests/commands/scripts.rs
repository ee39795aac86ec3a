//! The rules of match scripts, as `gridlaw run` applies them.

use crate::support::{RunOutput, Workspace};
use crate::support::{assert_mentions, assert_refused};

/// A game with no `on illegal`.
const SHOP: &str = r#"game "Shop"
player a
player b
stat coins = 3
turns simultaneous
action Wait { }
action Buy {
  cost coins: 2
}
action Boast {
  when coins >= 7
}
lose when coins > 9
"#;

fn run(script: &str) -> RunOutput {
    let workspace = Workspace::new();
    workspace.write("matches/shop.rules", SHOP);
    workspace.write("matches/corridor.txt", "r#g--\n");
    workspace.write("matches/a.match", script);
    workspace.run(&["run", "matches/a.match", "--json"])
}

#[test]
fn a_script_that_runs_out_is_unfinished() {
    let result = run("play battle\nfirst: Guard\nsecond: Guard\n").json();
    assert_eq!(result["result"], "unfinished");
    assert!(result["winner"].is_null());
    assert_eq!([&result["steps"], &result["rounds"]], [1, 1]);
}

#[test]
fn a_short_queue_is_an_error() {
    let ran = run("play battle\nfirst: Guard Heal\nsecond: Guard\n");
    assert_refused(&ran, &["missing-action", "`second`", "step 2", "a.match:2:14"]);
}

#[test]
fn a_trapped_players_queue_may_be_short() {
    assert_eq!(run("play tron\nmap \"corridor.txt\"\ng: RIGHT\n").json()["winner"], "g");
}

#[test]
fn actions_left_over_get_a_warning() {
    let ran = run("play tron\nr: UP DOWN DOWN\ng: UP\n");
    assert_mentions(&ran.stderr, &["warning", "`r` has 2 actions left over", "a.match:2:7"]);
    assert_eq!(ran.json()["winner"], "g");
}

#[test]
fn another_players_action_is_an_error_before_play() {
    let ran = run("play battle\nfirst: PoisonPowder\nsecond: Guard\n");
    assert_refused(&ran, &["unknown-action", "`PoisonPowder` is not one of `first`'s actions"]);
    assert_eq!(ran.stdout, "");
}

#[test]
fn an_unknown_action_is_an_error_even_after_the_end() {
    assert_refused(&run("play tron\nr: UP DWON\ng: UP\n"), &["unknown-action", "did you mean `DOWN`?"]);
}

#[test]
fn an_unpaid_cost_is_named_with_its_numbers() {
    let ran = run("play \"shop.rules\"\na: Buy Buy\nb: Wait Wait\n");
    assert_refused(&ran, &["step 2", "`a` cannot play `Buy`", "costs 2 coins", "has 1", "shop.rules:8:3"]);
}

#[test]
fn a_false_clause_is_named_with_its_numbers() {
    let ran = run("play \"shop.rules\"\na: Wait\nb: Boast\n");
    assert_refused(
        &ran,
        &["`b` cannot play `Boast`", "`coins >= 7` is false", "`coins` is 3", "shop.rules:11:8"],
    );
}

#[test]
fn each_kind_of_expectation_can_fail() {
    for claim in ["r wins", "g loses", "draw", "unfinished"] {
        let ran = run(&format!("play tron\nr: UP\ng: UP\nexpect {claim}\n"));
        assert_refused(&ran, &["expect-failed", "`g` has won"]);
    }
    assert_refused(&run("play battle\nexpect first.hp == 99\n"), &["expect-failed", "`first.hp` is 100"]);
}

#[test]
fn set_and_given_shape_the_start() {
    let result =
        run("play battle\nset charge = 7\ngiven first.mp = 20\nfirst: EnergyUp\nsecond: Guard\n").json();
    assert_eq!(result["players"]["first"]["stats"]["mp"], 27);
}
