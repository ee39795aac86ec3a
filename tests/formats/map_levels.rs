//! Map files with remarks and several levels, and `FILE:N`.

use gridlaw::{Error, Game, Options};

use super::maps::{board_of, load};
use crate::support::{Workspace, assert_mentions, assert_refused};

const FIRST: &str = "#####\n#@$.#\n#####\n";
const SECOND: &str = "  ####\n###  #\n#.$@ #\n####\n";
const SECOND_FILLED: &str = "  ####\n###  #\n#.$@ #\n####  \n";

fn level(text: &str, number: usize) -> Result<Game, Error> {
    let workspace = Workspace::new();
    let name = format!("{}:{number}", workspace.write("levels.xsb", text).display());
    Game::load_with("sokoban", &Options::new().read_map(name)?)
}

#[track_caller]
fn assert_draws(game: Result<Game, Error>, plain: &str) {
    assert_eq!(board_of(&game.unwrap()), board_of(&load("sokoban", plain).unwrap()));
}

#[test]
fn short_rows_are_filled_with_blanks() {
    let game = load("sokoban", SECOND).unwrap();
    assert_eq!(game.board_size(), Some((4, 6)));
    assert_draws(Ok(game), SECOND_FILLED);
}

#[test]
fn remarks_are_passed_over() {
    let remarks = [
        "; 1",
        ";",
        "; 150 'after #47'",
        "// by hand",
        "Title: $$$",
        "Author:Someone",
        "# Source: Someone",
        "# drawn by hand",
        "```",
        "Level 1",
        "12",
        "'Corner'",
        "The first of many",
    ];
    for remark in remarks {
        for text in [format!("{remark}\n{FIRST}"), format!("{remark}\n\n{FIRST}{remark}\n")] {
            assert_draws(load("sokoban", &text), FIRST);
        }
    }
    let notes = "Comment:\nhard\n=====\nComment-End:\n";
    assert_draws(load("sokoban", &format!("Starters\n\n;#####\n\n{FIRST}{notes}")), FIRST);
    assert_draws(load("sokoban", &format!("; sized\n5 3\n{FIRST}")), FIRST);
}

#[test]
fn a_remark_does_not_cost_a_map_its_blank_rows() {
    let plain = "    \n@$. \n    \n";
    assert_draws(load("sokoban", &format!("; open\n{plain}")), plain);
}

#[test]
fn one_wrong_character_in_any_row_is_reported_where_it_stands() {
    for (game, map) in [("sokoban", SECOND), ("tron", "r-g\n# 1\n###\n"), ("tron", "r  \n   \n  g\n")] {
        let cells = map.char_indices().filter(|(_, character)| *character != '\n');
        for ((at, _), slip) in
            cells.flat_map(|cell| [";", ":", "/", "'", "x", "7", ","].map(|slip| (cell, slip)))
        {
            let text = format!("; a level\n\n{}{slip}{}", &map[..at], &map[at + 1..]);
            let Err(error) = load(game, &text) else { panic!("this loads:\n{text}") };
            let line = 3 + map[..at].matches('\n').count();
            assert_eq!(error.diagnostics()[0].location().unwrap().line, line, "{text}");
        }
    }
}

#[test]
fn a_row_that_is_all_wrong_is_no_remark() {
    for row in ["XXXXX", ";;;;;", "=====", "11111", "hello", "XX XX", "+===+"] {
        for text in [format!("{row}\n{FIRST}"), format!("{FIRST}{row}\n")] {
            assert_mentions(
                &load("sokoban", &text).unwrap_err().to_string(),
                &["nothing in this game is drawn"],
            );
        }
    }
}

#[test]
fn a_number_picks_a_level() {
    for between in ["\n", " \n\n", "; 2\n", "Title: One\n\nLevel 2\n"] {
        let text = format!("{FIRST}{between}{SECOND}");
        assert_draws(level(&text, 1), FIRST);
        assert_draws(level(&text, 2), SECOND_FILLED);
    }
    assert_draws(level(FIRST, 1), FIRST);
}

#[test]
fn a_mistyped_level_keeps_its_number() {
    let text = format!("#x###\n#@$.x\n###x#\n\n{SECOND}");
    assert!(level(&text, 1).is_err());
    assert_draws(level(&text, 2), SECOND_FILLED);
}

#[test]
fn a_missing_or_wrong_number_is_refused_with_the_count() {
    let workspace = Workspace::new();
    workspace.write("two.xsb", format!("{FIRST}\n{SECOND}"));
    workspace.write("one.xsb", FIRST);
    let faults: [(&str, &[&str]); 5] = [
        ("two.xsb", &["holds 2 levels", "from `two.xsb:1` to `two.xsb:2`"]),
        ("two.xsb:3", &["no level 3", "holds 2 levels"]),
        ("two.xsb:0", &["no level 0", "from `two.xsb:1`"]),
        ("one.xsb:2", &["no level 2", "holds 1 level"]),
        ("none.xsb:2", &["no file `none.xsb`"]),
    ];
    for (name, parts) in faults {
        assert_refused(&workspace.run(&["check", "sokoban", "--map", name]), parts);
    }
}

#[test]
fn a_script_names_a_level_and_a_recording_keeps_it() {
    let workspace = Workspace::new();
    let levels = workspace.write("set/two.xsb", format!("{FIRST}\n{SECOND}"));
    workspace
        .write("set/second.match", "play sokoban\nmap \"two.xsb:2\"\nkeeper: Go(left)\nexpect keeper wins\n");
    workspace.run(&["test", "set/second.match"]).success();

    workspace
        .shell("gridlaw play sokoban random --map set/two.xsb:2 --max-steps 5 --record kept.match")
        .success();
    std::fs::remove_file(levels).unwrap();
    workspace.run(&["test", "kept.match"]).success();
    assert!(std::fs::read_to_string(workspace.path().join("kept.match")).unwrap().contains("\"#.$@ #\""));
}

#[test]
fn a_tournament_keeps_each_level_under_its_own_name() {
    let workspace = Workspace::new();
    workspace.write("rooms.txt", "r--g\n\nr-\n-g\n");
    let arena =
        "gridlaw arena tron a=random b=random --games 2 --out cup --map rooms.txt:1 --map rooms.txt:2";
    workspace.shell(arena).success();
    let manifest = workspace.shell("cat cup/tournament.json").json();
    let maps = serde_json::json!([
        {"name": "rooms.txt:1", "rows": ["r--g"]},
        {"name": "rooms.txt:2", "rows": ["r-", "-g"]},
    ]);
    assert_eq!(manifest["maps"], maps);
    workspace.shell(arena).success();
}

#[cfg(unix)]
#[test]
fn a_file_whose_own_name_ends_in_a_number_still_opens() {
    let workspace = Workspace::new();
    workspace.write("set", format!("{FIRST}\n{SECOND}"));
    workspace.write("set:2", "@$.\n");
    workspace.write("own.match", "play sokoban\nmap \"set:2\"\nexpect cols == 3\n");
    workspace.run(&["test", "own.match"]).success();
    workspace.run(&["test", "own.match", "--map", "set:2"]).success();
}
