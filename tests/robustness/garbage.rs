//! Garbled input in each format is read or refused, and its messages are safe to print.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use gridlaw::{Error, Game, Options, Position, Script, Source};

use super::mutation::rules_of;
use super::mutator::garble;

const TRIES: u64 = 300;

#[track_caller]
fn survives_garbling(original: &str, read: impl Fn(&str) -> Result<(), Error>) {
    read(original).unwrap();
    let mut refused = 0;
    for seed in 0..TRIES {
        let text = garble(original, &mut Rng::with_seed(seed));
        let result = catch_unwind(AssertUnwindSafe(|| read(&text)));
        let Err(error) = result.unwrap_or_else(|_| panic!("seed {seed}: {text:?}")) else { continue };
        refused += 1;
        assert!(!error.diagnostics().is_empty(), "seed {seed}: {text:?}");
        for shown in error.diagnostics().iter().map(|diagnostic| diagnostic.render(false)) {
            assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "seed {seed}: {shown:?}");
        }
    }
    assert!(refused > TRIES / 2, "only {refused} were refused");
}

#[test]
fn rule_files() {
    for name in ["battle", "tron", "snake"] {
        survives_garbling(&rules_of(name), |text| {
            Game::from_source(&Source::new("game.rules", text), &Options::new()).map(drop)
        });
    }
}

#[test]
fn scripts() {
    survives_garbling(include_str!("../../rules/matches/wind_scar.match"), |text| {
        Script::from_source(&Source::new("game.match", text), &Options::new())?.run().map(drop)
    });
}

#[test]
fn settings() {
    survives_garbling("WindScar.range = [up, 2 * left]", |text| {
        Game::load_with("battle", &Options::new().set(text)).map(drop)
    });
}

#[test]
fn actions() {
    let game = Game::load("breakthrough").unwrap();
    survives_garbling("Step((1, 0), left)", |text| game.action(0, text).map(drop));
}

#[test]
fn maps() {
    survives_garbling("6 4\n######\n#1   #\n#   2#\n######\n", |text| {
        Game::load_with("tron", &Options::new().map(Source::new("map.txt", text)))?.start(0).map(drop)
    });
}

#[test]
fn positions() {
    let rules = Source::of_game("tron").unwrap();
    survives_garbling(include_str!("../data/tron/sample.txt"), |text| {
        Position::read(&rules, &Source::new("position.txt", text), &Options::new())?.legal_actions().map(drop)
    });
}

#[test]
fn judge_input() {
    let game = Game::load("battle").unwrap();
    survives_garbling(include_str!("../data/battle/sample.in"), |text| {
        gridlaw::judge(&game, text.as_bytes(), std::io::sink()).map(drop)
    });
}
