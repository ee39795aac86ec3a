//! Matches say why they went as they did.

use crate::support::Workspace;

fn explain(rules: &str, script: &str) -> String {
    let workspace = Workspace::new();
    workspace.write("game.rules", rules);
    workspace.write("a.match", format!("play \"game.rules\"\n{script}\n"));
    workspace.run(&["run", "a.match", "--explain"]).success()
}

#[track_caller]
fn assert_tells(told: &str, wanted: &str) {
    assert!(told.contains(wanted), "{told}");
}

#[test]
fn the_last_one_left_is_named() {
    let told = |script| explain("game \"T\" extends tron", &format!("map [\"r-g\"]\n{script}"));
    assert_tells(&told("r: RIGHT\ng: UP"), "r wins, as the last one left");
    assert_tells(&told("r: UP\ng: UP"), "a draw, as nobody is left");
}

#[test]
fn a_win_on_score_gives_the_scores() {
    let told = explain("game \"R\" extends reversi", "map [\"bw.\"]\nblack: Place((0, 2))");
    assert_tells(&told, "black wins on score: black has 3 and white has 0");
}

#[test]
fn a_long_run_of_layer_changes_is_folded() {
    let rules =
        "game \"T\" extends tron\nlayer heat = 0\nafter step { for spot in board { heat[spot] += 1 } }";
    let told = explain(rules, "map [\"r----\", \"----g\"]\nr: RIGHT\ng: LEFT");
    assert_tells(&told, "… and 7 more changes to heat");
    assert_eq!(told.matches("heat[").count(), 3, "{told}");
}

#[test]
fn a_position_says_why_an_action_is_refused() {
    let arguments = ["position", "tron", "--play", "r=UP", "--play", "g=LEFT"];
    let ran = Workspace::new().run_with_input(&arguments, "r 0 0 0 2 1 3 r-g");
    assert_tells(&ran.stderr, "note: r's UP is refused: `pos + way in open` is false");
    assert!(!ran.stderr.contains("g's"), "{}", ran.stderr);
}

#[test]
fn a_layer_does_not_litter_the_snakes() {
    let script = "set food_chance = 0\nmap [\"r...\", \"g...\", \"b...\", \"y...\"]\n\
        red: Right Right Right\ngreen: Right Right Right\nblue: Right Right Right\nyellow: Right Right Right";
    let told = explain("game \"S\" extends snake\nremove show", script);
    assert_tells(&told, "1  . g g G");
    assert_tells(&told, "1  1 2 3 .");
}

#[test]
fn a_random_draw_is_told_once_and_a_loop_of_them_not_at_all() {
    let rules = r#"
        game "Dice"
        board 3 by 4
        player ann
        stat gold = 0
        layer gems = 0
        action Bet { if random(4 to 4) > 5 { gold += 1 } }
        action Take { gold = random(7 to 7) }
        action Sow { for spot in board { gems[spot] += random(1 to 1) + 1 } }
        win when ann.gold > 10
    "#;
    let told = explain(rules, "ann: Bet Take Sow");
    assert_tells(&told, "`random(4 to 4)` gives 4");
    assert_tells(&told, "ann.gold 0 → 7");
    assert_tells(&told, "and 9 more changes to gems");
    assert_eq!(told.matches("gives").count(), 1, "{told}");
}

#[test]
fn a_mate_is_told_under_on_stuck_and_moves_that_were_only_tried_are_not_told() {
    let told = explain("game \"T\" extends chess", "map [\"k...\", \"....\", \"K..R\"]\nwhite: Move(d1, d3)");
    let step = told.split("\n\n").next().unwrap();
    assert_tells(step, "on stuck");
    assert_tells(step, "black has no legal action");
    assert_eq!(step.matches("man[").count(), 2, "{step}");
}
