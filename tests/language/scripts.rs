//! The statements of match scripts.

use gridlaw::{Code, Source};

use super::harness::{assert_errors, completed, findings, plays, stops, with_script};
use crate::support::Workspace;

const RULES: &str =
    "param gain = 1\nstat n = 0\non start { a.n = 5 }\naction Add { n += gain }\nwin when n >= 9";

#[test]
fn given_applies_after_on_start_and_before_the_first_results() {
    plays(RULES, "given a.n += 1; expect a.n == 6");
    plays(RULES, "given b.n = 9; expect b wins; expect a loses");
}

#[test]
fn expect_plays_only_what_is_queued_above_it() {
    plays(
        RULES,
        "a: Add; a: Add; b: Pass Pass; expect a.n == 7; expect unfinished; a: Add Add; b: Pass Add; expect a wins",
    );
}

#[test]
fn every_kind_of_expectation_can_fail() {
    for claim in ["a wins", "a loses", "draw", "a.n == 4"] {
        stops(Code::ExpectFailed, RULES, &format!("expect {claim}"));
    }
    stops(Code::ExpectFailed, RULES, "given a.n = 9; expect unfinished");
}

#[test]
fn a_short_queue_is_an_error() {
    stops(Code::MissingAction, RULES, "a: Add Add; b: Add");
}

#[test]
fn actions_after_the_end_are_only_a_warning() {
    let rules = completed(&with_script(RULES, "set gain = 9; a: Add Add; b: Pass; expect a wins"));
    let found = findings(&Source::new("game.rules", &rules));
    assert_eq!(
        found.iter().map(|it| (it.code(), it.is_warning())).collect::<Vec<_>>(),
        [(Code::LeftoverActions, true)]
    );
}

#[test]
fn a_script_finds_its_game_and_map_beside_itself() {
    let workspace = Workspace::new();
    workspace.write("rules/game.rules", completed("terrain floor '.'\nboard [\".\"]"));
    workspace.write("matches/wide.map", "...\n");
    let script = "play \"../rules/game.rules\"\nseed 3\nmap \"wide.map\"\nexpect cols == 3\n";
    assert_errors(&Source::read(workspace.write("matches/one.match", script)).unwrap(), &[]);
}
