//! Counts of step sequences, from depth 1 up, against counts that other programs gave.
//!
//! Those of the battle and Tron come from separate models. OpenSpiel and Regular Boardgames agree on the rest,
//! unless a test names its source.

use gridlaw::{Game, Options, Source};

const CONNECT_FOUR: [u128; 8] = [7, 49, 343, 2_401, 16_807, 117_649, 823_536, 5_673_234];
const REVERSI: [u128; 8] = [4, 12, 56, 244, 1_396, 8_200, 55_092, 390_216];
const CHESS: [u128; 4] = [20, 400, 8_902, 197_281];
const KIWIPETE: [u128; 4] = [48, 2_039, 97_862, 4_085_603];
const KIWIPETE_MAP: &str = "r...k..r p.ppqpb. bn..pnp. ...PN... .p..P... ..N..Q.p PPPBBPPP R...K..R";

#[track_caller]
fn assert_counts(game: &str, counts: &[u128]) {
    assert_counts_with(game, Options::new(), counts);
}

/// The options for a map whose rows are separated by blanks.
fn on_map(rows: &str) -> Options {
    Options::new().map(Source::new("map", &rows.replace(' ', "\n")))
}

#[track_caller]
fn assert_counts_with(game: &str, options: Options, counts: &[u128]) {
    let start = Game::from_source(&Source::of_game(game).unwrap(), &options).unwrap().start(0).unwrap();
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

/// These counts are OpenSpiel's alone.
#[test]
fn checkers_go_and_hex() {
    assert_counts("checkers", &[7, 49, 302, 1_469, 7_361, 36_768, 179_255]);
    assert_counts_with("go", Options::new().set("size=5"), &[26, 651, 15_650, 361_041]);
    let hex = [9, 72, 504, 3_024, 15_120, 54_720, 146_880, 207_360, 120_960];
    assert_counts_with("hex", Options::new().set("size=3"), &hex);
}

/// Five well-known positions for testing move generators. OpenSpiel gives the same counts.
#[test]
fn chess() {
    assert_counts("chess", &CHESS[..3]);
    let positions: [(&str, &[u128]); 4] = [
        (KIWIPETE_MAP, &KIWIPETE[..3]),
        (
            "........ ..p..... ...p.... KP.....r .R...p.k ........ ....P.P. ........",
            &[14, 191, 2_812, 43_238],
        ),
        ("r...k..r Pppp.ppp .b...nbN nP...... BBP.P... q....N.. Pp.P..PP R..Q.RK.", &[6, 264, 9_467]),
        ("rnbq.k.r pp.Pbppp ..p..... ........ ..B..... ........ PPP.NnPP RNBQK..R", &[44, 1_486, 62_379]),
    ];
    for (rows, counts) in positions {
        assert_counts_with("chess", on_map(rows), counts);
    }
}

#[test]
#[ignore = "slow without optimisation"]
fn the_deepest_counts() {
    assert_counts("connect_four", &CONNECT_FOUR);
    assert_counts("reversi", &REVERSI);
    assert_counts("chess", &CHESS);
    assert_counts_with("chess", on_map(KIWIPETE_MAP), &KIWIPETE);
}
