//! Map files, with the habits that real ones have.

use gridlaw::{Cell, Code, Error, Game, Options, Source, Value};

use crate::support::{Workspace, assert_mentions, assert_refused};

/// Every map below draws this board. The end of its middle row is free.
const PLAIN: &str = "#####\n#1 2 \n#####\n";

/// A game that draws nothing with a blank.
const PATH: &str = "terrain wall '@' 'T'\nterrain floor '.'\nplayer solo\nboard [\"..\"]\n\
    stat pos = (0, 0)\naction Go(way in sides) { pos += way }\nlose when pos in wall or pos not in floor\n";
const PATH_MAP: &str = "..@.\n.T..\n....\n";

fn rules(game: &str) -> Source {
    if game.contains('\n') { Source::new("game.rules", game) } else { Source::of_game(game).unwrap() }
}

/// `game` is a shipped game's name, or the text of a rule file.
pub fn load(game: &str, map: &str) -> Result<Game, Error> {
    Game::from_source(&rules(game), &Options::new().map(Source::new("map.txt", map)))
}

/// All that a map decides.
pub fn board_of(game: &Game) -> String {
    let schema = game.schema();
    format!("{:?} {:?} {:?}", game.board_size(), schema.terrains, schema.homes)
}

fn warnings(game: &str, map: &str) -> Vec<String> {
    let found = gridlaw::check(&rules(game), &Options::new().map(Source::new("map.txt", map)));
    let doubts = found.iter().filter(|diagnostic| diagnostic.code() == Code::DoubtfulMap);
    doubts.map(|doubt| doubt.message().to_owned()).collect()
}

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
fn a_short_row_is_filled_without_sizes_too() {
    assert_is_the_plain_board("#####\n#1 2\n#####\n");
}

#[test]
fn a_lone_odd_row_gets_a_warning_in_a_map_with_no_other_blanks() {
    for map in ["#####\n#r-g\n#####\n", "#####\n#r--g#\n#####\n"] {
        assert_mentions(&warnings("tron", map).concat(), &["differs in length"]);
    }
    assert!(warnings("tron", "#####\n#r g\n#####\n").is_empty());
}

#[test]
fn blanks_after_every_row_are_cells_and_each_command_warns_of_them() {
    let workspace = Workspace::new();
    workspace.write("map.txt", "#### \n#rg# \n#### \n");
    workspace.write("one.match", "play tron\nexpect cols == 5\n");
    let commands = [
        "check tron",
        "run one.match",
        "perft tron 1",
        "play tron random random",
        "arena tron a=random b=random --games 2",
    ];
    for command in commands {
        let ran = workspace.shell(&format!("gridlaw {command} --map map.txt"));
        assert_mentions(&ran.stderr, &["doubtful-map", "ends in a blank", "map.txt:1:5"]);
        ran.success();
    }
}

#[test]
fn cells_may_be_set_apart_as_a_spreadsheet_saves_them() {
    let sheets = [
        "#,#,#,#,#\n#,1, ,2, \n#,#,#,#,#\n",
        "\u{feff}#,#,#,#,#\r\n#,1,,2,\r\n#,#,#,#,#\r\n",
        "#, #, #, #, #\n#, r, -, g, -\n#, #, #, #, #\n",
        "\"#\",\"#\",\"#\",\"#\",\"#\"\n\"#\",1,\" \",2,\"\"\n#,#,#,#,#\n",
        ",,,,,,\n,#,#,#,#,#,\n,#,r,-,g,-,\n,#,#,#,#,#,\n,,,,,,\n",
        "5,3,,,\n#,#,#,#,#\n#,1,,2,\n#,#,#,#,#\n",
        "sep=,\n#,#,#,#,#\n#,1,,2,\n#,#,#,#,#\n",
        "Title: A yard,,,,\n#,#,#,#,#\n#,1,,2\n#,#,#,#,#\n",
    ];
    for (sheet, separator) in
        sheets.iter().flat_map(|sheet| [",", ";", "\t"].map(|separator| (sheet, separator)))
    {
        assert_is_the_plain_board(&sheet.replace(',', separator));
    }
}

#[test]
fn a_sheet_that_draws_with_empty_cells_keeps_those_at_its_edges() {
    let (sheet, plain) = (",,,,\n,r,,g,\n,,,,\n", "     \n r g \n     \n");
    assert_eq!(board_of(&load("tron", sheet).unwrap()), board_of(&load("tron", plain).unwrap()));
}

#[test]
fn blanks_set_cells_apart_in_a_game_that_draws_none() {
    let plain = board_of(&load(PATH, PATH_MAP).unwrap());
    for map in [". . @ .\n. T . .\n. . . .\n", "3 4\n  .  .  @  .\n  .  T  .  . \n  .  .  .  .\n"] {
        assert_eq!(board_of(&load(PATH, map).unwrap()), plain);
    }
}

#[test]
fn a_separator_that_the_game_draws_with_is_a_cell_and_gets_a_warning() {
    let spaced = "# # # # #\n# r - g #\n# # # # #\n";
    assert_eq!(load("tron", spaced).unwrap().board_size(), Some((3, 9)));
    assert_mentions(&warnings("tron", spaced).concat(), &["3 by 9", "draws cells with a blank"]);
    let with_commas = format!("{PATH}terrain grass ','\n");
    assert_mentions(&warnings(&with_commas, ".,.,@\n.,T,.\n").concat(), &["2 by 5", "','"]);
    assert!(warnings("tron", PLAIN).is_empty() && warnings("tron", "r    \n    g\n").is_empty());
}

#[test]
fn a_moving_ai_header_gives_the_sizes() {
    let with_header = |sizes: &str| load(PATH, &format!("type octile\n{sizes}\nmap\n{PATH_MAP}"));
    let plain = board_of(&load(PATH, PATH_MAP).unwrap());
    assert_eq!(board_of(&with_header("height 3\nwidth 4").unwrap()), plain);
    assert_eq!(board_of(&with_header("width 4\nheight 3").unwrap()), plain);
    for sizes in ["height 4\nwidth 3", "height 4\nwidth 4", "height 3\nwidth 5"] {
        assert_mentions(&with_header(sizes).unwrap_err().to_string(), &["but draws 3 rows"]);
    }
}

#[test]
fn a_short_row_is_refused_in_a_game_that_draws_no_blank() {
    for map in ["..@.\n.T.\n....\n", "3 4\n..@.\n.T.\n....\n", ".,.,@\n.,T\n", ". . @\n. T\n"] {
        assert_mentions(&load(PATH, map).unwrap_err().to_string(), &["differ in length"]);
    }
}

#[test]
fn a_faulty_map_is_refused() {
    let faults: [(&str, &[&str]); 5] = [
        ("#####\n#1%2 \n#####\n", &["'%'", "map.txt:2:3", "the legend is '#' for `wall`"]),
        ("#,#,#\nr,%,g\n", &["'%'", "map.txt:2:3"]),
        ("#,#,#\nr,-g\n#,#,#\n", &["`-g`", "map.txt:2:3", "set apart by ','"]),
        ("4 4\n#####\n#1 2 \n#####\n", &["says 4 by 4"]),
        ("\n", &["empty"]),
    ];
    let workspace = Workspace::new();
    for (map, parts) in faults {
        workspace.write("map.txt", map);
        assert_refused(&workspace.run(&["check", "tron", "--map", "map.txt"]), parts);
    }
}
