//! What `show` items, kinds, tables and teams put on a replay page.

use serde_json::{Value, json};

use super::marks::stamped;
use super::replay::{NO_PROBLEMS, page};
use crate::support::browser::Browser;
use crate::support::{Workspace, assert_mentions};

/// Opens the page of a script for `rules`, at its last step.
fn open_end(browser: &mut Browser, rules: &str, moves: &str) {
    let workspace = Workspace::new();
    workspace.write("g.rules", rules);
    workspace.write("m.match", format!("play \"g.rules\"\n{moves}"));
    browser.open(&page(&workspace, "m.html", &["run", "m.match"]));
    browser.press("End");
    assert_eq!(browser.problems, NO_PROBLEMS);
}

/// The row, the column and the text of each element on a square board, by where the browser has put it.
fn written(browser: &mut Browser, selector: &str) -> Value {
    browser.value(&format!(
        "[...document.querySelectorAll('#board {selector}')].map((text) => {{
            const box = text.getBoundingClientRect(), toBoard = board.getScreenCTM().inverse();
            const {{ x, y }} = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2).matrixTransform(toBoard);
            return [Math.floor(y), Math.floor(x), text.textContent.replace('\\ufe0e', '')];
        }}).sort()"
    ))
}

fn fills(browser: &mut Browser, selector: &str) -> Value {
    browser.value(&format!(
        "[...document.querySelectorAll('#board {selector}')].map((each) => getComputedStyle(each).fill)"
    ))
}

#[test]
fn each_unit_stands_on_its_cell_with_its_own_number_and_bar() {
    let Some(mut browser) = Browser::start() else { return };
    let rules = "game \"G\" extends squads\noverride board [\"KAk\", \"Hah\"]\noverride show pos, hp";
    open_end(&mut browser, rules, "red: Attack(archer, knight) Done");
    let letters = json!([[0, 0, "K"], [0, 1, "A"], [0, 2, "k"], [1, 0, "H"], [1, 1, "a"], [1, 2, "h"]]);
    assert_eq!(written(&mut browser, ".initial"), letters);
    let numbers = json!([[0, 0, "12"], [0, 1, "7"], [0, 2, "9"], [1, 0, "6"], [1, 1, "7"], [1, 2, "6"]]);
    assert_eq!(written(&mut browser, ".note text"), numbers);
    let bars = browser.value("[...document.querySelectorAll('.bar > span')].map((bar) => bar.style.width)");
    assert_eq!(bars, json!(["100%", "100%", "100%", "75%", "100%", "100%"]));
    assert_mentions(&browser.text("#players"), &["hp knight", "knight, archer, healer"]);
    assert_mentions(&browser.text("#legend"), &["knight", "archer", "healer"]);
}

#[test]
fn notes_fit_their_plates_and_stay_in_view_on_a_shared_cell() {
    let Some(mut browser) = Browser::start() else { return };
    for seats in 1..=4 {
        let players: String = (0..seats).map(|seat| format!("player p{seat}\n")).collect();
        let rules = "board 1 by 2\nkind role { MWmw }\nstat job = MWmw\nstat pos = (0, 0)\nshow pos, job\n\
                     action Go { pos += right }";
        open_end(&mut browser, &(players + rules), "");
        let are_clear = browser.value(
            "[...document.querySelectorAll('#board .note')].map((note) => {
                const [plate, text] = [...note.children].map((part) => part.getBoundingClientRect());
                const isOnTop = (x) => note.contains(document.elementFromPoint(x, text.y + text.height / 2));
                return plate.left < text.left && text.right < plate.right && [text.left, text.right].every(isOnTop);
            })",
        );
        assert_eq!(are_clear, json!(vec![true; seats]));
    }
}

#[test]
fn a_member_of_a_layer_has_its_owners_colour_forwards_and_backwards() {
    let Some(mut browser) = Browser::start() else { return };
    let rules = "game \"G\"\nterrain floor '.'\nplayer white 'R'\nplayer black 'r' 'c'\n\
                 kind piece { rook 'R' 'r', constructor 'c' }\nboard [\"Rrc\"]\nlayer man: piece\nstat men = home\n\
                 var unmoved = board\nturns alternate\nshow man, men, rook as '♜'\n\
                 action Take { man[(0, 0)] = nothing\nmen = (0, 1)\nfoe.men -= men\nunmoved = none }";
    open_end(&mut browser, rules, "white: Take");
    let (black, white) = ("rgb(22, 24, 29)", "rgb(251, 251, 248)");
    assert_eq!(written(&mut browser, ":is(.symbol, .initial)"), json!([[0, 1, "♜"], [0, 2, "c"]]));
    assert_eq!(fills(&mut browser, ":is(.symbol, .head)"), json!([white, black]));
    assert_eq!(stamped(&mut browser, "news"), json!([[0, 0], [0, 1]]));
    browser.press("Home");
    assert_eq!(fills(&mut browser, ".symbol"), json!([white, black]));
    assert_eq!(stamped(&mut browser, "piece"), json!([]));
    assert!(!browser.text("#legend").contains("unmoved"));
}

