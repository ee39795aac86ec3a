//! Cells with names such as `e2`.

use gridlaw::Code;

use super::harness::{completed, game, holds, plays, stops};
use crate::support::{Workspace, assert_mentions};

#[test]
fn rows_count_from_the_bottom_or_the_top() {
    holds(
        "board 12 by 28\ncoordinates a1",
        "a1 == (11, 0) and i12 == (0, 8) and z2 == (10, 25) and ab1 == (11, 27)",
    );
    holds("board 12 by 28\ncoordinates a1 from top", "a1 == (0, 0) and aa12 == (11, 26)");
}

#[test]
fn a_name_follows_the_board_that_is_played_on() {
    let rules = "terrain floor '.'\nboard 8 by 8\ncoordinates a1\nparam goal = a1";
    plays(rules, "map [\"..\", \"..\"]; expect goal == (1, 0)");
    plays(rules, "set goal = h8; expect goal == (0, 7)");
    stops(Code::BadValue, rules, "map [\"..\", \"..\"]; expect goal != c1");
}

#[test]
fn a_files_own_name_hides_a_cell() {
    holds("board 2 by 2\ncoordinates a1\nparam b2 = 7", "b2 == 7 and b1 == (1, 1)");
}

#[test]
fn an_action_is_printed_by_name_and_read_either_way() {
    let game = game("board 3 by 30\ncoordinates a1\naction Place(c in board) { }");
    for (pair, name) in [("(0, 0)", "a3"), ("(2, 25)", "z1"), ("(1, 29)", "ad2")] {
        let action = game.action(0, &format!("Place({pair})")).unwrap();
        assert_eq!(game.action_name(action), format!("Place({name})"));
        assert_eq!(game.action(0, &format!("Place({name})")).unwrap(), action);
    }
}

#[test]
fn a_cell_named_in_a_recording_is_never_taken_for_the_files_own_name() {
    let game = game("board 2 by 2\ncoordinates a1\nparam a1 = b2\naction Place(c in board) { when c != a1 }");
    for action in game.start(0).unwrap().legal_actions(0).unwrap() {
        assert_eq!(game.action(0, &game.action_name(action)).unwrap(), action);
    }
}

#[test]
fn the_table_names_cells_and_directions_as_the_game_does() {
    let workspace = Workspace::new();
    let rules = "board 2 by 2\ngrid hex\ncoordinates a1\nkind nest { hive { door = b2 } }
        action Fly(from: cell, way: offset) { when from + way == hive.door }\naction Out = Fly(a1, up_right)";
    workspace.write("game.rules", completed(rules));
    assert_mentions(
        &workspace.run(&["table", "game.rules"]).success(),
        &["from = a1, way = up_right", "hive b2"],
    );
}
