//! Games of alternate moves whose results are known.

use super::{assert_value, solve, strategy};
use crate::support::{Workspace, assert_refused};

#[test]
fn tic_tac_toe_and_a_small_connect_four_are_draws() {
    assert_value(&solve("game \"T\" extends tic_tac_toe"), 0.0);
    assert_value(&solve("game \"C\" extends connect_four\noverride board 4 by 4"), 0.0);
}

/// On four cells a side, the winning first moves are those of the short diagonal.
#[test]
fn the_first_player_wins_hex() {
    assert_value(&solve("game \"H\" extends hex\noverride param size = 3"), 1.0);
    let four = solve("game \"H\" extends hex\noverride param size = 4");
    assert_value(&four, 1.0);
    let (first_move, _) = &strategy(&four, "black")[0];
    assert!(["Place(d1)", "Place(c2)", "Place(b3)", "Place(a4)"].contains(&first_move.as_str()), "{four}");
}

#[test]
fn a_script_gives_the_position() {
    let workspace = Workspace::new();
    let after = |moves: &str| {
        workspace.write("p.match", format!("play tic_tac_toe\n{moves}\n"));
        workspace.run(&["solve", "tic_tac_toe", "--from", "p.match", "--json"]).json()
    };
    // Only the centre holds against a corner.
    let corner = after("x: Mark((0, 0))");
    assert_value(&corner, 0.0);
    assert_eq!(strategy(&corner, "o"), [("Mark((1, 1))".to_owned(), 1.0)]);
    assert_value(&after("x: Mark((1, 1))\no: Mark((0, 1))"), 1.0);
    let over = after("x: Mark((0, 0)) Mark((0, 1)) Mark((2, 2))\no: Mark((1, 0)) Mark((1, 1)) Mark((1, 2))");
    assert_value(&over, -1.0);
    assert_eq!(over["strategy"].to_string(), "{}");
}

#[test]
fn a_puzzle_is_solved_although_its_positions_come_back() {
    assert_value(&solve("game \"S\" extends sokoban"), 1.0);
}

/// Whoever faces a multiple of four loses. The value is the first seat's, whose team is declared last.
#[test]
fn teams_take_the_place_of_players() {
    for (heap, value) in [(12, -1.0), (13, 1.0)] {
        let nim = format!(
            "game \"Nim\"
            player a
            player b
            player c
            player d
            team second = b, d
            team first = a, c
            turns alternate
            var heap = {heap}
            action Take(n in 1 to 3) {{
              when n <= heap
              heap -= n
              if heap == 0 {{ win }}
            }}"
        );
        assert_value(&solve(&nim), value);
    }
}

#[test]
fn a_game_past_the_limit_on_memory_or_time_gets_no_value() {
    for (flag, reason) in [("--memory-mb", "more than 1 MiB"), ("--seconds", "more than 1 second")] {
        let ran = Workspace::new().run(&["solve", "hex", "--set", "size=7", flag, "1"]);
        assert_refused(&ran, &["limit-solve", reason, flag]);
        assert_eq!(ran.stdout, "");
    }
}
