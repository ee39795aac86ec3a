//! `random`: its range, its uniformity, and where it is allowed.

use std::collections::BTreeMap;

use gridlaw::Code;

use super::harness::{game, plays, stops};

fn draws(blank: &str, expression: &str, seed: u64, count: usize) -> Vec<String> {
    let game = game(&format!(
        "player a\nplayer b\nplayer c\nturns alternate\nboard 19 by 17
         var way = up\nvar zone = none\non start {{\nzone = column(3)\nway = left\n}}
         var drawn = {blank}\naction Pass {{ drawn = {expression} }}"
    ));
    let mut played = game.start(seed).unwrap();
    let draw = |_| {
        played.step(&[game.action(0, "Pass").ok()]).unwrap();
        played.var("drawn").unwrap().to_string()
    };
    (0..count).map(draw).collect()
}

#[test]
fn every_element_is_drawn_about_equally_often() {
    let texts = |names: &[&str]| names.iter().map(ToString::to_string).collect::<Vec<_>>();
    let column: Vec<String> = (0..19).map(|row| format!("({row}, 3)")).collect();
    let cases = [
        ("0", "-2 to 2", texts(&["-2", "-1", "0", "1", "2"])),
        ("nowhere", "zone", column.clone()),
        ("nowhere", "column(3)", column),
        ("stay", "sides", texts(&["up", "down", "left", "right"])),
        ("stay", "[way, left, up]", texts(&["left", "up"])),
        ("a", "alive - b", texts(&["a", "c"])),
    ];
    for (blank, domain, mut elements) in cases {
        let mut tally: BTreeMap<String, usize> = BTreeMap::new();
        for drawn in draws(blank, &format!("random({domain})"), 1, 1000 * elements.len()) {
            *tally.entry(drawn).or_default() += 1;
        }
        elements.sort();
        assert!(tally.keys().eq(&elements), "{domain}: {tally:?}");
        // Each count is expected to be 1,000, and the bounds are over four standard deviations from that.
        assert!(tally.values().all(|times| (860..1140).contains(times)), "{domain}: {tally:?}");
    }
}

#[test]
fn the_seed_decides_the_draws() {
    let run = |seed| draws("0", "random(1 to 1000)", seed, 5);
    assert_eq!(run(7), run(7));
    assert_ne!(run(7), run(8));
}

#[test]
fn draws_are_taken_from_left_to_right() {
    let single: Vec<i64> =
        draws("0", "random(0 to 999)", 3, 2).iter().map(|it| it.parse().unwrap()).collect();
    let both = draws("0", "random(0 to 999) * 1000 + random(0 to 999)", 3, 1);
    assert_eq!(both, [(single[0] * 1000 + single[1]).to_string()]);
}

#[test]
fn a_def_draws_at_each_use_and_an_argument_once() {
    plays(
        "def roll = random(1 to 1000000)\ndef gap(n: int) = n - n\nvar once = gap(roll)\nvar twice = roll - roll\nstat own = roll",
        "expect once == 0 and twice != 0 and a.own != b.own",
    );
}

#[test]
fn legality_and_results_cannot_draw() {
    for item in ["action Go { when roll > 3 }", "end when roll > 3", "score roll", "param n = roll"] {
        stops(Code::NotAvailable, &format!("def roll = random(1 to 6)\n{item}"), "expect unfinished");
    }
}
