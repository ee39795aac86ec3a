//! Chess, checkers, Go and Hex: what they refuse and why, and the endings that random play seldom meets.

use crate::support::{RunOutput, Workspace, assert_mentions};

fn test_script(script: &str) -> RunOutput {
    let workspace = Workspace::new();
    workspace.write("a.match", script);
    workspace.run(&["test", "a.match"])
}

#[track_caller]
fn assert_holds(script: &str) {
    let ran = test_script(script);
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{}", ran.stdout);
}

/// `parts` are looked for in the message with its lines joined.
#[track_caller]
fn assert_illegal(script: &str, parts: &[&str]) {
    let ran = test_script(script);
    assert_eq!(ran.status, 1);
    let message = (ran.stdout + &ran.stderr).replace("\n  │ ", " ");
    assert_mentions(&message, &["error[illegal-action]"]);
    assert_mentions(&message, parts);
}

#[test]
fn a_pinned_piece_cites_the_clause_on_check() {
    assert_illegal(
        "play chess\nwhite: Move(e2, e4) Move(f1, b5)\nblack: Move(e7, e5) Move(d7, d6)\n",
        &[
            "cannot play `Move(d7, d6)`: `not in_check` would be false afterwards",
            "extend every action { afterwards not in_check }",
        ],
    );
}

#[test]
fn castling_is_refused_for_each_of_its_conditions() {
    let cases = [
        ("k.......", "....K.NR", "", "`corner in sight(from, way)` is false"),
        ("k....r..", "....K..R", "", "`[from, from + way] & foe.attacked == none` is false"),
        ("k...r...", "....K..R", "", "`[from, from + way] & foe.attacked == none` is false"),
        ("k.....r.", "....K..R", "", "`not in_check` would be false afterwards"),
        ("k.......", "....K..R", "Move(h1, h2) Move(h2, h1)", "`corner in castling` is false"),
        ("k.......", "....K..R", "Move(e1, e2) Move(e2, e1)", "`corner in castling` is false"),
    ];
    for (top, bottom, before, reason) in cases {
        let waits = if before.is_empty() { "" } else { "black: Move(a3, b3) Move(b3, a3)\n" };
        let map = format!("map [\"{top}\", \"........\", \"{bottom}\"]");
        assert_illegal(&format!("play chess\n{map}\nwhite: {before} Castle(e1, g1)\n{waits}"), &[reason]);
    }
}

#[test]
fn a_lost_right_to_castle_makes_a_new_position() {
    assert_holds(
        r#"play chess
        map ["k.......", "........", "........", "....K..R"]
        white: Move(h1, h2) Move(h2, h1) Move(h1, h2) Move(h2, h1)
        black: Move(a4, b4) Move(b4, a4) Move(a4, b4) Move(b4, a4)
        expect unfinished
        white: Move(h1, h2)
        expect draw
        "#,
    );
}

#[test]
fn once_the_king_has_moved_a_rooks_first_move_changes_no_right() {
    assert_holds(
        r#"play chess
        map ["k.......", "........", "........", "....K..R"]
        white: Move(e1, d1) Move(h1, h2) Move(h2, h1) Move(h1, h2) Move(h2, h1)
        black: Move(a4, b4) Move(b4, a4) Move(a4, b4) Move(b4, a4)
        expect draw
        "#,
    );
}

#[test]
fn a_legal_capture_en_passant_makes_a_new_position() {
    assert_holds(
        r#"play chess
        map ["...k....", "........", "...p....", "........", "....P...", ".......K"]
        white: Move(e2, e4) Move(h1, h2) Move(h2, h1) Move(h1, h2) Move(h2, h1)
        black: Move(d6, c6) Move(c6, d6) Move(d6, c6) Move(c6, d6)
        expect unfinished
        black: Move(d6, c6)
        expect draw
        "#,
    );
}

#[test]
fn a_side_without_a_king_has_lost() {
    assert_holds("play chess\nmap [\"k..R\"]\nexpect black wins\n");
    assert_holds("play chess\nmap [\"r..R\"]\nexpect draw\n");
}

#[test]
fn a_quiet_move_names_the_jump_that_is_due() {
    assert_illegal(
        "play checkers\nblack: Move(c3, d4) Move(a3, b4)\nwhite: Move(f6, e5)\n",
        &["cannot play `Move(a3, b4)`: `not can(Jump)` is false, as Jump(d4, f6) is legal"],
    );
}

#[test]
fn only_the_piece_that_has_jumped_may_go_on() {
    assert_illegal(
        r#"play checkers
        map [".........", "...w.....", ".........", ".w.....w.", "b.......b"]
        black: Jump(a1, c3) Jump(i1, g3)
        "#,
        &["cannot play `Jump(i1, g3)`", "`jumper` is c3"],
    );
}

#[test]
fn a_ko_cites_the_clause_on_repeats() {
    assert_illegal(
        "play go\nmap [\".XO.\", \"XO.O\", \".XO.\"]\nblack: Place(c2)\nwhite: Place(b2)\n",
        &["cannot play `Place(b2)`: `repeats == 0` would be false afterwards", "afterwards repeats == 0"],
    );
}

#[test]
fn superko_forbids_a_cycle_that_is_longer_than_a_ko() {
    // The seventh step would capture three stones, and so leave the board as the first step did.
    assert_illegal(
        "play go\nset size = 2\nblack: Place(a1) Place(b1) Place(a1) Place(a1)\nwhite: Place(b2) Place(a2) Place(b1)\n",
        &["in step 7, `black` cannot play `Place(a1)`: `repeats == 0` would be false afterwards"],
    );
}

#[test]
fn suicide_cites_the_clause_on_liberties() {
    assert_illegal(
        "play go\nmap [\".O.\", \"O..\"]\nblack: Place(a2)\n",
        &["cannot play `Place(a2)`: `at in breathing` would be false afterwards"],
    );
}

#[test]
fn a_recording_of_mcts_replays() {
    for game in ["chess", "checkers", "go --set size=5", "hex --set size=5"] {
        let workspace = Workspace::new();
        let play =
            format!("gridlaw play {game} mcts:iterations=3 random --max-steps 30 --record a.match --json");
        let played = workspace.shell(&play).json();
        let replayed = workspace.run(&["run", "a.match", "--json"]).json();
        for field in ["/result", "/steps", "/players/black/stats", "/players/white/stats"] {
            assert_eq!(played.pointer(field).unwrap(), replayed.pointer(field).unwrap(), "{game}");
        }
    }
}
