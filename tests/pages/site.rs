//! The site that `arena --html` writes.

use std::fs;
use std::path::Path;

use crate::support::browser::Browser;
use crate::support::{Workspace, assert_refused};

const MARKUP: &str = "<img src onerror><b>\"&'</script>";

/// A tournament with markup in a name, and an unnamed bot that fails with a secret on its standard error.
fn publish(workspace: &Workspace, flags: &[&str]) -> serde_json::Value {
    workspace.write("private/secret_bot.sh", "echo \"secret words in $0\" >&2; exit 3");
    workspace.write("private/secret_map.txt", "r-----\n------\n------\n-----g\n");
    let agents = [&format!("{MARKUP}=mcts:iterations=30"), "ann=random", "json:sh private/secret_bot.sh"];
    let fixed =
        ["--games", "2", "--openings", "1", "--map", "private/secret_map.txt", "--html", "site", "--json"];
    workspace.run(&[&["arena", "tron"], &agents[..], &fixed, flags].concat()).json()
}

fn all_text(folder: &Path) -> String {
    let text = |path: &Path| if path.is_dir() { all_text(path) } else { fs::read_to_string(path).unwrap() };
    fs::read_dir(folder).unwrap().map(|entry| text(&entry.unwrap().path())).collect()
}

#[test]
fn a_reader_goes_from_the_standings_to_an_entrant_and_a_replay() {
    let Some(mut browser) = Browser::start() else { return };
    let workspace = Workspace::new();
    let standings = publish(&workspace, &[]);
    browser.emulate_a_phone_in_dark_mode();
    let follow = |browser: &mut Browser, link: &str| {
        assert_eq!(
            browser.value("document.documentElement.scrollWidth <= innerWidth"),
            true,
            "the page fits a phone"
        );
        assert_eq!(browser.count("img"), 0);
        let address = browser.value(&format!("document.querySelector({link:?}).pathname"));
        browser.open(Path::new(address.as_str().unwrap()));
    };
    browser.open(&workspace.path().join("site/index.html"));
    assert_eq!((browser.count("#standings tbody tr"), browser.count("#cross td.share")), (3, 6));
    assert_eq!(browser.value("getComputedStyle(document.querySelector('.scrolls')).overflowX"), "auto");
    let best = &standings["agents"][0];
    let [low, high] = [0, 1].map(|end| best["elo_interval"][end].as_f64().unwrap().round());
    assert!(browser.text("#standings tbody tr").contains(&format!("{low:+} to {high:+}")));

    follow(&mut browser, "#standings a[href='entrants/1.html']");
    assert_eq!((browser.text("h1").as_str(), browser.count("#games tbody tr")), (MARKUP, 4));
    follow(&mut browser, "#games a");
    assert!(browser.text("nav").contains(MARKUP) && browser.text("#players").contains(MARKUP));
    assert!(!browser.text("header").contains("seed"));
    browser.press("Home");
    browser.press("ArrowRight");
    assert!(browser.text("#story").contains("random opening"));
    follow(&mut browser, "nav a");
    follow(&mut browser, "#standings a[href='entrants/3.html']");
    assert_eq!((browser.text("h1").as_str(), browser.count("#faults tbody tr")), ("bot 3", 4));
    // The site's own files are the only ones that it asks for.
    browser
        .problems
        .retain(|problem| !(problem.contains("\"request\":") && problem.contains("/site/assets/")));
    assert_eq!(browser.problems, [""; 0]);
}

#[test]
fn commands_logs_and_paths_are_shown_only_when_asked_for() {
    let workspace = Workspace::new();
    publish(&workspace, &["--out", "secret_cup", "--html-details"]);
    let site = workspace.path().join("site");
    assert!(
        all_text(&site).contains("secret words") && all_text(&site).contains("json:sh private/secret_bot.sh")
    );
    workspace.write("site/CNAME", "kept");
    workspace.run(&["arena", "--merge", "secret_cup", "--html", "site"]).success();
    let text = all_text(&site);
    assert!(
        !text.contains("secret")
            && !text.contains(workspace.path().to_str().unwrap())
            && text.contains("kept")
    );

    let page = fs::read_to_string(site.join("entrants/3.html")).unwrap();
    let command = &page[page.find("gridlaw run").unwrap()..page.find("YOUR_BOT").unwrap()];
    assert!(workspace.shell(&format!("cd site; {command} cat")).success().starts_with("{\"type\":\"start\""));
}

#[test]
fn a_site_replaces_nothing_but_a_site() {
    let workspace = Workspace::new();
    workspace.write("mine/index.html", "my own page");
    let arena = |flags: &str| workspace.shell(&format!("gridlaw arena tron random random --games 2 {flags}"));
    assert_refused(&arena("--html mine"), &["is no site that gridlaw wrote"]);
    assert_refused(&arena("--html cup --out cup"), &["holds the tournament itself"]);
    assert_refused(&arena("--html all --out all/cup"), &["holds the tournament itself"]);

    arena("--out cup").success();
    fs::remove_file(workspace.path().join("cup/games/000002.match")).unwrap();
    let ran = arena("--out cup --html cup/site");
    assert!(ran.status == 0 && ran.stderr.contains("no replay of 1 game"), "{ran:?}");
    assert!(workspace.path().join("cup/site/games/000001.html").exists());
}
