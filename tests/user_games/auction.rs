//! Simultaneous moves by three players, with a die and no board.

use gridlaw::{Options, Outcome};

use super::{load, number, step_at_random};

/// The seat of the greatest number, unless it is shared.
fn leader(numbers: [i64; 3]) -> Option<usize> {
    (0..3).find(|&seat| (0..3).all(|other| other == seat || numbers[seat] > numbers[other]))
}

fn sequences(coins: [i64; 3], depth: u32) -> u128 {
    if depth == 0 {
        return 1;
    }
    let mut total = 0;
    for ann in 0..=coins[0] {
        for bob in 0..=coins[1] {
            for cat in 0..=coins[2] {
                let (bids, mut left) = ([ann, bob, cat], coins);
                if let Some(buyer) = leader(bids) {
                    left[buyer] -= bids[buyer];
                }
                total += sequences(left, depth - 1);
            }
        }
    }
    total
}

#[test]
fn perft_matches_the_model() {
    let start = load("auction", &Options::new()).start(0).unwrap();
    for depth in 1..=3 {
        assert_eq!(start.perft(depth).unwrap(), sequences([5; 3], depth));
    }
}

#[test]
fn random_matches_pay_and_end_as_the_model_does() {
    let game = load("auction", &Options::new());
    for seed in 0..500 {
        let (mut state, mut rng) = (game.start(seed).unwrap(), fastrand::Rng::with_seed(seed));
        let (mut coins, mut prizes) = ([5; 3], [0; 3]);
        for _ in 0..4 {
            let mut lot = number(state.var("lot"));
            let actions = step_at_random(&mut state, &mut rng);
            let bids = [0, 1, 2].map(|seat| number(game.action_arguments(actions[seat].unwrap()).pop()));
            if let Some(buyer) = leader(bids) {
                coins[buyer] -= bids[buyer];
                prizes[buyer] += std::mem::take(&mut lot);
            }
            assert!((1..=6).contains(&(number(state.var("lot")) - lot)), "seed {seed}");
            assert_eq!([0, 1, 2].map(|seat| number(state.stat(seat, "coins"))), coins, "seed {seed}");
        }
        assert_eq!(state.outcome(), leader(prizes).map_or(Outcome::Draw, Outcome::Win), "seed {seed}");
    }
}
