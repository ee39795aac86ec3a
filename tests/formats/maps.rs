//! Map files, with the habits that real ones have.

use gridlaw::{Cell, Game, Options, Source, Value};

use crate::support::Workspace;
use crate::support::assert_refused;

/// Every map below draws this board. The end of its middle row is free.
const PLAIN: &str = "#####\n#1 2 \n#####\n";

#[track_caller]
fn assert_is_the_plain_board(map: &str) {
    let workspace = Workspace::new();
    let options = Options::new().map(Source::read(workspace.write("map.txt", map)).unwrap());
    let game = Game::load_with("tron", &options).unwrap();
    assert_eq!(game.board_size(), Some((3, 5)));
    let mut state = game.start(0).unwrap();
    assert_eq!(state.stat(0, "pos"), Some(Value::Cell(Some(Cell { row: 1, col: 1 }))));
    assert_eq!(state.stat(1, "pos"), Some(Value::Cell(Some(Cell { row: 1, col: 3 }))));
    let moves: Vec<_> =
        state.legal_actions(1).unwrap().into_iter().map(|way| game.action_name(way)).collect();
    assert_eq!(moves, ["LEFT", "RIGHT"]);
}

#[test]
fn a_trailing_blank_is_a_cell() {
    assert_is_the_plain_board(PLAIN);
}

#[test]
fn any_of_the_legends_characters_will_do() {
    assert_is_the_plain_board("#####\n#r-g.\n#####\n");
}

#[test]
fn the_sizes_may_come_in_either_order() {
    assert_is_the_plain_board(&format!("3 5\n{PLAIN}"));
    assert_is_the_plain_board(&format!("5 3\n{PLAIN}"));
}

#[test]
fn line_endings_do_not_matter() {
    for map in [PLAIN.to_owned(), format!("5 3\n{PLAIN}")] {
        assert_is_the_plain_board(&map.replace('\n', "\r\n"));
        assert_is_the_plain_board(map.trim_end());
        assert_is_the_plain_board(&format!("{map}\n"));
    }
}

#[test]
fn stray_blanks_past_the_width_are_not_cells() {
    assert_is_the_plain_board("#####   \n#1 2 \n#####\n");
    assert_is_the_plain_board("5 3\n#####   \n#1 2 \n#####\n");
}

#[test]
fn the_sizes_restore_blanks_that_an_editor_cut() {
    assert_is_the_plain_board("5 3\n#####\n#1 2\n#####\n");
}

#[test]
fn a_faulty_map_is_refused() {
    let faults: [(&str, &[&str]); 4] = [
        ("#####\n#1%2 \n#####\n", &["'%'", "map.txt:2:3", "the legend is '#' for `wall`"]),
        ("#####\n#1 2\n#####\n", &["differ in length", "`3 5`"]),
        ("4 4\n#####\n#1 2 \n#####\n", &["says 4 by 4"]),
        ("\n", &["empty"]),
    ];
    let workspace = Workspace::new();
    for (map, parts) in faults {
        workspace.write("map.txt", map);
        assert_refused(&workspace.run(&["check", "tron", "--map", "map.txt"]), parts);
    }
}
