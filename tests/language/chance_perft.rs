//! `perft --chance`, against counts that are worked out by hand.

use crate::support::{RunOutput, Workspace, assert_refused};

fn perft(rules: &str, depth: u32) -> RunOutput {
    let workspace = Workspace::new();
    workspace.write("game.rules", rules);
    workspace.run(&["perft", "game.rules", &depth.to_string(), "--chance"])
}

#[track_caller]
fn assert_counts(rules: &str, from_depth_zero: &[u128]) {
    for (depth, count) in (0..).zip(from_depth_zero) {
        assert_eq!(perft(rules, depth).success(), format!("{count}\n"), "at depth {depth}");
    }
}

#[test]
fn start_values_and_on_start_branch() {
    let rules = "player ann\nplayer bob\nstat luck = random(1 to 3)\nvar pot = 0\n\
        on start { pot = random(1 to 5) }\naction Wait { }";
    assert_counts(rules, &[45, 45]);
}

#[test]
fn outcomes_that_give_the_same_state_count_apart_and_an_ending_is_not_continued() {
    let rules = "player solo\naction Roll { if random(1 to 6) > 4 { win } }";
    assert_counts(rules, &[1, 6, 4 * 6, 16 * 6, 64 * 6]);
}

#[test]
fn a_draw_may_depend_on_an_earlier_one() {
    let domain = "player solo\nvar n = 0\naction Roll { n = random(1 to random(1 to 4)) }";
    assert_counts(domain, &[1, 10, 100]);
    // Only a 6 rolls again, twice at most.
    let chain = "player solo\nvar n = 0\n\
        action Roll { if random(1 to 6) == 6 { if random(1 to 6) == 6 { n = random(1 to 6) } } }";
    assert_counts(chain, &[1, 5 + 5 + 6, 16 * 16]);
}

#[test]
fn every_player_and_hook_of_a_step_branches() {
    let rules = "player ann\nplayer bob\nstat n = 0\naction Wait { }\naction Roll { n += random(1 to 3) }\n\
        after step { let p = random(players)\np.n += 1 }";
    assert_counts(rules, &[1, 4 * 4 * 2, 32 * 32]);
    assert_counts(&format!("{rules}\norder together"), &[1, 32]);
}

#[test]
fn a_game_without_draws_counts_as_it_does_without_the_flag() {
    assert_eq!(Workspace::new().run(&["perft", "tic_tac_toe", "4", "--chance"]).success(), "3024\n");
}

#[test]
fn the_deepest_count_fits_the_stack() {
    assert_eq!(perft("player solo\nvar n = 0\naction Roll { n = random(1 to 1) }", 10_000).success(), "1\n");
}

#[test]
fn too_many_outcomes_are_refused_at_the_draw_that_passes_the_limit() {
    let coins = "player solo\nvar n = 0\naction Toss { for _coin in 1 to 1000 { n += random(0 to 1) } }";
    assert_refused(&perft(coins, 1), &["limit-draws", "game.rules:3", "in step 1"]);
    let huge = "player solo\nvar n = random(1 to 9_000_000_000_000_000_000)\naction Wait { }";
    assert_refused(&perft(huge, 0), &["limit-draws", "game.rules:2", "at the start"]);
}
