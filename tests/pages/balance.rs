//! The page that `balance --html` writes.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::Workspace;
use crate::support::browser::Browser;

const NO_PROBLEMS: [&str; 0] = [];
const TOSS: &str = r#"
game "</title><img src=x onerror=alert(1)> & co"
param odds = 50
param size = 1
board size by size
player ann
player bob
turns alternate
action Toss { if random(1 to 100) <= odds { win } else { lose } }
"#;

/// Writes the page for `TOSS`. The rule file's name is markup, like its title, to test the escaping.
fn page(workspace: &Workspace, flags: &str) -> PathBuf {
    workspace.write("<i>.rules", TOSS);
    workspace.shell(&format!("gridlaw balance '<i>.rules' --games 400 --html page.html {flags}")).success();
    workspace.path().join("page.html")
}

fn each(browser: &mut Browser, selector: &str, expression: &str) -> Value {
    browser.value(&format!("[...document.querySelectorAll({selector:?})].map((it) => {expression})"))
}

#[test]
fn one_sweep_gives_curves_that_differ_by_more_than_colour() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    browser.open(&page(&workspace, "--sweep odds=0..100:25"));
    assert_eq!(browser.text(".chief"), "Closest to even: odds=50.");
    let chart = "[aria-label^='Share']";
    let ann = format!("{chart} .series[style*=red]");
    let corners = each(
        &mut browser,
        &format!("{ann} polyline"),
        "[0, 4].map((end) => [it.points[end].x, it.points[end].y])",
    );
    assert_eq!(corners, json!([[[0, 100], [100, 0]]]));
    assert_eq!(each(&mut browser, &format!("{ann} .name"), "it.textContent"), json!(["ann"]));
    assert_eq!(browser.count(&format!("{chart} polygon")), 3);
    let dashes = each(&mut browser, &format!("{chart} polyline"), "getComputedStyle(it).strokeDasharray");
    assert!(dashes[0] != dashes[1] && dashes[1] != dashes[2] && dashes[0] != dashes[2], "{dashes}");
    assert_eq!(browser.count(".figures tr"), 6);
    assert_eq!(browser.problems, NO_PROBLEMS);
}

#[test]
fn two_sweeps_give_a_heat_map_with_its_numbers() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    browser.open(&page(&workspace, "--sweep size=0..1 --sweep odds=0..100:100"));
    let tiles = ".map:has(+ .legend) td:not(.corner)";
    assert_eq!(each(&mut browser, tiles, "it.textContent"), json!(["×", "×", "0", "100"]));
    let tints = each(&mut browser, tiles, "getComputedStyle(it).backgroundColor");
    assert!(tints[2] != tints[3] && tints[0] != tints[2] && tints[0] != tints[3], "{tints}");
    assert!(browser.text("main").contains("The rules do not load at size=0 odds=0"));
    assert_eq!(browser.problems, NO_PROBLEMS);
}

#[test]
fn no_sweep_gives_bars() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    browser.open(&page(&workspace, "--set odds=100"));
    let lengths =
        each(&mut browser, ".bars .track + rect", "it.getBBox().width / it.previousSibling.getBBox().width");
    assert_eq!(lengths, json!([1, 0, 0]));
    assert_eq!(browser.text(".bars .figure"), "100.0% (99.0–100.0)");
}

#[test]
fn every_form_fits_a_phone_and_keeps_markup_as_text() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    browser.emulate_a_phone_in_dark_mode();
    for flags in [
        "",
        "tic_tac_toe",
        "--sweep odds=0..100:2",
        "--sweep odds=5..5",
        "--sweep size=0..1 --sweep odds=0..20",
    ] {
        browser.open(&page(&workspace, flags));
        assert_eq!(browser.value("document.documentElement.scrollWidth <= innerWidth"), true, "{flags}");
        assert_eq!(browser.value("getComputedStyle(document.body).backgroundColor"), "rgb(20, 22, 27)");
        assert!(browser.text("body").contains("</title><img src=x onerror=alert(1)> & co"), "{flags}");
        assert_eq!(browser.count("img, script, i:not(.legend i)"), 0, "{flags}");
    }
    assert_eq!(browser.problems, NO_PROBLEMS);
}

