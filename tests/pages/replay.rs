//! The page that `run --html` and `play --html` write.

use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::support::browser::Browser;
use crate::support::{Workspace, assert_mentions, root};

const BOARD: &str = "document.getElementById('board').innerHTML";
pub(super) const NO_PROBLEMS: [&str; 0] = [];

pub(super) fn page(workspace: &Workspace, name: &str, arguments: &[&str]) -> PathBuf {
    workspace.run(&[arguments, &["--html", name]].concat()).success();
    workspace.path().join(name)
}

fn wind_scar(workspace: &Workspace) -> PathBuf {
    page(workspace, "battle.html", &["run", root().join("rules/matches/wind_scar.match").to_str().unwrap()])
}

#[test]
fn keys_buttons_and_the_slider_step_through_the_match() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    browser.open(&wind_scar(&workspace));
    let tokens = "[...document.querySelectorAll('.token')].map((token) => token.style.transform)";
    let start = browser.value(tokens);

    browser.press("ArrowRight");
    assert_eq!(browser.text("#counter"), "1 / 6");
    assert_ne!(browser.value(tokens), start);
    browser.click("#back", 0.5);
    assert_eq!(browser.value(tokens), start);

    // The figures are those of the battle's own worked example.
    browser.press("End");
    browser.press("ArrowLeft");
    let story = browser.text("#story");
    for part in ["round 2, step 5", "second.hp 75 → 25", "foe.hp -= max(0, damage - foe.shield)"] {
        assert!(story.contains(part), "{part} is not in\n{story}");
    }
    let bars = browser.value("[...document.querySelectorAll('.bar > span')].map((bar) => bar.style.width)");
    assert_eq!(bars, json!(["70%", "40%", "25%", "80%"]));

    browser.click("#slider", 0.5);
    assert_eq!(browser.text("#story h2"), "round 1, step 3");

    browser.click("#play", 0.5);
    browser.click("#play", 0.5);
    assert_eq!(browser.value("document.getElementById('play').ariaPressed"), "false");
    browser.click("#play", 0.5);
    browser.value(
        "new Promise((stopped) => setInterval(() => document.getElementById('play').ariaPressed == 'false' && stopped(), 20))",
    );
    assert_eq!(browser.text("#counter"), "6 / 6");
    assert_eq!(browser.text(".badge"), "wins");
    assert_eq!(browser.problems, NO_PROBLEMS);
}

/// Each amount is level with its name, and no bar is squeezed.
const STATS_ARE_READABLE: &str = "(() => {
    const boxes = (selector) => [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());
    const [names, amounts] = [boxes('.stats > .faint'), boxes('.stats > .amount')];
    const isLevel = (name, index) => name.top < amounts[index].bottom && amounts[index].top < name.bottom;
    return names.every(isLevel) && boxes('.bar').every((bar) => bar.width > 40);
})()";

/// The board, the gist and the controls are in view, in that order, and the controls stay there.
const ONE_SCREEN_HOLDS_THE_STEP: &str = "(() => {
    const box = (id) => document.getElementById(id).getBoundingClientRect();
    const [board, gist, controls] = ['board', 'gist', 'controls'].map(box);
    scrollTo(0, 10000);
    const stays = box('controls').top == controls.top;
    scrollTo(0, 0);
    return stays && (board.height > 150 || board.width > 2 * board.height && board.height > 100) && board.bottom <= gist.top && gist.height > 0
        && gist.bottom <= controls.top && controls.bottom <= innerHeight;
})()";

#[test]
fn every_shipped_game_plays_forward_and_back_on_a_phone() {
    let Some(mut browser) = Browser::start() else { return };
    browser.emulate_a_phone_in_dark_mode();
    let workspace = Workspace::new();
    for game in gridlaw::shipped_games() {
        let agents = vec!["random"; gridlaw::Game::load(game).unwrap().players().len()];
        let arguments = [&["play", game, "--seed", "2", "--max-steps", "40"], &agents[..]].concat();
        browser.open(&page(&workspace, &format!("{game}.html"), &arguments));
        let start = browser.value(BOARD);
        browser.press("End");
        assert_ne!(browser.value(BOARD), start, "{game}");
        assert_eq!(browser.value("document.documentElement.scrollWidth <= innerWidth"), true, "{game}");
        assert_eq!(browser.value(STATS_ARE_READABLE), true, "{game}");
        assert_eq!(browser.value(ONE_SCREEN_HOLDS_THE_STEP), true, "{game}");
        browser.press("Home");
        assert_eq!(browser.value(BOARD), start, "{game}");
    }
    assert_eq!(browser.value("getComputedStyle(document.body).backgroundColor"), "rgb(20, 22, 27)");
    assert_eq!(browser.problems, NO_PROBLEMS);
}

