//! What a replay marks on its board: tested areas, refusals, losses, zones and layers.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::replay::{NO_PROBLEMS, page};
use crate::support::browser::Browser;
use crate::support::{Workspace, assert_mentions};

fn data(page: &Path) -> Value {
    let text = fs::read_to_string(page).unwrap();
    let (_, rest) = text.split_once("type=\"application/json\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// The cells that the first seat tested in the last step of a script for `rules`.
fn tested(rules: &str, moves: &str) -> Value {
    let workspace = Workspace::new();
    workspace.write("g.rules", rules);
    workspace.write("m.match", format!("play \"g.rules\"\n{moves}"));
    let data = data(&page(&workspace, "m.html", &["run", "m.match"]));
    let parts = data["steps"].as_array().unwrap().last().unwrap()["parts"].as_array().unwrap();
    parts.iter().find(|part| part["seat"] == 0).unwrap()["tested"].clone()
}

/// The row and column of each cell that the paths of a class are stamped on.
pub(super) fn stamped(browser: &mut Browser, class: &str) -> Value {
    browser.value(&format!(
        "[...document.querySelectorAll('#board .{class}')].flatMap((path) =>
            [...path.getAttribute('d').matchAll(/M(\\d+)\\.5 (\\d+)\\.5/g)].map(([, col, row]) => [+row, +col]))"
    ))
}

#[test]
fn an_attack_is_marked_where_it_was_tested() {
    let dash = "game \"Dash\" extends battle\n\
                action Dash for first = Skill(30, 10, [\"...\", \".##\", \"...\"]) { pos = slide(pos, 2 * left) }";
    assert_eq!(tested(dash, "first: DoubleRight Dash\nsecond: EnergyUp EnergyUp"), json!([6, 7]));

    let torus = "game \"Torus\" extends battle\nedges wrap";
    assert_eq!(tested(torus, "first: BladeOfBlood\nsecond: EnergyUp"), json!([0, 4, 5, 7, 8]));

    let aimed = "game \"Aimed\"\nplayer a\nboard 3 by 3\nstat target = (2, 2)\nstat pos = (0, 0)\n\
                 action Swing(range: pattern) { if target in pos + range { target = pos } }\n\
                 action Sword = Swing(sides)";
    assert_eq!(tested(aimed, "a: Sword"), json!([1, 3]));
}

/// A board of one word and a larger one keep their sets in different forms.
#[test]
fn every_form_of_area_is_reported_as_the_rules_work_it_out() {
    let areas = [
        "pos + range",
        "pos + around - mud",
        "pos + [way, -way]",
        "pos + (range - [way])",
        "(mud | pos) + range",
        "mud + right",
        "ray(pos, way, board)",
        "row(pos.row) | column(1)",
        "cells(c in board: distance(c, pos) == 2)",
    ];
    for (size, edges) in [(5, ""), (12, "edges wrap")] {
        let workspace = Workspace::new();
        let action = |(number, area): (usize, &&str)| {
            format!(
                "action F{number}(range: pattern) {{\nif pos in {area} {{ hits += 1 }}\nseen = {area}\n}}\n\
                 action A{number} = F{number}(sides)\n"
            )
        };
        let actions: String = areas.iter().enumerate().map(action).collect();
        workspace.write(
            "g.rules",
            format!(
                "game \"Areas\"\nplayer a\nboard {size} by {size}\n{edges}\nvar seen = none\nvar mud = none\n\
                 stat pos = (2, 2)\nstat way = up\nstat hits = 0\n{actions}\
                 action Reset {{\nseen = none\npos = (0, 1)\nway = down\nmud = [(1, 1), (3, 4)]\n}}"
            ),
        );
        let moves: String = (0..areas.len()).map(|number| format!(" Reset A{number}")).collect();
        workspace.write("m.match", format!("play \"g.rules\"\na:{moves}"));
        let data = data(&page(&workspace, "m.html", &["run", "m.match"]));
        for (number, area) in areas.iter().enumerate() {
            let step = &data["steps"][2 * number + 2];
            assert_eq!(step["parts"][0]["tested"], step["changes"][0][2], "{area} on {size} by {size}");
        }
    }
}

#[test]
fn conditions_loops_and_overlaps_test_areas_but_what_the_board_shows_is_none() {
    let reach = json!([1, 3]);
    for (body, expected) in [
        ("when (0, 1) in pos + sides", &reach),
        ("let area = pos + sides\nif pos not in area { hits += 1 }", &reach),
        ("for _cell in pos + sides { hits += 1 }", &reach),
        ("if any(c in pos + sides: c in mud) { hits += 1 }", &reach),
        ("if mud & (pos + sides) != none { hits += 1 }", &reach),
        ("hits += count((pos + sides) & mud)", &reach),
        ("if hits > 0 and pos in pos + sides { hits += 1 }", &Value::Null),
        ("if pos in board - mud { hits += 1 }", &Value::Null),
    ] {
        let rules = format!(
            "game \"G\"\nplayer a\nboard 3 by 3\nstat pos = (0, 0)\nstat hits = 0\nvar mud = none\n\
             action Go {{\n{body}\npos += right\nmud |= pos\nhits += 1\n}}"
        );
        assert_eq!(&tested(&rules, "a: Go"), expected, "{body}");
    }
}

#[test]
fn numbered_tiles_and_holes_are_not_marked_as_areas() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    for game in ["twenty48 random", "kalah random random"] {
        workspace.shell(&format!("gridlaw play {game} --seed 3 --max-steps 40 --html m.html")).success();
        let path = workspace.path().join("m.html");
        assert!(data(&path)["steps"].as_array().unwrap().last().unwrap()["parts"][0]["tested"].is_array());
        browser.open(&path);
        browser.press("End");
        assert_eq!(stamped(&mut browser, "tested"), json!([]), "{game}");
    }
}

