//! Hooks that follow a priority, such as `after attack`.

use gridlaw::{Code, Explanation};

use super::harness::{completed, fails, game, plays};
use crate::support::Workspace;

/// Each rule appends a digit to `order`.
const DIGITS: &str = "var order = 0
priority early > middle > late
action Pass { priority early }
action One {\npriority early\norder = 10 * order + 1\n}
action Four {\npriority late\norder = 10 * order + 4\n}
after step { order = 10 * order + 6 }
after late { order = 10 * order + 5 }
after middle { order = 10 * order + 3 }
after early { order = 10 * order + 2 }
";

#[test]
fn a_hook_runs_after_its_priority_in_every_step() {
    plays(DIGITS, "a: Four; b: One; expect order == 123456; a: Pass; b: Pass; expect order == 1234562356");
}

#[test]
fn an_explanation_shows_it_between_the_actions() {
    let game = game(DIGITS);
    let mut state = game.start_explained(0).unwrap();
    state.step(&[Some(game.action(0, "Four").unwrap()), Some(game.action(1, "One").unwrap())]).unwrap();
    let labels: Vec<String> = Explanation::of(&state).parts.into_iter().map(|part| part.label).collect();
    assert_eq!(labels, ["One", "after early", "after middle", "Four", "after late", "after step"]);
}

#[test]
fn after_step_keeps_its_meaning_beside_a_priority_of_that_name() {
    let rules = "var n = 0\npriority step > late\naction Pass { priority step }
action Add {\npriority late\nn += 1\n}\nafter step { n *= 10 }";
    plays(rules, "a: Add; b: Pass; expect n == 10");
}

#[test]
fn it_needs_a_priority_and_has_no_me() {
    fails(Code::UnknownName, "after attack { }");
    fails(Code::NotAvailable, &format!("{DIGITS}after early {{ lose }}"));
}

#[test]
fn a_variant_changes_each_priority_s_hook_apart() {
    let workspace = Workspace::new();
    workspace.write("base.rules", completed(DIGITS));
    let changes = "remove after middle\noverride after early { order = 10 * order + 7 }
override after late { order = 10 * order + 8 }\nafter late { order = 10 * order + 9 }";
    let test = "test \"it\" {\na: Four\nb: One\nexpect order == 174896\n}";
    workspace.write("child.rules", format!("game \"Child\" extends \"base.rules\"\n{changes}\n{test}\n"));
    workspace.shell("gridlaw test child.rules && gridlaw games child.rules --merged > one.rules && gridlaw test one.rules").success();
}
