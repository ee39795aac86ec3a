//! Counts of step sequences, from depth 1 up, against counts that other programs gave.
//!
//! Those of the battle and Tron come from separate models. OpenSpiel and Regular Boardgames agree on the rest.

use gridlaw::Game;

const CONNECT_FOUR: [u128; 8] = [7, 49, 343, 2_401, 16_807, 117_649, 823_536, 5_673_234];
const REVERSI: [u128; 8] = [4, 12, 56, 244, 1_396, 8_200, 55_092, 390_216];

#[track_caller]
fn assert_counts(game: &str, counts: &[u128]) {
    let start = Game::load(game).unwrap().start(0).unwrap();
    for (depth, &count) in (1..).zip(counts) {
        assert_eq!(start.perft(depth).unwrap(), count, "{game} at depth {depth}");
    }
}

#[test]
fn battle() {
    assert_counts("battle", &[120, 13_959, 1_568_808]);
}

#[test]
fn tron() {
    assert_counts("tron", &[4, 16, 100, 576, 3_600, 19_881, 116_281]);
}

#[test]
fn tic_tac_toe() {
    assert_counts("tic_tac_toe", &[9, 72, 504, 3_024, 15_120, 54_720, 148_176, 200_448, 127_872]);
}

#[test]
fn connect_four() {
    assert_counts("connect_four", &CONNECT_FOUR[..7]);
}

#[test]
fn breakthrough() {
    assert_counts("breakthrough", &[22, 484, 11_132, 256_036]);
}

#[test]
fn reversi() {
    assert_counts("reversi", &REVERSI[..7]);
}

/// These counts are OpenSpiel's alone.
#[test]
fn kalah() {
    assert_counts("kalah", &[6, 35, 185, 942, 4_690, 23_233, 114_430]);
}

#[test]
#[ignore = "slow without optimisation"]
fn the_deepest_counts() {
    assert_counts("connect_four", &CONNECT_FOUR);
    assert_counts("reversi", &REVERSI);
}
