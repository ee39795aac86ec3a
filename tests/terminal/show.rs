//! The board in the terminal, as `show` items change it.

use crate::support::{Workspace, assert_mentions, assert_refused};

const ARMIES: &str = "game \"Armies\"
terrain rock '#'
terrain floor '.'
player north 'K' 'A'
player south 'k' 'a'
kind unit {
  knight 'K' 'k'
  archer 'A' 'a'
  ghost
}
board [\"KA#\", \"k.a\"]
action Wait { }
";

/// What `run` prints for the start of a game.
fn start_of(files: &[(&str, &str)]) -> String {
    let workspace = Workspace::new();
    for (name, rules) in files {
        workspace.write(name, rules);
    }
    workspace.write("m.match", format!("play \"{}\"", files[0].0));
    workspace.run(&["run", "m.match"]).success()
}

/// The lines of the board and its legend.
fn board_in(summary: &str) -> Vec<String> {
    let block = summary.split("\n\n").find(|block| block.starts_with("      ")).unwrap();
    block.lines().map(|line| line.trim_end().to_owned()).collect()
}

fn board(rules: &str) -> Vec<String> {
    board_in(&start_of(&[("g.rules", rules)]))
}

/// The board's rows, without their labels.
fn rows(rules: &str) -> Vec<String> {
    board(rules).iter().filter(|line| !line.starts_with("      ")).map(|line| line[6..].to_owned()).collect()
}

#[test]
fn what_is_named_first_lies_on_top_and_the_rest_is_hidden() {
    let game = "game \"G\"\nplayer a\nterrain floor '.'\nterrain wall '#'\nboard [\"...#\"]\naction Wait { }\n\
                var ice = [(0, 0), (0, 1)]\nvar fog = [(0, 1), (0, 2)]\nshow ice as 'i', fog as 'f'\n";
    assert_eq!(rows(game), ["i f f #"]);
    assert_eq!(rows(&format!("{game}show ice, fog")), ["i i f ."]);
    assert_eq!(rows(&format!("{game}show fog, ice, wall")), ["i f f #"]);
}

#[test]
fn what_a_variant_adds_is_drawn_until_it_has_a_list_of_its_own() {
    let parent = "game \"G\"\nplayer a\nboard 1 by 3\naction Wait { }\n\
                  stat pos = (0, 0)\nvar secret = (0, 2)\nshow pos";
    let child = "game \"H\" extends \"g.rules\"\nvar coins = [(0, 0), (0, 1)]\n";
    let row = |child: &str| board_in(&start_of(&[("h.rules", child), ("g.rules", parent)]))[1].clone();
    assert_eq!(row(child), "   0  A * .");
    assert_eq!(row(&format!("{child}show secret")), "   0  A . *");
    assert_eq!(row(&format!("{child}override show coins")), "   0  * * .");
}

#[test]
fn a_member_has_the_character_that_it_shares_with_its_owner() {
    let layer = format!("{ARMIES}layer man: unit\nstat men = home\non start {{ man[(1, 1)] = ghost }}\n");
    let layer = format!("{layer}action Flee {{ men = none }}\n");
    let expected =
        ["      0 1 2", "   0  K A #", "   1  k g a", "      K k knight   A a archer", "      g ghost"];
    assert_eq!(board(&layer), expected);
    // With the sets hidden, nobody owns a member.
    assert_eq!(rows(&format!("{layer}show man")), ["K A .", "K g A"]);
}

#[test]
fn players_with_the_same_glyph_can_be_told_apart_without_colour() {
    let layer = format!("{ARMIES}layer man: unit\nstat men = home\naction Flee {{ men = none }}\n");
    let glyphs = format!("{layer}show knight as '♞', archer as '♝'\n");
    assert_eq!(rows(&glyphs), ["n♞ n♝ #", "s♞ .  s♝"]);
    assert_eq!(rows(&format!("{glyphs}show north as white")), ["♘ ♗ #", "♞ . ♝"]);
}

#[test]
fn a_table_draws_each_member_with_its_own_numbers() {
    let rules = format!(
        "{ARMIES}stat pos[u in [knight, archer]] = only(home & u.home)\n\
         stat life[u in unit] = if u == knight then 12 else 7\nstat prey = ghost\n"
    );
    assert_eq!(rows(&format!("{rules}show pos, life")), ["K:12 A:7  .", "k:12 .    a:7"]);
    assert_eq!(rows(&format!("{rules}show pos, prey, life, life as '♥'"))[0], "K:ghost♥12 A:ghost♥7  .");
}

#[test]
fn wide_glyphs_keep_the_columns_in_line() {
    let rules = "game \"G\"\nplayer a\nboard 2 by 2\naction Wait { }\nvar food = (0, 0)\nshow food as '🍎'";
    assert_eq!(board(rules), ["      0  1", "   0  🍎 .", "   1  .  .", "      🍎 food"]);
}

#[test]
fn a_named_layer_shows_whole_numbers_and_one_with_a_glyph_shows_zeros() {
    let rules = "game \"G\"\nplayer a\nterrain floor '.'\nterrain pit 'o'\nboard [\"oo.\"]\naction Wait { }\n\
                 layer heap = 0\non start { heap[(0, 0)] = 128 }\n";
    assert_eq!(rows(rules), ["> o ."]);
    assert_eq!(rows(&format!("{rules}show heap")), ["128 .   ."]);
    assert_eq!(rows(&format!("{rules}show heap as '●'")), ["128 0   ."]);
}

#[test]
fn a_piece_on_a_terrain_has_the_pictures_character_for_both() {
    let rules = "game \"G\"\nterrain goal 'x' '*' '+'\nterrain first_boxes '$' '*'\nplayer a '@' '+'\n\
                 board [\"x*$+\"]\nstat pos = only(home)\nvar boxes = first_boxes\n\
                 action Lift { boxes = none }\nshow boxes as '■'";
    assert_eq!(rows(rules), ["x * ■ +"]);
}

#[test]
fn a_hex_board_is_staggered_with_its_coordinates_and_borders() {
    let rules = "game \"G\"\nboard 3 by 3\ngrid hex\ncoordinates a1\n\
                 player black { shore = row(0) }\nplayer white { shore = column(2) }\nstat shore: cells\n\
                 var ball = b1\naction Wait { }\nshow ball, shore";
    let expected = [
        "      a b c",
        "      ─────",
        "   3  . . . ╲",
        "    2  . . . ╲",
        "     1  . * . ╲",
        "      ─ black.shore   ╲ white.shore",
        "      * ball",
    ];
    assert_eq!(board(rules), expected);
}

#[test]
fn colours_reach_the_pieces_and_the_names() {
    let rules = "game \"G\"\nplayer a { pos = (0, 0) }\nplayer b { pos = (0, 1) }\nteam both = a, b\n\
                 board 1 by 2\nstat pos: cell\naction Wait { }\n";
    let coloured = |show: &str| {
        let workspace = Workspace::new();
        workspace.write("g.rules", format!("{rules}{show}"));
        workspace.write("m.match", "play \"g.rules\"");
        workspace.shell("CLICOLOR_FORCE=1 gridlaw run m.match").success()
    };
    let (orange, black, ground) = ("\u{1b}[38;5;208m", "\u{1b}[38;5;16m", "\u{1b}[48;5;137m");
    let shown = coloured("show both as orange");
    assert_mentions(&shown, &[&format!("{orange}A"), &format!("{orange}B"), &format!("{orange}b")]);
    assert!(!shown.contains(ground));
    assert_mentions(&coloured("show a as black"), &[&format!("{black}{ground}A")]);
}

#[test]
fn the_board_takes_only_its_own_looks() {
    let workspace = Workspace::new();
    for entry in ["board", "board as '*'", "board as striped"] {
        workspace.write("g.rules", format!("game \"G\" extends tron\nshow {entry}"));
        assert_refused(
            &workspace.run(&["check", "g.rules"]),
            &["`checkered`, `lines` or a colour", "g.rules:2"],
        );
    }
}
