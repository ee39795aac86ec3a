//! Holds the rule file of 2048 to the model.

use std::collections::HashSet;

use fastrand::Rng;
use gridlaw::{Cell, Game, Match, Options, Outcome, Value};

use super::twenty48_model::{Tiles, WAYS};
use crate::support::Workspace;

fn tiles_of(state: &Match, size: usize) -> Tiles {
    let tile = |index: usize| match state.layer("tile", Cell { row: index / size, col: index % size }) {
        Some(Value::Int(tile)) => tile,
        other => panic!("{other:?} is no tile"),
    };
    Tiles { size, cells: (0..size * size).map(tile).collect() }
}

#[test]
fn random_matches_agree_with_the_model_at_every_step() {
    let (mut random, mut outcomes) = (Rng::with_seed(1), HashSet::new());
    for (size, goal) in [(2, 16), (3, 64), (4, 2048), (5, 64)] {
        let options = Options::new().set(format!("size={size}")).set(format!("goal={goal}"));
        let game = Game::load_with("twenty48", &options).unwrap();
        for seed in 0..30 {
            let (mut state, mut score) = (game.start(seed).unwrap(), 0);
            let expected = loop {
                let tiles = tiles_of(&state, size);
                let ways: Vec<&str> = WAYS.into_iter().filter(|way| tiles.slide(way).is_some()).collect();
                if tiles.has(goal) {
                    break Outcome::Win(0);
                } else if ways.is_empty() {
                    break Outcome::Loss;
                }
                let legal = state.legal_actions(0).unwrap();
                let names: Vec<String> = legal.iter().map(|&action| game.action_name(action)).collect();
                assert_eq!(names, ways.iter().map(|way| format!("Slide({way})")).collect::<Vec<_>>());
                let choice = random.usize(..ways.len());
                state.step(&[Some(legal[choice])]).unwrap();
                let (slid, points) = tiles.slide(ways[choice]).unwrap();
                let now = tiles_of(&state, size);
                assert!(slid.additions().iter().any(|(added, _)| *added == now), "{tiles:?} became {now:?}");
                score += points;
            };
            assert_eq!((state.outcome(), state.scores().unwrap()), (expected, Some(vec![score])));
            outcomes.insert(expected);
        }
    }
    assert_eq!(outcomes, HashSet::from([Outcome::Win(0), Outcome::Loss]));
}

/// The sequences of a new tile and then `depth` steps. Each of the die's ten faces is a sequence of its own.
fn sequences(tiles: &Tiles, depth: u32, goal: i64) -> u128 {
    let after = |added: &Tiles| match depth {
        0 => 1,
        _ if added.has(goal) => 0,
        _ => WAYS
            .iter()
            .filter_map(|way| added.slide(way))
            .map(|(slid, _)| sequences(&slid, depth - 1, goal))
            .sum(),
    };
    tiles.additions().iter().map(|(added, odds)| odds * after(added)).sum()
}

#[test]
fn perft_with_chance_agrees_with_the_model() {
    // The smallest board is counted past its first wins and losses.
    for (size, goal, depth) in [(4, 2048, 0), (4, 2048, 1), (3, 2048, 1), (2, 8, 3), (2, 2048, 4)] {
        let firsts = Tiles { size, cells: vec![0; size * size] }.additions();
        let expected: u128 = firsts.iter().map(|(first, odds)| odds * sequences(first, depth, goal)).sum();
        let command = format!("gridlaw perft twenty48 {depth} --chance --set size={size} --set goal={goal}");
        assert_eq!(Workspace::new().shell(&command).success(), format!("{expected}\n"), "{command}");
    }
}
