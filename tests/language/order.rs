//! `order`: sorting the actions of a priority, and running them together.

use gridlaw::{Backend, Code, Game, Options, Source, Value};
use proptest::collection::vec;
use proptest::prelude::*;

use super::harness::{completed, fails, plays, stops};
use crate::support::property;

/// Each `Note` appends its player's digit to `log`.
const THREE: &str = "player a { digit = 1 }\nplayer b { digit = 2 }\nplayer c { digit = 3 }
stat digit: int
stat speed = 0
var log = 0
priority early > late
action Pass { priority early }
action Hurry {\npriority early\nspeed += 9\n}
action Note {\npriority late\nlog = 10 * log + digit\nfor p in players { p.speed = -p.speed }\n}
action Soon {\npriority early\nlog = 10 * log + digit\n}
";

/// A game in which `a` runs one block and `b` another, together.
fn pair(state: &str, one: &str, other: &str) -> String {
    format!(
        "board 3 by 3\n{state}\norder together\naction Go for a {{\n{one}\n}}\naction Go for b {{\n{other}\n}}"
    )
}

#[track_caller]
fn merges(state: &str, one: &str, other: &str, condition: &str) {
    for (one, other) in [(one, other), (other, one)] {
        plays(&pair(state, one, other), &format!("a: Go; b: Go; expect {condition}"));
    }
}

#[track_caller]
fn conflicts(state: &str, one: &str, other: &str) {
    for (one, other) in [(one, other), (other, one)] {
        stops(Code::RunTime, &pair(state, one, other), "a: Go; b: Go");
    }
}

#[test]
fn the_highest_goes_first_and_ties_go_by_seat() {
    let rules = format!("{THREE}order late by speed");
    let all = "a: Note; b: Note; c: Note";
    plays(&rules, &format!("given b.speed = 5; given c.speed = 2; {all}; expect log == 231"));
    plays(&rules, &format!("given a.speed = -1; {all}; expect log == 231"));
    plays(&rules, "given c.speed = 5; a: Soon; b: Pass; c: Soon; expect log == 13");
}

#[test]
fn the_key_is_read_as_the_priority_begins() {
    let rules = format!("{THREE}order late by speed\nafter early {{ c.speed += b.speed }}");
    plays(&rules, "a: Note; b: Hurry; c: Note; expect log == 31");
}

#[test]
fn a_bare_order_holds_in_every_priority_without_its_own() {
    for orders in ["order by digit\norder late by -digit", "order late by -digit\norder by digit"] {
        let script = "a: Soon Note; b: Soon Note; c: Soon Note; expect log == 321123";
        plays(&format!("{THREE}{orders}"), script);
    }
}

#[test]
fn the_key_may_ask_what_was_chosen_but_draws_nothing() {
    let rules = format!(
        "{THREE}action Rush {{\npriority late\nlog = 10 * log + 9\n}}\norder by if action is Rush then 1 else 0"
    );
    plays(&rules, "a: Note; b: Note; c: Rush; expect log == 912");
    fails(Code::NotAvailable, "order by random(1 to 6)");
}

#[test]
fn order_does_nothing_where_turns_alternate() {
    plays(&format!("{THREE}turns alternate\norder by digit, together"), "a: Note; b: Note; expect log == 12");
}

#[test]
fn each_action_sees_the_state_as_the_priority_began() {
    merges("var x = 1\nvar y = 2", "x = y", "y = x", "x == 2 and y == 1");
    merges("var x = 1\nvar y = 0", "x += 1\ny = x", "x += 10", "x == 12 and y == 2");
}

#[test]
fn changes_by_adding_are_summed_and_bounded_again() {
    let state = "var x = 5, min 0, max 9";
    merges(state, "x += 1", "x += 1", "x == 7");
    merges(state, "x += 3", "x += 3", "x == 9");
    merges(state, "x -= 50", "x += 2", "x == 2");
    merges(
        "layer heat = 1, max 4",
        "heat[(0, 0)] += 2",
        "for c in row(0) { heat[c] += 2 }",
        "heat[(0, 0)] == 4 and heat[(0, 1)] == 3",
    );
    merges(
        "stat t[i in 1 to 2] = 0, max 3 * i",
        "b.t[1] += 2\nb.t[2] += 2",
        "b.t[1] += 2\nb.t[2] += 2",
        "b.t[1] == 3 and b.t[2] == 4",
    );
    conflicts("var x = 0", "x += 9223372036854775807", "x += 1");
}

