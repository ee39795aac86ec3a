//! `route`, `nearer` and hex grids, against a breadth-first search.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use proptest::collection::btree_set;
use proptest::prelude::*;

use super::harness::{holds, plays};
use crate::support::property;

type Pair = (i32, i32);
type Cells = BTreeSet<Pair>;

struct Board {
    size: Pair,
    is_hex: bool,
    wraps: bool,
}

impl Board {
    fn items(&self) -> String {
        let grid = if self.is_hex { "hex" } else { "square" };
        let edges = if self.wraps { "edges wrap" } else { "" };
        format!("board {} by {}\ngrid {grid}\n{edges}", self.size.0, self.size.1)
    }

    fn cells(&self) -> Cells {
        (0..self.size.0).flat_map(|row| (0..self.size.1).map(move |col| (row, col))).collect()
    }

    fn neighbours(&self, (row, col): Pair) -> Vec<Pair> {
        let mut beside = vec![(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
        if self.is_hex {
            beside.extend([(row - 1, col + 1), (row + 1, col - 1)]);
        }
        let on_board = |cell: Pair| {
            let wrapped = (cell.0.rem_euclid(self.size.0), cell.1.rem_euclid(self.size.1));
            (self.wraps || wrapped == cell).then_some(wrapped)
        };
        beside.into_iter().filter_map(on_board).collect()
    }

    /// The fewest moves to each cell that can be reached.
    fn search(&self, from: &Cells, through: &Cells) -> BTreeMap<Pair, i32> {
        let mut moves: BTreeMap<Pair, i32> = from.iter().map(|&cell| (cell, 0)).collect();
        let mut queue = VecDeque::from_iter(from.iter().copied());
        while let Some(cell) = queue.pop_front() {
            for next in self.neighbours(cell) {
                if through.contains(&next) && !moves.contains_key(&next) {
                    moves.insert(next, moves[&cell] + 1);
                    queue.push_back(next);
                }
            }
        }
        moves
    }
}

/// Each grid, flat and wrapped.
fn boards(size: Pair) -> [Board; 4] {
    [(false, false), (false, true), (true, false), (true, true)].map(|(is_hex, wraps)| Board {
        size,
        is_hex,
        wraps,
    })
}

fn list<'a>(cells: impl IntoIterator<Item = &'a Pair>) -> String {
    let cells = Vec::from_iter(cells);
    if cells.is_empty() { "none".to_owned() } else { format!("{cells:?}") }
}

#[test]
fn spreading_agrees_with_a_search() {
    // The larger board takes three words, and its rows straddle them.
    for board in [(4, 5), (9, 15)].into_iter().flat_map(boards) {
        let (rows, cols) = board.size;
        let some = |most: i32| btree_set((0..rows, 0..cols), 1..most as usize);
        let cases = (some(rows * cols / 2), some(4), some(4));
        property::check(&board.items(), 5, cases, |(walls, mine, theirs)| {
            let open = &board.cells() - &walls;
            let (own, other) = (board.search(&mine, &open), board.search(&theirs, &open));
            let is_nearer = |cell: &&Pair| {
                own.get(cell).is_some_and(|own| other.get(cell).is_none_or(|other| own < other))
            };
            let to_theirs = board.search(&mine, &(&open | &theirs));
            let route = theirs.iter().filter_map(|cell| to_theirs.get(cell)).min().unwrap_or(&-1);
            let sets = format!("open = {}\nmine = {}\ntheirs = {}", list(&open), list(&mine), list(&theirs));
            holds(
                &format!(
                    "{}\nvar open = none\nvar mine = none\nvar theirs = none\non start {{\n{sets}\n}}",
                    board.items()
                ),
                &format!(
                    "route(mine, theirs, open) == {route}\nnearer(mine, theirs, open) == {}\nflood(mine, open) == {}",
                    list(open.iter().filter(is_nearer)),
                    list(own.keys())
                ),
            );
            Ok::<(), TestCaseError>(())
        });
    }
}

#[test]
fn route_and_nearer_at_their_edges() {
    holds(
        "board 1 by 5",
        "route((0, 2), (0, 2), none) == 0 and route((0, 2), (0, 3), none) == 1 and route((0, 2), (0, 4), none) == -1
         route(none, board, board) == -1 and route(board, nowhere, board) == -1
         nearer((0, 0), (0, 4), board) == [(0, 0), (0, 1)] and nearer((0, 0), (0, 0), board) == none
         nearer((0, 0), none, board - (0, 3)) == [(0, 0), (0, 1), (0, 2)] and nearer(none, none, board) == none",
    );
}

#[test]
fn distance_agrees_with_a_search_and_sign_leads_one_move_closer() {
    for board in boards((4, 7)) {
        let from = (1, 5);
        let moves = board.search(&Cells::from([from]), &board.cells());
        let mut conditions = String::from("all(c in board: from + (c - from) == c)\n");
        for length in 0..10 {
            let ring = list(moves.iter().filter(|(_, moves)| **moves == length).map(|(cell, _)| cell));
            conditions += &format!("cells(c in board: distance(from, c) == {length}) == {ring}\n");
        }
        if board.is_hex {
            conditions += "all(c in board - from: sign(c - from) in sides)
                all(c in board - from: distance(from + sign(c - from), c) == distance(from, c) - 1)";
        }
        holds(&format!("{}\nvar from = nowhere\non start {{ from = {from:?} }}", board.items()), &conditions);
    }
}

#[test]
fn the_directions_of_a_hex_grid() {
    holds(
        "board 3 by 3\ngrid hex\nvar way = left\non start { way = right }",
        "(1, 1) + up_left == (0, 1) and (1, 1) + up_right == (0, 2)
         (1, 1) + down_left == (2, 0) and (1, 1) + down_right == (2, 1)
         sides == [left, right, up_left, up_right, down_left, down_right] and around == sides
         sides == [\".##\", \"#.#\", \"##.\"]
         clockwise(way) == down_right and clockwise(down_right) == down_left and clockwise(down_left) == left
         clockwise(left) == up_left and clockwise(up_left) == up_right and clockwise(2 * up_right) == 2 * way
         ray((2, 0), up_right, board) == [(1, 1), (0, 2)] and slide((2, 1), 5 * up_right) == (1, 2)",
    );
}

#[test]
fn a_line_of_hexagons_runs_along_one_of_three_axes() {
    let rules = "board 3 by 3\ngrid hex\nvar stones = none\naction Place(c in board) { stones |= c }";
    for (cells, is_line) in [
        ("row(1)", true),
        ("column(1)", true),
        ("[(2, 0), (1, 1), (0, 2)]", true),
        ("[(0, 0), (1, 1), (2, 2)]", false),
    ] {
        plays(rules, &format!("given stones = {cells}; expect line(stones, 3) == {is_line}"));
    }
}
