//! A move of three choices, each of which depends on the one before.

use std::collections::BTreeSet;

use gridlaw::{Match, Options, Outcome, Value};

use super::{load, step_at_random};

type Square = (i64, i64);
type Move = [Square; 3];

#[derive(Clone)]
struct Model {
    amazons: [Vec<Square>; 2],
    burnt: Vec<Square>,
    mover: usize,
}

impl Model {
    fn new() -> Model {
        let amazons = [vec![(6, 0), (6, 9), (9, 3), (9, 6)], vec![(0, 3), (0, 6), (3, 0), (3, 9)]];
        Model { amazons, burnt: Vec::new(), mover: 0 }
    }

    fn is_empty(&self, square: Square) -> bool {
        let is_taken = self.amazons.iter().flatten().chain(&self.burnt).any(|&taken| taken == square);
        (0..10).contains(&square.0) && (0..10).contains(&square.1) && !is_taken
    }

    fn reach(&self, from: Square, vacated: Option<Square>) -> Vec<Square> {
        let ways = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        let ray = |(down, right): Square| {
            (1..)
                .map(move |length| (from.0 + length * down, from.1 + length * right))
                .take_while(|&square| self.is_empty(square) || Some(square) == vacated)
        };
        ways.into_iter().flat_map(ray).collect()
    }

    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for &from in &self.amazons[self.mover] {
            for to in self.reach(from, None) {
                moves.extend(self.reach(to, Some(from)).into_iter().map(|arrow| [from, to, arrow]));
            }
        }
        moves
    }

    fn after(&self, [from, to, arrow]: Move) -> Model {
        let mut next = self.clone();
        next.amazons[self.mover].retain(|&square| square != from);
        next.amazons[self.mover].push(to);
        next.burnt.push(arrow);
        next.mover = 1 - self.mover;
        next
    }
}

fn move_of(state: &Match, action: gridlaw::Action) -> Move {
    let arguments = state.game().action_arguments(action);
    [0, 1, 2].map(|index| match &arguments[index] {
        Value::Cell(Some(cell)) => (cell.row as i64, cell.col as i64),
        other => panic!("{other:?} is not a cell"),
    })
}

#[test]
fn perft_matches_the_known_count_and_the_model() {
    let (start, model) = (load("amazons", &Options::new()).start(0).unwrap(), Model::new());
    assert_eq!(start.perft(1).unwrap(), 2176);
    let replies: usize = model.moves().into_iter().map(|first| model.after(first).moves().len()).sum();
    assert_eq!(start.perft(2).unwrap(), replies as u128);
}

#[test]
fn random_matches_offer_the_moves_of_the_model() {
    let game = load("amazons", &Options::new());
    for seed in 0..10 {
        let (mut state, mut model) = (game.start(seed).unwrap(), Model::new());
        let mut rng = fastrand::Rng::with_seed(seed);
        while !state.is_over() {
            let offered = state.legal_actions(model.mover).unwrap();
            let offered: BTreeSet<Move> = offered.into_iter().map(|action| move_of(&state, action)).collect();
            assert_eq!(offered, model.moves().into_iter().collect(), "seed {seed}");
            if let Some(action) = step_at_random(&mut state, &mut rng)[0] {
                model = model.after(move_of(&state, action));
            }
        }
        assert!(model.moves().is_empty());
        assert_eq!(state.outcome(), Outcome::Win(1 - model.mover));
    }
}
