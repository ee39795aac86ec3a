//! The files in `rules/` pass their own tests, and the founding games have the known perft counts.

use gridlaw::{Game, Options, Source, shipped_games};

use crate::support::root;

#[track_caller]
fn assert_passes_without_warnings(source: &Source) {
    let (name, options) = (source.name(), Options::new());
    let diagnostics = gridlaw::check(source, &options);
    assert!(diagnostics.is_empty(), "{name}: {diagnostics:?}");
    let results = gridlaw::test(source, &options).unwrap();
    assert!(!results.is_empty(), "{name} has no tests");
    for result in results {
        assert!(result.diagnostics.is_empty(), "{name}: {result:?}");
    }
}

#[test]
fn every_shipped_game_passes_its_tests() {
    for game in shipped_games() {
        assert_passes_without_warnings(&Source::of_game(game).unwrap());
    }
}

#[test]
fn every_example_script_meets_its_expectations() {
    let folder = std::fs::read_dir(root().join("rules/matches")).unwrap();
    let scripts: Vec<Source> = folder.map(|entry| Source::read(entry.unwrap().path()).unwrap()).collect();
    assert!(scripts.len() >= 2);
    for script in scripts {
        assert!(script.text().contains("expect "), "{} expects nothing", script.name());
        assert_passes_without_warnings(&script);
    }
}

fn perft(game: &str, deepest: u32) -> Vec<u128> {
    let start = Game::load(game).unwrap().start(0).unwrap();
    (1..=deepest).map(|depth| start.perft(depth).unwrap()).collect()
}

// The counts come from separate models of the two games.
#[test]
fn perft_of_the_battle() {
    assert_eq!(perft("battle", 3), [120, 13_959, 1_568_808]);
}

#[test]
fn perft_of_tron() {
    assert_eq!(perft("tron", 7), [4, 16, 100, 576, 3_600, 19_881, 116_281]);
}
