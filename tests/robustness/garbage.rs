//! Garbled input in each format is read or refused, and its messages are safe to print.

use gridlaw::{Error, Game, Options, Position, Script, Source};
use proptest::prop_assert;

use super::mutation::rules_of;
use super::mutator::garbled;
use crate::support::property;

#[track_caller]
fn survives_garbling(original: &str, read: impl Fn(&str) -> Result<(), Error>) {
    read(original).unwrap();
    let were_refused = property::check("garbled", 300, garbled(original), |mutant| {
        let Err(error) = read(&mutant.text) else { return Ok(false) };
        prop_assert!(!error.diagnostics().is_empty());
        for shown in error.diagnostics().iter().map(|diagnostic| diagnostic.render(false)) {
            prop_assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
        }
        Ok(true)
    });
    let refused = were_refused.iter().filter(|&&was_refused| was_refused).count();
    assert!(2 * refused > were_refused.len(), "only {refused} were refused");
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