#[test]
fn the_page_has_no_script_and_no_address() {
    let workspace = Workspace::new();
    let markup = fs::read_to_string(page(&workspace, "'<i>.rules' --sweep size=0..2")).unwrap();
    for forbidden in ["<script", "<img", "<i>", "://", "NaN"] {
        assert!(!markup.contains(forbidden), "{forbidden}");
    }
}

#[test]
fn control_characters_in_a_title_or_a_file_name_are_made_visible() {
    let workspace = Workspace::new();
    workspace.write("a\u{202e}.rules", "game \"b\u{202e}\u{7}\" extends tic_tac_toe");
    for games in [&["a\u{202e}.rules"][..], &["a\u{202e}.rules", "tic_tac_toe"]] {
        workspace.run(&[&["balance", "--games", "50", "--html", "page.html"], games].concat()).success();
        let markup = fs::read_to_string(workspace.path().join("page.html")).unwrap();
        assert!(markup.contains("b\u{fffd}␇") && !markup.contains(['\u{202e}', '\u{7}']));
    }
}

#[test]
fn charts_side_by_side_share_their_scales_and_titles_keep_their_backticks() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    let slow = "game \"The `slow` one\"\nparam odds = 0\nplayer ann\nplayer bob\nstat luck = 0\nscore luck\n\
                action Wait { luck = random(0 to 2) }\nend when step > 30 + odds";
    workspace.write("slow.rules", slow);
    browser.open(&page(&workspace, "slow.rules --sweep odds=0..100:50"));
    assert!(browser.text("main").contains("The `slow` one"));
    let ticks = "[...it.querySelectorAll('.tick.y')].map((tick) => tick.textContent)";
    for chart in ["[aria-label^='Share']", "[aria-label^='Steps']"] {
        let axes = each(&mut browser, chart, ticks);
        assert_eq!(axes[0], axes[1]);
    }
}

/// In `DUEL`, the higher rank always wins, and equal ranks draw.
const DUEL: &str = r#"
game "Duel"
kind card { jack { rank = 1 }, queen { rank = 2 }, king { rank = 3 } }
param anns = jack
param bobs = jack
player ann { held = anns }
player bob { held = bobs }
stat held: card
action Wait { }
score held.rank
end when step == 2
"#;

fn duel_page(workspace: &Workspace, flags: &str) -> PathBuf {
    workspace.write("duel.rules", DUEL);
    workspace
        .shell(&format!("gridlaw balance duel.rules --games 20 --no-bias-check --html page.html {flags}"))
        .success();
    workspace.path().join("page.html")
}

#[test]
fn two_sweeps_over_a_kind_give_the_matchup_table_with_its_means() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    browser.emulate_a_phone_in_dark_mode();
    browser.open(&duel_page(&workspace, "--sweep anns --sweep bobs"));
    let rows = each(
        &mut browser,
        ".map:has(+ .legend) tr",
        "[...it.cells].map((cell) => cell.textContent).join(' ')",
    );
    let table = [
        " jack queen king (mean)",
        "jack · 0 0 0",
        "queen 100 · 0 50",
        "king 100 100 · 100",
        "(mean) 100 50 0",
    ];
    assert_eq!(rows, json!(table));
    assert_eq!(browser.value("document.documentElement.scrollWidth <= innerWidth"), true);
    assert_eq!(browser.problems, NO_PROBLEMS);
}

#[test]
fn one_sweep_over_a_kind_gives_bars_and_no_curve() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    browser.open(&duel_page(&workspace, "--sweep anns --set bobs=queen"));
    assert_eq!(browser.count(".curves"), 0);
    let first_bars =
        each(&mut browser, "h3", "`${it.textContent}: ${it.nextSibling.querySelector('b').textContent}`");
    assert_eq!(first_bars, json!(["anns = jack: 0.0%", "anns = queen: 0.0%", "anns = king: 100.0%"]));
}