#[test]
fn pieces_stand_on_the_cells_that_the_rules_put_them_on() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    workspace.write("m.match", "play reversi\nblack: Place((2, 3))");
    browser.open(&page(&workspace, "m.html", &["run", "m.match"]));
    browser.press("End");
    let covered = "[...document.querySelectorAll('#board .piece')].map((path) => [...Array(64).keys()]
        .filter((cell) => path.isPointInFill(new DOMPoint(cell % 8 + 0.5, (cell >> 3) + 0.5))))";
    assert_eq!(browser.value(covered), json!([[19, 27, 28, 35], [36]]));
    browser.click("#legend input", 0.5);
    assert_eq!(browser.value(covered), json!([[36]]));
}

#[test]
fn every_type_of_state_is_shown_with_or_without_a_board() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    let common = "game \"All\"\nplayer a\nstat big = 9007199254740992\nstat debt = 0, min -10, max 10\n\
                  var is_on = false\nvar who = a\nvar span = 1 to 3\nvar way = up\nscore debt\nend when step == 2\n\
                  action Go {\nbig += 1\ndebt -= 5\nis_on = true\nwho = me\nspan = 2 to 3\nway = left\n}\n";
    let on_board = "board 2 by 3\nstat pos = (0, 0)\nstat base = (1, 1)\nvar ball = (0, 2)\nlayer heat = 0\n\
                    after step {\nheat[(1, 2)] -= 7\nball += right\na.pos += right\n}";
    for (name, rules) in [("bare", common.to_owned()), ("board", format!("{common}{on_board}"))] {
        workspace.write("all.rules", rules);
        browser.open(&page(&workspace, &format!("{name}.html"), &["play", "all.rules", "random"]));
        browser.press("ArrowRight");
        let stats = browser.text("#players");
        for part in ["9007199254740993", "true", "2 to 3", "left", "score"] {
            assert!(stats.contains(part), "{part} is not in\n{stats}");
        }
        assert_eq!(browser.value("document.querySelector('.bar > span').style.width"), "25%");
    }
    assert_eq!(browser.value("document.querySelector('#board .glyph').textContent"), "-7");
    assert_eq!(browser.problems, NO_PROBLEMS);
}

#[test]
fn markup_stays_text() {
    const MARKUP: &str = "</title></script><img src=x><!--<script>&amp;";
    let workspace = Workspace::new();
    workspace.write("<b>.rules", format!("game \"{MARKUP}\" extends tron\nlose when step > 9 // {MARKUP}"));
    workspace.write("bot.sh", format!("echo '{MARKUP}'"));
    let named = "<img>&amp;=hackerrank:sh bot.sh";
    let played =
        page(&workspace, "play.html", &["play", "<b>.rules", named, "random", "--record", "m.match"]);
    let replayed = page(&workspace, "run.html", &["run", "m.match"]);
    let text = fs::read_to_string(&played).unwrap();
    assert!(!text.contains("<img") && !text.contains("<!--") && !text.contains("<b>"));

    let Some(mut browser) = Browser::start() else { return };
    for page in [played, replayed] {
        browser.open(&page);
        browser.press("End");
        assert_eq!((browser.text("h1"), browser.value("document.title")), (MARKUP.to_owned(), json!(MARKUP)));
        assert!(browser.text("#story").contains(MARKUP));
        assert!(browser.text("#players").contains("<img>&amp;"));
        assert_eq!(browser.count("img, b"), 0);
    }
    assert_eq!(browser.problems, NO_PROBLEMS);
}

