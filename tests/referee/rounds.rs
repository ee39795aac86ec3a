//! What agents are offered, and shown, when they commit a round of several steps.

use crate::support::{RunOutput, Workspace};

/// Whoever takes the one coin leaves none for later steps.
const COIN: &str = r#"
game "Coin"
player a
player b
var coins = 1
stat taken = 0
turns simultaneous, 2 steps
action Wait { }
action Take {
  when coins > 0
  coins -= 1
  taken += 1
}
end when round > 1
score taken
"#;

fn two_people(rules: &str, typed: &str) -> (Workspace, RunOutput) {
    let workspace = Workspace::new();
    workspace.write("game.rules", rules);
    let arguments = ["play", "game.rules", "human", "human", "--record", "m.match", "--json"];
    let ran = workspace.run_with_input(&arguments, typed);
    (workspace, ran)
}

#[test]
fn a_later_step_offers_what_ones_own_choices_leave() {
    let (_, ran) = two_people(COIN, "Take\nTake\nWait\nWait\nWait\n");
    assert!(ran.stderr.contains("`Take` would not be legal"), "{}", ran.stderr);
    assert_eq!(ran.json()["winner"], "a");
}

#[test]
fn a_plan_that_another_has_spoilt_is_judged_when_it_is_played() {
    // `b` is offered Take in the second step, as it cannot know that `a` takes the coin in the first.
    let typed = "Take Wait\nWait Take\n";
    let (workspace, ran) = two_people(COIN, typed);
    assert!(!ran.stderr.contains("is not legal now"), "{}", ran.stderr);
    let result = ran.json();
    assert_eq!(result["players"]["b"]["forfeit"], "illegal");
    assert_eq!(result["players"]["b"]["remark"], "`Take` is refused: `coins > 0` is false, as `coins` is 0");
    assert_eq!(workspace.run(&["run", "m.match", "--json"]).json()["players"]["b"]["forfeit"], "illegal");

    let (_, forgiven) = two_people(&format!("{COIN}on illegal {{ taken += 5 }}"), typed);
    assert_eq!(forgiven.json()["winner"], "b");
}

#[test]
fn planning_goes_on_though_ones_own_first_step_would_win() {
    let (_, ran) = two_people(&format!("{COIN}win when taken > 0"), "Take Wait\nWait Wait\n");
    assert_eq!(ran.stderr.matches("plans step 1").count(), 2);
    assert_eq!(ran.json()["steps"], 1);
}

#[test]
fn an_unforeseen_turn_is_asked_for_when_it_comes() {
    let rules = r#"
game "Again"
player a
player b
stat moves = 0
turns alternate, 3 steps
action Walk { moves += 1 }
action Hop {
  moves += 1
  again
}
end when round > 1
score moves
"#;
    // `a` expects steps 1 and 3, and `b` only step 2. `b` hops, and so plans step 3 too.
    let (_, ran) = two_people(rules, "Walk Walk\nHop Walk\n");
    assert_eq!(ran.json()["winner"], "b");

    // `c` plans only step 3 of 5. With `b` out, step 5 falls to it too.
    let three = format!("{}player c\naction Leave {{ lose }}", rules.replace("3 steps", "5 steps"));
    let workspace = Workspace::new();
    workspace.write("game.rules", three);
    let typed = "Walk Walk\nLeave Walk\nWalk\nWalk\n";
    let ran = workspace.run_with_input(&["play", "game.rules", "human", "human", "human", "--json"], typed);
    let result = ran.json();
    assert_eq!((&result["steps"], &result["players"]["c"]["stats"]["moves"]), (&5.into(), &2.into()));
}

#[test]
fn what_is_foreseen_does_not_foretell_the_draws() {
    let rules = r#"
game "Roll"
player a
var roll = 0
turns simultaneous, 2 steps
action Roll { roll = random(1 to 1_000_000_000) }
action Wait { }
end when round > 1
"#;
    let workspace = Workspace::new();
    workspace.write("game.rules", rules);
    let ran =
        workspace.run_with_input(&["play", "game.rules", "human", "--seed", "5", "--json"], "Roll\nWait\n");
    let shown: Vec<&str> = ran.stderr.lines().filter_map(|line| line.strip_prefix("  roll = ")).collect();
    let foreseen: i64 = shown[1].parse().unwrap();
    assert_ne!(foreseen, 0);
    assert_ne!(ran.json()["vars"]["roll"], foreseen);
}
