//! The shipped variants, combined with each other.

use gridlaw::{Code, Source, shipped_games};

use super::{errors, load};
use crate::support::{Workspace, root};

/// Each pair that cannot be combined as it is, with a part of the message for each cause.
const REFUSED: &[([&str; 2], &[&str])] = &[
    (["battle_fortress", "battle_heroes"], &["player `second`"]),
    (["battle_fortress", "battle_teams"], &["`foe`"]),
    (["battle_heroes", "battle_poison"], &["param `venom`", "action `PoisonPowder`"]),
    (["battle_heroes", "battle_teams"], &["action `BladeStrike`", "action `PoisonPowder`"]),
    (["battle_poison", "battle_statuses"], &["param `venom`"]),
    (["battle_poison", "battle_teams"], &["`foe`"]),
    (["tron_four", "tron_torus"], &["`board`"]),
];

/// Those that extend the game, and their own variants.
fn variants_of(game: &str) -> Vec<&'static str> {
    let extends = |name: &&str| {
        let source = Source::of_game(name).unwrap();
        source
            .text()
            .lines()
            .any(|line| line.starts_with("game ") && line.ends_with(&format!(" extends {game}")))
    };
    shipped_games().filter(extends).flat_map(|child| [child].into_iter().chain(variants_of(child))).collect()
}

#[test]
fn every_ordered_pair_plays_or_is_refused_with_one_error_for_each_cause() {
    let mut pairs = 0;
    for variants in shipped_games().map(variants_of) {
        let all = variants.iter().flat_map(|&one| variants.iter().map(move |&other| (one, other)));
        for (one, other) in all.filter(|(one, other)| one != other) {
            pairs += 1;
            let source = Source::new("pair.rules", &format!("game \"Pair\" extends {one}, {other}"));
            let refused = REFUSED.iter().find(|(pair, _)| pair.contains(&one) && pair.contains(&other));
            if let Some((_, causes)) = refused {
                let found = errors(&source);
                assert_eq!(found.len(), causes.len(), "{one}, {other}: {found:?}");
                assert!(found.iter().zip(*causes).all(|(error, cause)| error.message().contains(cause)));
                continue;
            }
            let game = load(&source);
            for seed in 0..200 {
                let played = game.start(seed).and_then(|mut state| state.play_randomly(seed, 1_000));
                played.unwrap_or_else(|error| panic!("{one}, {other}, seed {seed}: {error}"));
            }
        }
    }
    assert!(pairs >= 26);
}

#[test]
fn all_uses_of_foe_in_a_game_for_three_are_one_error() {
    let rules = "game \"Three\" extends battle_poison, battle_fortress\nplayer third { pos = (0, 0) }";
    let found = errors(&Source::new("three.rules", rules));
    assert_eq!(found.iter().map(|error| error.code()).collect::<Vec<_>>(), [Code::NotAvailable]);
}

#[test]
fn fading_trails_on_a_torus_are_clean_and_pass_their_test() {
    let file = root().join("tests/variants/fading_torus.rules").display().to_string();
    let workspace = Workspace::new();
    workspace.run(&["check", "--deny-warnings", &file]).success();
    assert!(workspace.run(&["test", &file]).success().ends_with("1 passed, 0 failed\n"));
}
