//! Holds Kalah's rule file to a model that shares no logic with it.

use std::cmp::Ordering;
use std::collections::HashSet;

use fastrand::Rng;
use gridlaw::{Cell, Game, Options, Outcome, Value};

const STORE: usize = 6;

struct Kalah {
    /// By seat: six pits in the order of sowing, and then the store.
    sides: [[i64; 7]; 2],
    mover: usize,
}

impl Kalah {
    fn new(seeds: i64) -> Kalah {
        Kalah { sides: [[seeds, seeds, seeds, seeds, seeds, seeds, 0]; 2], mover: 0 }
    }

    fn full_pits(&self, seat: usize) -> Vec<usize> {
        (0..STORE).filter(|&pit| self.sides[seat][pit] > 0).collect()
    }

    fn sow(&mut self, pit: usize) {
        let (mover, foe) = (self.mover, 1 - self.mover);
        let (mut side, mut hole) = (mover, pit);
        for _ in 0..std::mem::take(&mut self.sides[mover][pit]) {
            let last_hole = if side == mover { STORE } else { STORE - 1 };
            (side, hole) = if hole == last_hole { (1 - side, 0) } else { (side, hole + 1) };
            self.sides[side][hole] += 1;
        }
        if hole == STORE {
            return;
        }
        if side == mover && self.sides[mover][hole] == 1 && self.sides[foe][5 - hole] > 0 {
            self.sides[mover][hole] = 0;
            self.sides[mover][STORE] += 1 + std::mem::take(&mut self.sides[foe][5 - hole]);
        }
        self.mover = foe;
    }

    fn outcome(&self) -> Outcome {
        if (0..2).all(|seat| !self.full_pits(seat).is_empty()) {
            return Outcome::Unfinished;
        }
        let [south, north] = self.sides.map(|side| side.iter().sum::<i64>());
        match south.cmp(&north) {
            Ordering::Greater => Outcome::Win(0),
            Ordering::Less => Outcome::Win(1),
            Ordering::Equal => Outcome::Draw,
        }
    }
}

/// North's side is South's, turned half round.
fn cell_of(seat: usize, hole: usize) -> Cell {
    let (row, col) = (if hole == STORE { 1 } else { 2 }, hole + 1);
    if seat == 0 { Cell { row, col } } else { Cell { row: 2 - row, col: 7 - col } }
}

#[test]
fn random_matches_agree_with_the_model_at_every_step() {
    let (mut random, mut outcomes) = (Rng::with_seed(1), HashSet::new());
    // With twenty seeds in a pit, most sowings go round the board more than once.
    for seeds in [1, 4, 20] {
        let game = Game::load_with("kalah", &Options::new().set(format!("seeds_per_pit={seeds}"))).unwrap();
        for _ in 0..100 {
            let (mut state, mut model) = (game.start(0).unwrap(), Kalah::new(seeds));
            while !state.is_over() {
                let (legal, pits) = (state.legal_actions(model.mover).unwrap(), model.full_pits(model.mover));
                let names: Vec<String> = legal.iter().map(|&action| game.action_name(action)).collect();
                assert_eq!(names, pits.iter().map(|pit| format!("Sow({})", pit + 1)).collect::<Vec<_>>());
                let choice = random.usize(..pits.len());
                state.step(&[Some(legal[choice])]).unwrap();
                model.sow(pits[choice]);
                for (seat, hole) in (0..2).flat_map(|seat| (0..=STORE).map(move |hole| (seat, hole))) {
                    let expected = Value::Int(model.sides[seat][hole]);
                    assert_eq!(state.layer("seeds", cell_of(seat, hole)), Some(expected));
                }
                assert_eq!(state.outcome(), model.outcome());
            }
            outcomes.insert(state.outcome());
        }
    }
    assert_eq!(outcomes, HashSet::from([Outcome::Win(0), Outcome::Win(1), Outcome::Draw]));
}
