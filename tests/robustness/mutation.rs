//! A shipped game with a mistake that `check` accepts may meet run-time errors, but never panics.

use gridlaw::{Backend, Diagnostic, Game, Options, Source, shipped_games};
use proptest::prelude::*;

use super::mutator::{with_a_line_removed_or_copied, with_a_token_swapped};
use crate::support::property;

const MUTANTS_PER_GAME: u32 = 60;
const STEPS: u64 = 40;

/// A shipped rule file without its tests and comments, since a mutation of those would not affect play.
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
fn try_mutant(rules: &str, seed: u64) -> Result<bool, TestCaseError> {
    let source = Source::new("mutant.rules", rules);
    let is_accepted = gridlaw::check(&source, &Options::new()).iter().all(Diagnostic::is_warning);
    if is_accepted {
        prop_assert_eq!(ending(&source, Backend::Auto, seed), ending(&source, Backend::Reference, seed));
    }
    Ok(is_accepted)
}

#[test]
fn a_mutant_that_passes_check_plays_without_a_panic() {
    let mut were_accepted = Vec::new();
    for name in shipped_games() {
        let original = rules_of(name);
        let mutants =
            prop_oneof![1 => with_a_line_removed_or_copied(&original), 3 => with_a_token_swapped(&original)];
        were_accepted.extend(property::check(
            name,
            MUTANTS_PER_GAME,
            (mutants, 0..1000u64),
            |(mutant, seed)| try_mutant(&mutant.text, seed),
        ));
    }
    let (tried, accepted) = (were_accepted.len(), were_accepted.iter().filter(|&&accepted| accepted).count());
    assert!(accepted * 5 > tried, "only {accepted} of {tried} mutants were played");
}
