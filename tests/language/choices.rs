//! Chosen parameters: the legal actions are the expected ones, and `step` accepts exactly those.

use super::harness::game;

/// Of `candidates`, exactly those marked true are listed and accepted.
#[track_caller]
fn offers(rules: &str, candidates: impl IntoIterator<Item = (String, bool)>) {
    let game = game(&format!("player solo\n{rules}\naction Pass {{ when false }}"));
    let mut start = game.start(0).unwrap();
    let listed = start.legal_actions(0).unwrap();
    let mut legal = 0;
    for (text, is_legal) in candidates {
        let action = game.action(0, &text).ok();
        assert_eq!(action.is_some_and(|action| listed.contains(&action)), is_legal, "is {text} listed?");
        assert_eq!(
            action.is_some() && start.clone().step(&[action]).is_ok(),
            is_legal,
            "is {text} accepted?"
        );
        legal += usize::from(is_legal);
    }
    assert_eq!(listed.len(), legal);
    for action in listed {
        assert_eq!(game.action(0, &game.action_name(action)).unwrap(), action);
    }
}

fn pairs(side: std::ops::Range<i64>) -> impl Iterator<Item = (i64, i64)> {
    side.clone().flat_map(move |x| side.clone().map(move |y| (x, y)))
}

#[test]
fn a_range_may_depend_on_stats_and_earlier_parameters() {
    type Admits = fn(i64, i64) -> bool;
    let cases: [(&str, Admits); 6] = [
        ("x to gold", |x, y| (x..=4).contains(&y)),
        ("-x to x", |x, y| (-x..=x).contains(&y)),
        ("x * x - 3 to min(gold, 2 * x)", |x, y| (x * x - 3..=4.min(2 * x)).contains(&y)),
        ("gold / -3 to max(x, 1)", |x, y| (-2..=x.max(1)).contains(&y)),
        ("x % 3 to gold - x", |x, y| (x.rem_euclid(3)..=4 - x).contains(&y)),
        ("0 to abs(x)", |x, y| (0..=x.abs()).contains(&y)),
    ];
    for (range, admits) in cases {
        offers(
            &format!(
                "stat gold = 4, min 0, max 6\naction Bid(x in -2 to gold, y in {range}) {{ gold -= 1 }}"
            ),
            pairs(-8..9).map(|(x, y)| (format!("Bid({x}, {y})"), (-2..=4).contains(&x) && admits(x, y))),
        );
    }
}

#[test]
fn a_cell_may_depend_on_an_earlier_cell() {
    for side in [3, 8, 9] {
        let moves = pairs(0..side).flat_map(|from| pairs(0..side).map(move |to| (from, to)));
        offers(
            &format!(
                "board {side} by {side}\nvar men = row(1)
                 action Move(from in men, to in (from + around) - men) {{\nwhen to.col > 0\nmen = men - from | to\n}}"
            ),
            moves.map(|(from, to)| {
                let is_next = (to.0 - from.0).abs() == 1 && (to.1 - from.1).abs() <= 1;
                (format!("Move({from:?}, {to:?})"), from.0 == 1 && is_next && to.1 > 0)
            }),
        );
    }
}

#[test]
fn a_row_mixes_typed_and_chosen_parameters() {
    let ways = ["up", "down", "left", "right"];
    let hops = ways.into_iter().flat_map(|way| (0..6).map(move |n| (way, n)));
    offers(
        "board 5 by 5\nstat pos = (0, 0)\nstat mp = 3
         action Go(reach: int, ways: pattern, way in ways, n in 1 to reach) {\ncost mp: n\nwhen pos + way in board\npos += n * way\n}
         action Walk = Go(2, sides)
         action Dash = Go(5, [up, down])",
        hops.flat_map(|(way, n)| {
            [
                (format!("Walk({way}, {n})"), ["down", "right"].contains(&way) && (1..=2).contains(&n)),
                (format!("Dash({way}, {n})"), way == "down" && (1..=3).contains(&n)),
            ]
        }),
    );
}

#[test]
fn a_player_may_be_chosen() {
    offers(
        "player b\nplayer c\nplayer d\non start { lose c }\naction Hit(target in foes) { lose target }\nturns alternate",
        [("solo", false), ("b", true), ("c", false), ("d", true)]
            .map(|(name, legal)| (format!("Hit({name})"), legal)),
    );
}

#[test]
fn an_offset_may_depend_on_the_state() {
    offers(
        "board 4 by 4\nstat facing = up\naction Turn(way in sides - [-facing]) { facing = way }",
        ["up", "down", "left", "right", "stay"]
            .map(|way| (format!("Turn({way})"), !["down", "stay"].contains(&way))),
    );
}

#[test]
fn a_stored_pattern_may_be_narrowed() {
    offers(
        "board 4 by 4\nstat ways = sides\naction Turn(way in ways - [up]) { ways = around }
         action Veer(all: pattern, way in all & [up, stay]) { }\naction Rise = Veer(sides)",
        [
            ("Turn(up)", false),
            ("Turn(down)", true),
            ("Turn(left)", true),
            ("Turn(right)", true),
            ("Rise(up)", true),
            ("Rise(stay)", false),
        ]
        .map(|(text, is_legal)| (text.to_owned(), is_legal)),
    );
}

#[test]
fn a_filtered_list_keeps_offsets_that_are_longer_than_the_board() {
    offers(
        "board 2 by 2\nedges wrap\nstat last = 3 * up\naction Leap(way in [3 * up, 3 * left] - [last]) { last = way }",
        [("Leap(3 * up)".to_owned(), false), ("Leap(3 * left)".to_owned(), true)],
    );
}

#[test]
fn a_domain_may_bind_names_of_its_own() {
    let rules = "action Pick(a in 1 to min(3, sum(i in 1 to 2: i)), b in 1 to 2) { when a != b }";
    offers(
        rules,
        pairs(0..5).map(|(a, b)| {
            (format!("Pick({a}, {b})"), (1..=3).contains(&a) && (1..=2).contains(&b) && a != b)
        }),
    );
}