#[test]
fn other_changes_must_agree() {
    let state = "var x = 5";
    merges(state, "x = 7", "x += 2", "x == 7");
    merges(state, "x = 5", "x = 8", "x == 8");
    merges(state, "if x > 9 { x = 0 }\nx += 1", "x += 2", "x == 8");
    conflicts(state, "x = 7", "x += 1");
    conflicts(state, "x *= 2", "x += 1");
    conflicts(state, "x = x + 1", "x += 2");
    conflicts(state, "x = 0\nx += 1", "x += 2");
    conflicts("var at = (1, 1)", "at += up", "at += left");
    conflicts("var way = stay", "way += up", "way += left");
    conflicts("var ways = sides", "ways = around", "ways = diagonals");
    merges("var ways = sides", "ways = [up, down]", "ways = [up, down]", "ways == [up, down]");
}

#[test]
fn a_set_gains_what_any_added_and_loses_what_any_removed() {
    merges("var s = row(0)", "s = row(1)", "s |= column(0)", "s == row(1) | (2, 0)");
    merges("var s = players", "s -= a", "s = a", "s == none");
    merges("kind k { x, y, z }\nvar s = [x]", "s = y", "s |= [y, z]", "s == [y, z]");
}

#[test]
fn a_cancel_reaches_only_actions_that_run_later() {
    let rules =
        "stat speed = 0\nstat hits = 0\norder by speed, together\naction Hit {\ncancel foe\nhits += 1\n}";
    plays(rules, "a: Hit; b: Hit; expect a.hits == 1 and b.hits == 1");
    plays(rules, "given b.speed = 1; a: Hit; b: Hit; expect a.hits == 0 and b.hits == 1");
}

#[test]
fn draws_are_made_in_seat_order() {
    let dice = |order: &str| {
        let game = super::harness::game(&format!(
            "stat die = 0\naction Roll {{ die = random(1 to 1000000) }}\n{order}"
        ));
        let mut state = game.start(7).unwrap();
        state.step(&[0, 1].map(|seat| game.action(seat, "Roll").ok())).unwrap();
        [0, 1].map(|seat| state.stat(seat, "die"))
    };
    assert_eq!(dice("order together"), dice(""));
    assert_ne!(dice("")[0], dice("")[1]);
}

/// A player's speed, whether the action sets `x` rather than adds to it, and the amount.
type Write = (i64, bool, i64);

/// What `x`, which starts at 4 and stays within 0 to 9, becomes. `None` stands for a conflict.
fn merged_by_model(writes: &[Write]) -> Option<i64> {
    let mut x = 4;
    for speed in [1, 0] {
        let tied = writes.iter().filter(|write| write.0 == speed);
        let copies =
            tied.map(|&(_, sets, amount)| (sets, if sets { amount } else { x + amount }.clamp(0, 9)));
        let changed: Vec<(bool, i64)> = copies.filter(|copy| copy.1 != x).collect();
        if changed.iter().all(|copy| !copy.0) {
            x = (x + changed.iter().map(|copy| copy.1 - x).sum::<i64>()).clamp(0, 9);
        } else if changed.iter().all(|copy| copy.1 == changed[0].1) {
            x = changed[0].1;
        } else {
            return None;
        }
    }
    Some(x)
}

#[test]
fn four_writers_agree_with_a_model() {
    let rules = "player a\nplayer b\nplayer c\nplayer d\nvar x = 4, min 0, max 9
action Set0(n in -6 to 6) { x = n }\naction Set1(n in -6 to 6) { x = n }
action Add0(n in -6 to 6) { x += n }\naction Add1(n in -6 to 6) { x -= -n }
order by if action in [Set1, Add1] then 1 else 0, together";
    for backend in [Backend::Reference, Backend::Interpreter, Backend::Native] {
        let source = Source::new("game.rules", &completed(rules));
        let game = Game::from_source(&source, &Options::new().backend(backend)).unwrap();
        let write = (0..2_i64, proptest::bool::weighted(0.2), -6..=6_i64);
        let results = property::check("writers", 300, vec(write, 4), |writes| {
            let action = |(seat, &(speed, sets, amount)): (usize, &Write)| {
                Some(
                    game.action(seat, &format!("{}{speed}({amount})", if sets { "Set" } else { "Add" }))
                        .unwrap(),
                )
            };
            let mut state = game.start(0).unwrap();
            let played = state.step(&writes.iter().enumerate().map(action).collect::<Vec<_>>());
            let expected = merged_by_model(&writes);
            prop_assert_eq!(played.ok().and(state.var("x")), expected.map(Value::Int));
            Ok(expected)
        });
        assert!(results.contains(&None) && results.contains(&Some(9)));
    }
}
