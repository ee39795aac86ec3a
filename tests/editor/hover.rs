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
    assert_shows(
        &hover("game \"T\" extends battle\nextend action Heal { co^st mp: 1 }\n"),
        &["`cost STAT: AMOUNT`"],
    );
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
