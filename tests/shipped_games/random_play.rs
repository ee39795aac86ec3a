//! Seeded random matches of every shipped file. `GRIDLAW_MATCHES` sets how many of each are played.

use std::collections::HashSet;
use std::fmt::Write;

use fastrand::Rng;
use gridlaw::{Action, Error, Game, Match, shipped_games};

const MATCHES: u64 = 2_000;
/// The battle has no limit of its own.
const MOST_STEPS: u64 = 1_000;

/// Plays random legal actions, and shows each to `observe`.
fn play(game: &Game, seed: u64, mut observe: impl FnMut(Action)) -> Result<Match, Error> {
    let (mut state, mut random) = (game.start(seed)?, Rng::with_seed(seed));
    while !state.is_over() && state.steps() < MOST_STEPS {
        let mut actions = Vec::new();
        for seat in state.acting() {
            let legal = state.legal_actions(seat)?;
            // A draw of `usize` would differ between 32-bit and 64-bit machines.
            let action = (!legal.is_empty()).then(|| legal[random.u32(..legal.len() as u32) as usize]);
            actions.push(action.inspect(|&action| observe(action)));
        }
        state.step(&actions)?;
    }
    Ok(state)
}

#[test]
fn random_play_meets_no_error_and_every_seat_can_win() {
    let matches = std::env::var("GRIDLAW_MATCHES")
        .map_or(MATCHES, |text| text.parse().expect("GRIDLAW_MATCHES is a number"));
    for name in shipped_games() {
        let game = Game::load(name).unwrap();
        let winners_of = |seed| match play(&game, seed, |_| {}) {
            Ok(state) => state.winners().collect::<Vec<_>>(),
            Err(error) => panic!("{name}, seed {seed}: {error}"),
        };
        let winners: HashSet<usize> = (0..matches).flat_map(winners_of).collect();
        // Random play does not solve a puzzle. Its own tests show that it can be won.
        if game.players().len() == 1 {
            continue;
        }
        for (seat, player) in game.players().iter().enumerate() {
            assert!(winners.contains(&seat), "{player} never wins {name}");
        }
    }
}

/// FNV-1a, as the standard library's hash may change between releases.
fn hash(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// The snapshot is the engine's own output: it shows a change in play, not that play is right.
#[test]
fn fixed_seeds_give_the_same_matches() {
    let mut table = String::new();
    for name in shipped_games() {
        let game = Game::load(name).unwrap();
        for seed in 1..=4 {
            let mut names = Vec::new();
            let state = play(&game, seed, |action| names.push(game.action_name(action))).unwrap();
            let (steps, outcome, actions) = (state.steps(), state.outcome(), hash(&names.join(" ")));
            writeln!(table, "{name} seed {seed}: {steps} steps, {outcome:?}, actions {actions:016x}")
                .unwrap();
        }
    }
    insta::assert_snapshot!(table);
}