#[test]
fn what_is_named_first_lies_on_top() {
    let Some(mut browser) = Browser::start() else { return };
    let rules = "game \"G\"\nplayer a\nboard 1 by 1\nstat pos = (0, 0)\nvar fog = board\naction Wait { }\n\
                 show fog as '<'\n";
    let lowest_first =
        "[...document.querySelectorAll('#board :is(.initial, .symbol)')].map((text) => text.textContent[0])";
    for (show, expected) in [("", ["<", "A"]), ("show fog, pos", ["A", "<"])] {
        open_end(&mut browser, &format!("{rules}{show}"), "");
        assert_eq!(browser.value(lowest_first), json!(expected), "{show}");
    }
}

#[test]
fn every_colour_is_its_own_in_light_and_dark() {
    let Some(mut browser) = Browser::start() else { return };
    let colours = "red orange yellow green teal cyan blue purple pink brown grey black white";
    let var = |(col, colour): (usize, &str)| format!("var v{col} = (0, {col})\nshow v{col} as {colour}\n");
    let vars: String = colours.split(' ').enumerate().map(var).collect();
    open_end(&mut browser, &format!("game \"G\"\nplayer a\nboard 1 by 13\naction Wait {{ }}\n{vars}"), "");
    for _ in ["light", "dark"] {
        let mut shown: Vec<String> = serde_json::from_value(fills(&mut browser, ".piece")).unwrap();
        // A colour that the style sheet lacks would be plain black.
        shown.retain(|fill| fill != "rgb(0, 0, 0)");
        shown.sort();
        shown.dedup();
        assert_eq!(shown.len(), 13, "{shown:?}");
        browser.emulate_a_phone_in_dark_mode();
    }
}

#[test]
fn a_teams_win_is_marked_on_all_its_members() {
    let Some(mut browser) = Browser::start() else { return };
    let rules = "game \"G\"\nplayer a\nplayer b\nplayer c\nteam west = a, c\nteam east = b\n\
                 action Wait { }\naction Fall { lose }";
    open_end(&mut browser, rules, "a: Fall\nb: Fall\nc: Wait");
    let texts = |class: &str| {
        format!("[...document.querySelectorAll('#players .{class}')].map((each) => each.textContent)")
    };
    assert_eq!(browser.value(&texts("team")), json!(["west", "east", "west"]));
    assert_eq!(browser.value(&texts("badge")), json!(["wins", "loses", "wins"]));
}

#[test]
fn layers_of_numbers_are_tiles_or_holes() {
    let Some(mut browser) = Browser::start() else { return };
    let rules = "game \"G\"\nplayer a\nterrain floor '.'\nterrain pit 'o'\nboard [\"ooo.\"]\naction Wait { }\n\
                 layer heap = 0\non start { heap[(0, 0)] = 131072\nheap[(0, 1)] = 3 }\nshow heap\n";
    open_end(&mut browser, rules, "");
    assert_eq!(written(&mut browser, ".tile text"), json!([[0, 0, "131072"], [0, 1, "3"]]));
    assert_eq!(browser.value("document.querySelector('#board .tile text').getBBox().width < 0.9"), true);

    open_end(&mut browser, &format!("{rules}show heap as '●'"), "");
    assert_eq!(written(&mut browser, ".hole > text"), json!([[0, 0, "131072"], [0, 1, "3"], [0, 2, "0"]]));
    assert_eq!(browser.count("#board .hole:nth-child(2) .piece"), 3);
}

#[test]
fn hexagons_touch_their_six_neighbours_and_have_coordinates() {
    let Some(mut browser) = Browser::start() else { return };
    let rules = "game \"G\"\nplayer a\nboard 3 by 3\ngrid hex\ncoordinates a1\nvar ball = b2\nvar ring = b2 + sides\n\
                 stat shore = row(0)\naction Kick { ball += up_right }\nshow ring, shore";
    open_end(&mut browser, rules, "a: Kick");
    // The middle cell's centre is at (2, 1.443), and its neighbours' are one unit from there, every 60 degrees.
    let covers = |class: &str, distance: f64| {
        format!(
            "[0, 1, 2, 3, 4, 5].map((turn) => turn * Math.PI / 3).filter((angle) => document.querySelector('#board .{class}')
                .isPointInFill(new DOMPoint(2 + {distance} * Math.cos(angle), 1.443 + {distance} * Math.sin(angle)))).length"
        )
    };
    assert_eq!(browser.value(&covers("piece", 1.0)), 6);
    assert_eq!(browser.value(&covers("floor", 1.45)), 6);
    assert_eq!(browser.value(&covers("floor", 1.6)), 0);
    assert_eq!(browser.value("document.querySelector('.ruler').textContent"), "abc321");
    assert_eq!(browser.value("document.querySelector('#board .border').getBBox().y < 0.01"), true);
    assert_mentions(&browser.text("#players"), &["ball c3"]);
}

#[test]
fn a_checkered_board_has_a_dark_cell_at_its_bottom_left() {
    let Some(mut browser) = Browser::start() else { return };
    open_end(
        &mut browser,
        "game \"G\"\nplayer a\nboard 2 by 3\naction Wait { }\nshow board as checkered",
        "",
    );
    assert_eq!(stamped(&mut browser, "dark"), json!([[0, 1], [1, 0], [1, 2]]));
}
