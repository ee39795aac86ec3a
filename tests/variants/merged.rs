//! `games GAME --merged` prints a file with no parent that plays the same matches.

use gridlaw::{Game, Source, shipped_games};

use super::{assert_same_matches, load, siblings, variant};
use crate::support::{Workspace, assert_mentions, assert_refused, read};

/// Prints `game` merged, checks that the result plays the same matches, and gives its text.
#[track_caller]
pub(super) fn merged(workspace: &Workspace, game: &str) -> String {
    let text = workspace.run(&["games", game, "--merged"]).success();
    assert!(!text.lines().any(|line| line.starts_with("game ") && line.contains("\" extends ")), "{text}");
    let path = workspace.path().join(game);
    let original = Game::load(if path.exists() { path.to_str().unwrap() } else { game }).unwrap();
    assert_same_matches(&original, &load(&Source::new("merged.rules", &text)));
    text
}

fn merged_siblings(one: &str, two: &str, child: &str) -> String {
    let workspace = siblings(one, two);
    variant(&workspace, "child", &["one", "two"], child);
    merged(&workspace, "child.rules")
}

#[test]
fn every_shipped_game_plays_the_same_and_passes_its_tests() {
    let workspace = Workspace::new();
    for name in shipped_games() {
        workspace.write("merged.rules", merged(&workspace, name));
        workspace.run(&["test", "merged.rules"]).success();
    }
}

#[test]
fn poison_and_fortress_play_as_the_same_rules_in_one_file() {
    let workspace = Workspace::new();
    let both = workspace.write("both.rules", "game \"Both\" extends battle_poison, battle_fortress\n");
    let copied = Source::new("copied.rules", &read("tests/variants/poison_fortress.rules"));
    assert_same_matches(&load(&Source::read(both).unwrap()), &load(&copied));
    let comments = ["// damage from each dose of poison", "// A lunge can be used every other round"];
    assert_mentions(&merged(&workspace, "both.rules"), &comments);
}

#[test]
fn an_extension_joins_the_block_with_its_comments() {
    let one =
        "// Above.\nextend action Note { // Beside.\n  // Within.\n  when hp > 5 // After.\n  hp -= 1\n}";
    let text = merged_siblings(one, "extend action Note { mp += 1 } // At the end.", "");
    let expected = "action Note {\n  // Above.\n  // Beside.\n  // Within.\n  when hp > 5 // After.\n  \
                    log = log % 1000 * 10 + bonus\n  hp -= 1\n  mp += 1 // At the end.\n}\n";
    assert!(text.contains(expected), "{text}");
}

#[test]
fn a_let_that_would_hide_another_name_is_renamed() {
    let one =
        "extend action Add {\n let n = 7\n let mp = 4\n when mp < n\n let bonus = 50\n hp -= bonus % n\n}
               extend action Own for a { hp += n + mp }";
    let two =
        "extend action Add {\n let k = 1\n hp += bonus + k\n}\nextend action Own {\n let k = 2\n hp -= k\n}";
    let text = merged_siblings(one, two, "");
    assert_mentions(&text, &["let n_2 = 7", "let bonus_2 = 50", "hp += n_2 + mp_2", "let k = 1"]);
}

#[test]
fn an_overridden_player_is_written_with_what_it_keeps() {
    let cases = [
        ("override player a", "player a 'a' { hp = 5, mp = 6 }"),
        ("override player a 'x' { }", "player a 'x' { hp = 5, mp = 6 }"),
        ("override player a { hp = (2) }", "player a 'a' { mp = 6, hp = (2) }"),
        ("override player a {\n  mp = 1 // Little.\n}", "player a 'a' {\n  hp = 5\n  mp = 1 // Little.\n}"),
    ];
    for (written, expected) in cases {
        let text = merged_siblings(written, "", "");
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn start_values_are_drawn_in_the_same_order() {
    merged_siblings("var x = random(1 to 99)\nstat y = random(1 to 99)", "var z = random(1 to 99)", "");
}

#[test]
fn a_variant_with_a_mistake_is_refused() {
    let workspace = siblings("win when luck > 1", "");
    assert_refused(&workspace.run(&["games", "one.rules", "--merged"]), &["`luck`", "one.rules:2"]);
}