#[test]
fn a_thousand_steps_on_a_large_map_fit_in_two_megabytes() {
    let workspace = Workspace::new();
    let mut rows = vec!["-".repeat(50); 50];
    (rows[0], rows[49]) = (format!("r{}", "-".repeat(49)), format!("g{}", "-".repeat(49)));
    workspace.write("map.txt", rows.join("\n"));
    let laps = "r: RIGHT * 49 DOWN LEFT * 49 DOWN\ng: RIGHT * 49 UP LEFT * 49 UP\n".repeat(10);
    workspace.write("m.match", format!("play tron\nmap \"map.txt\"\n{laps}expect step == 1001"));
    let page = page(&workspace, "m.html", &["run", "m.match"]);
    assert!(fs::metadata(&page).unwrap().len() < 2_000_000);

    let Some(mut browser) = Browser::start() else { return };
    browser.open(&page);
    browser.press("End");
    assert_eq!(browser.text("#players").matches("1001 cells").count(), 2);
    assert_eq!(browser.problems, NO_PROBLEMS);
}

#[test]
fn a_failed_script_still_gets_its_page() {
    let workspace = Workspace::new();
    workspace.write("m.match", "play connect_four\nx: Drop(0) * 4\no: Drop(0) * 3");
    assert_eq!(workspace.run(&["run", "m.match", "--html", "m.html"]).status, 1);
    assert!(
        fs::read_to_string(workspace.path().join("m.html"))
            .unwrap()
            .contains("stopped by an error after 6 steps")
    );
}

#[test]
fn the_settings_and_the_seed_are_shown() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    let flags = ["--set", "WindScar.damage=99", "--seed", "9007199254740993", "--record", "m.match"];
    let played =
        page(&workspace, "play.html", &[&["play", "battle", "random", "random"], &flags[..]].concat());
    for page in [played, page(&workspace, "run.html", &["run", "m.match"])] {
        browser.open(&page);
        assert_mentions(
            &browser.text("header").replace(" = ", "="),
            &["WindScar.damage=99", "seed 9007199254740993"],
        );
    }
}

#[test]
fn an_error_is_shown_at_its_step() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    workspace
        .write("late.rules", "game \"Late\" extends battle\nafter step { first.shield = 10 / (3 - step) }");
    for (name, command) in [("play", "late.rules random random --record m.match"), ("run", "m.match")] {
        assert_eq!(workspace.shell(&format!("gridlaw {name} {command} --html {name}.html")).status, 1);
        browser.open(&workspace.path().join(format!("{name}.html")));
        browser.press("End");
        assert_eq!(browser.text("#result"), "stopped by an error after 2 steps");
        assert_eq!(browser.text("#counter"), "3 / 3");
        let parts = ["in step 3: division by zero", "10 / (3 - step)", "divides 10 by 0", "test the divisor"];
        assert_mentions(&browser.text("#story"), &parts);
        assert!(!browser.text("#story").contains('`'));
    }
    assert_eq!(browser.problems, NO_PROBLEMS);
}

#[test]
fn space_plays_after_a_click_and_a_reload_keeps_the_step() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    browser.open(&wind_scar(&workspace));
    browser.click("#forward", 0.5);
    for is_playing in ["true", "false"] {
        browser.press(" ");
        assert_eq!(browser.value("document.getElementById('play').ariaPressed"), is_playing);
    }
    browser.press("End");
    browser.press("ArrowLeft");
    browser.value("new Promise((written) => setInterval(() => location.hash == '#5' && written(), 20))");
    browser.reload();
    assert_eq!(browser.text("#counter"), "5 / 6");
    assert_eq!(browser.problems, NO_PROBLEMS);
}

#[test]
fn a_page_never_replaces_a_script() {
    let workspace = Workspace::new();
    let scripts = ["a.match", "b.match"].map(|name| workspace.write(name, "play tron"));
    assert_eq!(workspace.run(&["run", "--html", "a.match", "b.match"]).status, 1);
    assert_eq!(fs::read_to_string(&scripts[0]).unwrap(), "play tron");
}

#[test]
fn a_page_replaces_an_earlier_page_whatever_its_file_is_called() {
    let workspace = Workspace::new();
    workspace.write("m.match", "play tron");
    let first = fs::read_to_string(page(&workspace, "out", &["run", "m.match"])).unwrap();
    let second = fs::read_to_string(page(&workspace, "out", &["run", "m.match"])).unwrap();
    assert_eq!(first, second);
}
