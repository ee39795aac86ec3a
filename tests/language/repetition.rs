//! `remember` and `repeats`, against a plain list of the positions so far.

use fastrand::Rng;
use gridlaw::{Backend, Value};

use super::harness::{BACKENDS, game_on, plays};

/// The number on the dial, and who moves next.
type Position = (i64, usize);

/// Turning the dial to 0 earns another turn. `Fresh` is `Turn` with a ban on repetition.
fn dial(length: usize) -> String {
    format!(
        "player a\nplayer b\nplayer c\nturns alternate\nvar dial = 0\nvar seen = 0
         remember dial for {length} steps
         effect turn(n: int) {{\ndial = n\nif n == 0 {{ again }}\n}}
         action Turn(n in 0 to 2) {{ turn(n) }}
         action Fresh(n in 0 to 2) {{\nafterwards repeats == 0\nturn(n)\n}}
         after step {{ seen = repeats }}"
    )
}

fn after((_, mover): Position, number: i64) -> Position {
    (number, if number == 0 { mover } else { (mover + 1) % 3 })
}

fn compare_with_a_list(backend: Backend, length: usize) {
    let game = game_on(backend, &dial(length));
    let (mut state, mut random) = (game.start(0).unwrap(), Rng::with_seed(length as u64));
    let mut positions: Vec<Position> = vec![(0, 0)];
    for _ in 0..60 {
        let present = positions[positions.len() - 1];
        let repeats = |number: i64| {
            positions.iter().rev().take(length).filter(|&&earlier| earlier == after(present, number)).count()
        };
        let legal = state.legal_actions(present.1).unwrap();
        for number in 0..3 {
            let fresh = game.action(present.1, &format!("Fresh({number})")).unwrap();
            assert_eq!(legal.contains(&fresh), repeats(number) == 0, "{backend:?} after {positions:?}");
        }
        let number = random.i64(0..3);
        state.step(&[game.action(present.1, &format!("Turn({number})")).ok()]).unwrap();
        assert_eq!(
            state.var("seen"),
            Some(Value::Int(repeats(number) as i64)),
            "{backend:?} after {positions:?}"
        );
        positions.push(after(present, number));
    }
}

#[test]
fn repeats_counts_what_a_list_does() {
    for backend in BACKENDS {
        for length in [1, 2, 7, 100] {
            compare_with_a_list(backend, length);
        }
    }
}

#[test]
fn random_play_uses_up_every_position_once() {
    let rules = "player solo\nvar dial = 0\nremember dial for 50 steps\non stuck { win }
        action Pass(n in 0 to 9) {\nafterwards repeats == 0\ndial = n\n}";
    for backend in BACKENDS {
        let mut state = game_on(backend, rules).start(0).unwrap();
        state.play_randomly(7, 100).unwrap();
        assert_eq!((state.is_over(), state.steps()), (true, 9), "{backend:?}");
        assert_eq!(game_on(backend, rules).start(0).unwrap().perft(4).unwrap(), 9 * 8 * 7 * 6);
    }
}

#[test]
fn who_moves_next_counts_only_where_turns_alternate() {
    let rules = "var still = 0\nremember still for 9 steps";
    plays(
        rules,
        "expect repeats == 0; a: Pass; b: Pass; expect repeats == 1; a: Pass; b: Pass; expect repeats == 2",
    );
    plays(&format!("turns alternate\n{rules}"), "a: Pass; expect repeats == 0; b: Pass; expect repeats == 1");
}

#[test]
fn every_sort_of_state_can_be_remembered_and_the_rest_is_ignored() {
    let state = "board 9 by 9\nkind tint { pale, dark }\nstat mark = none\nlayer paint: tint\nvar way = up
        stat bag[t in tint] = 0\nvar clock = 0\nremember mark, paint, way, bag for 9 steps\nafter step { clock += 1 }";
    for (change, undo) in [
        ("foe.mark = (8, 8)", "foe.mark = none"),
        ("paint[(8, 8)] = pale", "paint[(8, 8)] = nothing"),
        ("way = up + left", "way = up"),
        ("foe.bag[dark] = 1", "foe.bag[dark] = 0"),
    ] {
        plays(
            &format!("{state}\naction Change {{ {change} }}\naction Undo {{ {undo} }}"),
            "a: Change; b: Pass; expect repeats == 0; a: Undo; b: Pass; expect repeats == 1",
        );
    }
}

#[test]
fn the_first_position_is_the_one_that_given_makes() {
    plays(
        "player solo\nvar dial = 0\nremember dial for 9 steps\naction Turn(n in 0 to 9) { dial = n }",
        "given dial = 5; solo: Turn(0); expect repeats == 0; solo: Turn(5); expect repeats == 1",
    );
}

#[test]
fn a_look_two_moves_ahead_counts_the_positions_on_the_way() {
    let rules = |length: usize| {
        format!(
            "turns alternate\nvar dial = 0\nremember dial for {length} steps
             action Back {{\nafterwards repeats == 1\ndial -= 1\n}}
             action Out {{\nafterwards foe.can(Back)\ndial += 1\n}}"
        )
    };
    plays(&rules(2), "expect a.can(Out)");
    plays(&rules(1), "expect not a.can(Out)");
}
