//! Facing, a layer, `again` and `random`, on a torus.

use gridlaw::{Options, Outcome};

use super::{load, number, step_at_random};

type Pair = (i64, i64);

/// The game without meteors, in which a cell has one unit of ore until it is dug.
#[derive(Clone)]
struct Model {
    places: [Pair; 2],
    facings: [Pair; 2],
    dug: Vec<Pair>,
    mover: usize,
    has_turned: bool,
}

fn moved(from: Pair, way: Pair) -> Pair {
    ((from.0 + way.0).rem_euclid(5), (from.1 + way.1).rem_euclid(5))
}

impl Model {
    fn successors(&self) -> Vec<Model> {
        let (place, facing) = (self.places[self.mover], self.facings[self.mover]);
        let flanks = [(facing.1, -facing.0), (-facing.1, facing.0)];
        let waited = Model { mover: 1 - self.mover, has_turned: false, ..self.clone() };
        let mut successors = vec![waited.clone()];
        for flank in flanks.into_iter().filter(|_| !self.has_turned) {
            let mut turned = Model { has_turned: true, ..self.clone() };
            turned.facings[self.mover] = flank;
            successors.push(turned);
        }
        let ahead = moved(place, facing);
        for stop in [ahead, moved(ahead, facing)].into_iter().take_while(|stop| !self.places.contains(stop)) {
            let mut driven = waited.clone();
            driven.places[self.mover] = stop;
            successors.push(driven);
        }
        for spot in [ahead, moved(ahead, flanks[0]), moved(ahead, flanks[1])] {
            if !self.dug.contains(&spot) {
                successors.push(Model { dug: [&self.dug[..], &[spot]].concat(), ..waited.clone() });
            }
        }
        successors
    }

    fn sequences(&self, depth: u32) -> u128 {
        if depth == 0 { 1 } else { self.successors().iter().map(|next| next.sequences(depth - 1)).sum() }
    }
}

#[test]
fn perft_matches_the_model() {
    let start = load("rovers", &Options::new().set("meteors=0")).start(0).unwrap();
    let model = Model {
        places: [(0, 0), (2, 2)],
        facings: [(0, 1), (0, -1)],
        dug: Vec::new(),
        mover: 0,
        has_turned: false,
    };
    // No rover can collect enough ore to win in so few steps, so the model needs no rule for the end.
    for depth in 1..=6 {
        assert_eq!(start.perft(depth).unwrap(), model.sequences(depth), "depth {depth}");
    }
}

#[test]
fn random_matches_keep_the_rovers_apart_and_end_with_one_full_load() {
    let game = load("rovers", &Options::new());
    for seed in 0..300 {
        let (mut state, mut rng) = (game.start(seed).unwrap(), fastrand::Rng::with_seed(seed));
        while !state.is_over() && state.steps() < 1000 {
            step_at_random(&mut state, &mut rng);
            assert_ne!(state.stat(0, "pos"), state.stat(1, "pos"), "seed {seed}");
        }
        let Outcome::Win(winner) = state.outcome() else { panic!("seed {seed} has no winner") };
        assert!(number(state.stat(winner, "cargo")) >= 6 && number(state.stat(1 - winner, "cargo")) < 6);
    }
}
