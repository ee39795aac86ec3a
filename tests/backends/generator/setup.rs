//! The board, the players and the teams of a random rule file.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;

const BOARDS: [(usize, usize); 8] = [(3, 4), (8, 8), (1, 9), (5, 5), (7, 10), (8, 16), (15, 15), (17, 19)];

const SEAT_COUNTS: [usize; 6] = [1, 2, 2, 2, 3, 4];

/// One team makes a game co-operative.
const TEAM_COUNTS: [usize; 4] = [0, 0, 1, 2];

/// What a picture begins with. `x` gives the optional player a seat, and the capitals draw members.
const PICTURE_STARTS: [&str; 3] = ["K.A.", "AKx.", ".xKK"];

/// Params stand in for the built-in names that a geometry lacks, so that templates may use them in any game.
const GRIDS: [&str; 2] =
    ["", "grid hex\nparam up = up_left\nparam down = down_right\nparam diagonals = [up_right, down_left]\n"];
const NOTATIONS: [&str; 3] = ["param b1 = (0, 1)\n", "coordinates a1\n", "coordinates a1 from top\n"];

/// The lines, and the number of players whom a rule may name.
pub fn board_and_players() -> impl Strategy<Value = (String, usize)> {
    let on_board = |(rows, cols): (usize, usize)| {
        let picture = proptest::option::of(select(&PICTURE_STARTS[..]));
        (select(&SEAT_COUNTS[..]), select(&TEAM_COUNTS[..]), picture, vec((0..rows, 0..cols), 4)).prop_map(
            move |(seats, teams, picture, spots)| {
                let mut text = board(rows, cols, picture);
                let mut names: Vec<String> = (0..seats).map(|seat| format!("p{seat}")).collect();
                for (name, spot) in names.iter().zip(spots) {
                    text += &format!("player {name} {{ spot = {spot:?} }}\n");
                }
                text += "player guest 'x' optional { spot = only(home) }\n";
                names.push("guest".to_owned());
                for team in 0..teams {
                    let members: Vec<&str> =
                        names.iter().skip(team).step_by(teams).map(String::as_str).collect();
                    text += &format!("team t{team} = {}\n", members.join(", "));
                }
                (text, seats)
            },
        )
    };
    (select(&GRIDS[..]), select(&NOTATIONS[..]), Union::new(BOARDS.map(on_board)))
        .prop_map(|(grid, notation, (text, seats))| (format!("{grid}{notation}{text}"), seats))
}

fn board(rows: usize, cols: usize, picture_start: Option<&str>) -> String {
    let Some(start) = picture_start else { return format!("board {rows} by {cols}\n") };
    let lines: Vec<String> =
        (0..rows).map(|row| format!("{:.<cols$}", if row == 0 { start } else { "" })).collect();
    format!("terrain floor '.'\nboard {lines:?}\n")
}
