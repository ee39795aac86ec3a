//! `flood` by a pattern, against a breadth-first search.

use std::collections::BTreeSet;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use super::harness::holds;
use crate::support::property;

type Pair = (i32, i32);

#[test]
fn the_start_is_kept_and_a_move_may_jump() {
    holds(
        "board 1 by 7",
        "flood((0, 0), none, sides) == [(0, 0)] and flood(none, board, sides) == none
         flood((0, 0), board - (0, 1), [2 * right], 2) == [(0, 0), (0, 2), (0, 4)]
         flood((0, 3), board, sides, 0) == [(0, 3)] and flood((0, 3), board, sides, -1) == [(0, 3)]
         flood((0, 3), board, []) == [(0, 3)] and flood((0, 0), board, [right], 9223372036854775807) == board",
    );
}

fn search(size: Pair, wraps: bool, walls: &BTreeSet<Pair>, ways: &[Pair], moves: i32) -> BTreeSet<Pair> {
    let mut reached = BTreeSet::from([(1, 1)]);
    for _ in 0..moves {
        for (row, col) in reached.clone() {
            for (row, col) in ways.iter().map(|way| (row + way.0, col + way.1)) {
                let cell = (row.rem_euclid(size.0), col.rem_euclid(size.1));
                reached.extend(((wraps || cell == (row, col)) && !walls.contains(&cell)).then_some(cell));
            }
        }
    }
    reached
}

fn list(cells: &BTreeSet<Pair>) -> String {
    format!("{:?}", Vec::from_iter(cells))
}

#[test]
fn it_reaches_what_a_search_does() {
    for size in [(4, 5), (9, 15)] {
        let walls = btree_set((0..size.0, 0..size.1), 1..12);
        let cases = (any::<bool>(), walls, vec((-2..=2, -2..=2), 1..5), 0..6);
        property::check("flood", 12, cases, |(wraps, walls, ways, moves)| {
            let offsets: Vec<String> =
                ways.iter().map(|(row, col)| format!("{row} * down + {col} * right")).collect();
            let (edges, offsets) = (if wraps { "edges wrap" } else { "" }, offsets.join(", "));
            let [near, all] =
                [moves, size.0 * size.1].map(|moves| list(&search(size, wraps, &walls, &ways, moves)));
            let items = format!(
                "board {} by {}\n{edges}\nvar open = none\nvar ways = sides\nvar moves = 0
                 on start {{\nopen = board - {}\nways = [{offsets}]\nmoves = {moves}\n}}",
                size.0,
                size.1,
                list(&walls)
            );
            holds(
                &items,
                &format!(
                    "flood((1, 1), open, ways, moves) == {near}\nflood((1, 1), open, [{offsets}]) == {all}"
                ),
            );
            Ok(())
        });
    }
}
