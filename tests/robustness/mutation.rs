//! A shipped game with a slip that `check` accepts may meet run-time errors, but never panics.
//! `GRIDLAW_MUTANTS` sets how many of each file are tried.

use std::panic::catch_unwind;

use fastrand::Rng;
use gridlaw::{Backend, Diagnostic, Game, Options, Source, shipped_games};

use super::mutator::{move_line, swap_token};

const MUTANTS: u64 = 60;
const STEPS: u64 = 40;

/// A shipped file without its tests and comments, where a slip would change no play.
pub fn rules_of(name: &str) -> String {
    let source = Source::of_game(name).unwrap();
    let rules = source.text().lines().take_while(|line| !line.starts_with("test "));
    rules.map(|line| line.split("//").next().unwrap().to_owned() + "\n").collect()
}

/// How a random match ends, or its error.
fn ending(source: &Source, backend: Backend, seed: u64) -> String {
    let game = Game::from_source(source, &Options::new().backend(backend)).unwrap();
    let played = game.start(seed).and_then(|mut state| {
        state.play_randomly(seed, STEPS)?;
        Ok(format!("{:?} after {} steps", state.outcome(), state.steps()))
    });
    played.unwrap_or_else(|error| error.to_string())
}

/// Gives whether `check` accepts the rules.
fn try_mutant(rules: &str, seed: u64) -> bool {
    let source = Source::new("mutant.rules", rules);
    let is_accepted = gridlaw::check(&source, &Options::new()).iter().all(Diagnostic::is_warning);
    if is_accepted {
        assert_eq!(ending(&source, Backend::Auto, seed), ending(&source, Backend::Reference, seed));
    }
    is_accepted
}

#[test]
fn a_mutant_that_passes_check_plays_without_a_panic() {
    let mutants = std::env::var("GRIDLAW_MUTANTS")
        .map_or(MUTANTS, |text| text.parse().expect("GRIDLAW_MUTANTS is a number"));
    let (mut tried, mut accepted) = (0, 0);
    for name in shipped_games() {
        let original = rules_of(name);
        for seed in 0..mutants {
            let mut random = Rng::with_seed(seed);
            let mutate = if seed % 4 == 0 { move_line } else { swap_token };
            let mutant = mutate(&original, &mut random);
            let is_accepted = catch_unwind(|| try_mutant(&mutant, seed));
            accepted += u64::from(is_accepted.unwrap_or_else(|_| panic!("{name}, seed {seed}:\n{mutant}")));
            tried += 1;
        }
    }
    assert!(accepted * 5 > tried, "only {accepted} of {tried} mutants were played");
}
