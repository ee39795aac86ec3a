//! Holds Tron's rule file to the model, on random maps.

use std::collections::HashSet;

use fastrand::Rng;
use gridlaw::{Game, Match, Options, Outcome, Source, Value};

use super::tron_model::{MOVES, Tron};

/// Rows and columns. A set of cells is stored in 64-bit words, so these lie around that size.
const NARROW: [(usize, usize); 8] = [(1, 5), (9, 1), (3, 3), (7, 9), (8, 8), (5, 13), (15, 15), (3, 63)];
const WIDE: [(usize, usize); 6] = [(3, 64), (3, 65), (1, 70), (4, 100), (3, 128), (5, 131)];

/// A map with no border, so that bikes meet the edges.
fn random_map((rows, cols): (usize, usize), random: &mut Rng) -> String {
    let mut marks: Vec<char> =
        (0..rows * cols).map(|_| if random.u8(..8) == 0 { '#' } else { '-' }).collect();
    // One bike starts next to the end of a word or of a row; the other anywhere, or close by.
    let size = marks.len();
    let r = (random.choice([64, cols]).unwrap() * random.usize(1..4) - random.usize(..2)) % size;
    let farthest = if random.bool() { size - 1 } else { 3 };
    marks[r] = 'r';
    marks[(r + random.usize(1..=farthest)) % size] = 'g';
    marks.chunks(cols).map(|row| String::from_iter(row) + "\n").collect()
}

fn game_on(map: &str) -> Game {
    Game::load_with("tron", &Options::new().map(Source::new("map.txt", map))).unwrap()
}

/// Mostly safe moves, and now and then any move.
fn pick(model: &Tron, random: &mut Rng) -> [&'static str; 2] {
    [0, 1].map(|seat| match random.choice(model.safe_moves(seat)) {
        Some(safe) if random.u8(..30) > 0 => safe,
        _ => random.choice(MOVES).unwrap(),
    })
}

fn ride(state: &mut Match, ways: [&str; 2]) {
    let actions = [0, 1].map(|seat| Some(state.game().action(seat, ways[seat]).unwrap()));
    state.step(&actions).unwrap();
}

fn assert_same_state(state: &mut Match, model: &Tron, map: &str) {
    assert_eq!(state.outcome(), model.outcome, "{map}");
    for seat in 0..2 {
        let mut trail = model.trails[seat].clone();
        trail.sort();
        assert_eq!(state.stat(seat, "pos"), Some(Value::Cell(Some(model.head(seat)))), "{map}");
        assert_eq!(state.stat(seat, "trail"), Some(Value::Cells(trail)), "{map}");
        if !state.is_over() {
            let legal = state.legal_actions(seat).unwrap();
            let mut names: Vec<_> =
                legal.into_iter().map(|action| state.game().action_name(action)).collect();
            names.sort();
            assert_eq!(names, model.safe_moves(seat), "{map}");
        }
    }
}

fn assert_agrees_with_the_model(sizes: &[(usize, usize)]) {
    let (mut random, mut outcomes) = (Rng::with_seed(2010), HashSet::new());
    for size in sizes.repeat(8) {
        let map = random_map(size, &mut random);
        let game = game_on(&map);
        for _ in 0..20 {
            let (mut state, mut model) = (game.start(0).unwrap(), Tron::new(&map));
            assert_same_state(&mut state, &model, &map);
            while !state.is_over() {
                let ways = pick(&model, &mut random);
                ride(&mut state, ways);
                model.ride(ways);
                assert_same_state(&mut state, &model, &map);
            }
            outcomes.insert(state.outcome());
        }
    }
    assert_eq!(outcomes, HashSet::from([Outcome::Win(0), Outcome::Win(1), Outcome::Draw]));
}

#[test]
fn narrow_boards_agree_with_the_model() {
    assert_agrees_with_the_model(&NARROW);
}

#[test]
fn wide_boards_agree_with_the_model() {
    assert_agrees_with_the_model(&WIDE);
}

#[test]
fn exchanging_the_seats_exchanges_the_result() {
    let mut random = Rng::with_seed(1982);
    for size in [&NARROW[..], &WIDE].concat().repeat(3) {
        let map = random_map(size, &mut random);
        let games = [game_on(&map), game_on(&map.replace('r', "?").replace('g', "r").replace('?', "g"))];
        for _ in 0..20 {
            let [mut state, mut exchanged] = games.each_ref().map(|game| game.start(0).unwrap());
            let mut model = Tron::new(&map);
            while !state.is_over() {
                let [r, g] = pick(&model, &mut random);
                model.ride([r, g]);
                ride(&mut state, [r, g]);
                ride(&mut exchanged, [g, r]);
                let expected = match state.outcome() {
                    Outcome::Win(seat) => Outcome::Win(1 - seat),
                    other => other,
                };
                assert_eq!(exchanged.outcome(), expected, "{map}");
            }
        }
    }
}
