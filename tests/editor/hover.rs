use serde_json::json;

use super::Editor;

#[track_caller]
fn assert_shows(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in:\n{text}"));
}

fn hover(marked: &str) -> String {
    let reply = Editor::new().ask("trial.rules", marked, "hover", json!({})).unwrap();
    reply["contents"]["value"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_param_shows_its_comment_type_and_value() {
    let text =
        hover("game \"T\" extends battle\n// Twice a guard.\nparam wall = 2 * block\nwin when hp > w^all\n");
    assert_shows(&text, &["// Twice a guard.\nparam wall = 2 * block", "Type: `int`", "wall = 30"]);
}

#[test]
fn sets_and_patterns_are_drawn() {
    assert_shows(
        &hover("game \"T\" extends squads\nwin when ro^ck == none\n"),
        &[". . . . . .\n. . # . . .\n. . . # . ."],
    );
    assert_shows(
        &hover("game \"T\" extends battle\nextend action Wind^Scar { }\n"),
        &["damage = 50", ". . .\n. @ .\n# # #"],
    );
}

#[test]
fn state_shows_its_start_and_a_field_each_members_value() {
    assert_shows(&hover("game \"T\" extends squads\nwin when h^p[knight] == 0\n"), &["blue.hp[archer] = 7"]);
    assert_shows(&hover("game \"T\" extends squads\nwin when knight.re^ach == 0\n"), &["archer.reach = 3"]);
}

#[test]
fn built_ins_and_keywords_show_the_manuals_words() {
    assert_shows(
        &hover("game \"T\" extends battle\nwin when dist^ance(pos, pos) == 1\n"),
        &["`distance(a, b)`: the number of moves"],
    );
    assert_shows(&hover("game \"T\" extends hex\nwin when stones + up_l^eft == far\n"), &["the row above"]);
    assert_shows(
        &hover("game \"T\" extends battle\nextend action Heal { co^st mp: 1 }\n"),
        &["`cost STAT: AMOUNT`"],
    );
}

#[test]
fn a_word_with_several_meanings_shows_the_one_that_it_has_there() {
    for (line, beginning) in [
        (
            "dr^aw when quiet > 9",
            "`draw when CONDITION`: *Checked for* the game. *If it holds* the match ends",
        ),
        ("after st^ep { }", "`after step { … }`: *Runs* after the actions"),
        ("after step { lo^se white }", "`lose`, `lose PLAYERS`: Marks `me`"),
        ("on stuck { dr^aw }", "`draw`: Marks the match as drawn"),
        ("extend every action { after^wards quiet < 9 }", "`afterwards CONDITION`: "),
        ("win when st^ep > 9", "`step`: the current step and round. *Type* `int`"),
        ("win when men == ro^w(0)", "`row(n)`: the cells of that row"),
        ("win when passed.ro^w == 0", "`row`: the row of a cell"),
        ("win when e^2 in men", "`e2`: the cell `(6, 4)`"),
        ("extend action Move { after^wards true }", "`afterwards CONDITION`: The action is legal only"),
        ("on st^uck { }", "`on stuck { … }`: *Runs* between steps"),
        ("after step { dr^aw }", "`draw`: Marks the match as drawn"),
        ("win when rep^eats > 9", "`repeats`: how many remembered positions"),
        ("win when foe.c^an(Move)", "`can(ACTION)`: whether the player has a legal action"),
        ("win when rou^te(a1, h8, empty) > 9", "`route(from, target, through)`: the fewest moves"),
        ("win when nea^rer(a1, h8, empty) == men", "`nearer(mine, theirs, through)`: the cells"),
        ("var last: ce^ll = nowhere", "`cell`: a place"),
        ("test \"t\" { white: !res^ign }", "`!resign`: *The player* gave up"),
    ] {
        let text = hover(&format!("game \"T\" extends chess\n{line}\n"));
        assert!(text.starts_with(beginning) && !text.contains('\n'), "{line}: {text}");
    }
}

#[test]
fn a_def_of_several_lines_is_shown_whole() {
    let text = hover("game \"T\" extends tron\ndef la^te =\n  step > 5 and\n  step < 9\nwin when late\n");
    assert_shows(&text, &["def late =\n  step > 5 and\n  step < 9\n```"]);
}

#[test]
fn a_half_typed_line_still_has_hovers() {
    assert_shows(
        &hover("game \"T\" extends battle\naction A(n in 1 to 3) {\n  hp += ^n * (\n}\n"),
        &["Type: `int`"],
    );
}

#[test]
fn a_comment_cannot_break_out_of_its_fence() {
    let text = hover("game \"T\" extends battle\n// ``` [x](y)\nparam ^p = 1\n");
    assert!(text.starts_with("````gridlaw\n// ``` [x](y)\nparam p = 1\n````"), "{text}");
}
