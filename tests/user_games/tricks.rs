//! Cards in a hand: kinds, sets of members and a deck.

use gridlaw::{Kind, Options, Outcome, Value};

use super::{load, step_at_random};

/// A card is its place in the kind, which lists each suit's four cards from the lowest.
fn suit(card: usize) -> usize {
    card / 4
}

fn points(card: usize) -> i64 {
    [2, 3, 4, 11][card % 4]
}

/// The places of the members in a set, or the place of one member.
fn places(value: Option<Value>) -> Vec<usize> {
    let find =
        |kind: Kind, names: Vec<String>| names.iter().map(|name| kind.position(name).unwrap()).collect();
    match value {
        Some(Value::Members(kind, names)) => find(kind, names),
        Some(Value::Member(kind, name)) => find(kind, name.into_iter().collect()),
        other => panic!("{other:?} holds no members"),
    }
}

#[test]
fn random_matches_follow_suit_and_score_as_the_model_does() {
    let game = load("tricks", &Options::new());
    let card_of = |action| places(game.action_arguments(action).pop())[0];
    for seed in 0..300 {
        let (mut state, mut rng) = (game.start(seed).unwrap(), fastrand::Rng::with_seed(seed));
        let trumps = places(state.var("trumps"))[0];
        let (mut leader, mut scores, mut played) = (0, [0; 2], Vec::new());
        for hand_size in [4, 4, 4, 3, 2, 1] {
            let [leaders_hand, hand] = [leader, 1 - leader].map(|seat| places(state.stat(seat, "hand")));
            assert_eq!([leaders_hand.len(), hand.len()], [hand_size; 2], "seed {seed}");
            assert!(state.acting().eq([leader]), "seed {seed}");
            let led = card_of(step_at_random(&mut state, &mut rng)[0].unwrap());

            let following: Vec<usize> =
                hand.iter().copied().filter(|&card| suit(card) == suit(led)).collect();
            let legal: Vec<usize> =
                state.legal_actions(1 - leader).unwrap().into_iter().map(card_of).collect();
            assert_eq!(legal, if following.is_empty() { hand } else { following }, "seed {seed}");
            let reply = card_of(step_at_random(&mut state, &mut rng)[0].unwrap());

            let strength = |card| (suit(card) == trumps, suit(card) == suit(led), points(card));
            if strength(reply) > strength(led) {
                leader = 1 - leader;
            }
            scores[leader] += points(led) + points(reply);
            played.extend([led, reply]);
        }
        played.sort();
        assert!(played.into_iter().eq(0..12), "seed {seed}");
        assert_eq!(state.scores().unwrap().unwrap(), scores, "seed {seed}");
        let winner = (0..2).find(|&seat| scores[seat] > 30);
        assert_eq!(state.outcome(), winner.map_or(Outcome::Draw, Outcome::Win), "seed {seed}");
    }
}