#[test]
fn a_loss_comes_first_and_is_marked_on_the_board() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    let mut end_of = |name: &str, script: &str| {
        workspace.write("m.match", script);
        browser.open(&page(&workspace, name, &["run", "m.match"]));
        browser.press("End");
        let marks = ["lost", "refused", "remains", "tested"].map(|class| stamped(&mut browser, class));
        assert_eq!(browser.problems, NO_PROBLEMS);
        (marks, browser.text("#story .part"), browser.text("#story"))
    };

    let ([lost, _, remains, _], first, _) =
        end_of("snake.html", "play snake\nred: Up Up\ngreen: Down Down\nblue: Left Left\nyellow: Up Up");
    assert_eq!((lost, remains), (json!([[0, 1]]), json!([[0, 1], [1, 1]])));
    assert!(first.starts_with("red loses, as not solid"), "{first}");

    let ([lost, refused, ..], first, _) = end_of("wall.html", "play tron\nr: UP\ng: UP");
    assert_eq!((lost, refused), (json!([[1, 1]]), json!([[0, 1]])));
    assert_mentions(&first, &["r loses", "g wins"]);

    let ([_, refused, ..], _, story) = end_of("stuck.html", "play tron\nmap [\"#r#g-\"]\nr: -\ng: RIGHT");
    assert_eq!(refused, json!([[0, 0], [0, 2]]));
    assert_mentions(&story, &["plays no legal action", "LEFT is refused", "when pos + way in open"]);

    let ([.., area], ..) = end_of("battle.html", "play battle\nfirst: BladeStrike\nsecond: Guard");
    assert_eq!(area, json!([[0, 0], [1, 0], [2, 0]]));
}

#[test]
fn a_terrain_that_only_places_a_variable_starts_hidden() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    let rules = "game \"G\"\nplayer a\nterrain floor '.'\nterrain first_food '*'\nboard [\"*.*\"]\n\
                 var food = first_food\naction Eat { food = none }";
    workspace.write("g.rules", rules);
    workspace.write("m.match", "play \"g.rules\"\nexpect food == first_food");
    browser.open(&page(&workspace, "eaten.html", &["run", "m.match"]));
    assert_eq!(browser.count("#board .glyph"), 0);

    workspace.write("g.rules", format!("{rules}\nafter step {{ food |= first_food }}"));
    browser.open(&page(&workspace, "regrowth.html", &["run", "m.match"]));
    assert_eq!(browser.count("#board .glyph"), 2);
}

#[test]
fn zones_and_negative_numbers_can_be_told_from_their_ground() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    let styles = |browser: &mut Browser, selector: &str, property: &str| {
        browser.value(&format!(
            "[...document.querySelectorAll({selector:?})].map((path) => getComputedStyle(path).{property})"
        ))
    };
    let zones = "game \"G\"\nplayer black { camp = row(0) }\nplayer white { camp = row(1) }\n\
                 board 2 by 2\nstat camp: cells\naction Go { }";
    workspace.write("g.rules", zones);
    workspace.write("m.match", "play \"g.rules\"");
    browser.open(&page(&workspace, "zones.html", &["run", "m.match"]));
    let (black, white) = ("rgb(22, 24, 29)", "rgb(251, 251, 248)");
    assert_eq!(styles(&mut browser, "#board .zone", "stroke"), json!([black, white]));
    assert_eq!(styles(&mut browser, "#board .zone-rim", "stroke"), json!([white, black]));

    let rules = "game \"G\"\nplayer a\nboard 1 by 2\nlayer heat = 0\naction Go { }\n\
                 on start {\nheat[(0, 0)] = 5\nheat[(0, 1)] = -5\n}";
    workspace.write("g.rules", rules);
    workspace.write("m.match", "play \"g.rules\"");
    browser.open(&page(&workspace, "layer.html", &["run", "m.match"]));
    let fills = styles(&mut browser, "#board .tint:not([d=''])", "fill");
    assert!(fills[1].is_string() && fills[0] != fills[1], "{fills}");
}
