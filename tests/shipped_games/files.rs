//! The files in `rules/` are all built in, pass their own tests, and stay short.

use gridlaw::{Options, Source, shipped_games};

use crate::support::root;

#[track_caller]
fn assert_passes_without_warnings(source: &Source) {
    let (name, options) = (source.name(), Options::new());
    let diagnostics = gridlaw::check(source, &options);
    assert!(diagnostics.is_empty(), "{name}: {diagnostics:?}");
    let results = gridlaw::test(source, &options).unwrap();
    assert!(!results.is_empty(), "{name} has no tests");
    for result in results {
        assert!(result.diagnostics.is_empty(), "{name}: {result:?}");
    }
}

#[test]
fn every_shipped_game_passes_its_tests() {
    for game in shipped_games() {
        assert_passes_without_warnings(&Source::of_game(game).unwrap());
    }
}

#[test]
fn every_example_script_meets_its_expectations() {
    let folder = std::fs::read_dir(root().join("rules/matches")).unwrap();
    let scripts: Vec<Source> = folder.map(|entry| Source::read(entry.unwrap().path()).unwrap()).collect();
    assert!(scripts.len() >= 2);
    for script in scripts {
        assert!(script.text().contains("expect "), "{} expects nothing", script.name());
        assert_passes_without_warnings(&script);
    }
}

#[test]
fn every_rule_file_is_built_in() {
    let folder = std::fs::read_dir(root().join("rules")).unwrap();
    let files = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> =
        files.filter_map(|file| Some(file.strip_suffix(".rules")?.to_owned())).collect();
    names.sort();
    assert_eq!(names, shipped_games().collect::<Vec<_>>());
}

#[test]
fn the_manual_lists_every_shipped_game() {
    let page = std::fs::read_to_string(root().join("docs/games.md")).unwrap();
    for game in shipped_games() {
        assert!(page.contains(&format!("(../rules/{game}.rules)")), "{game} is missing");
    }
}

/// Counts all but blank lines, comments, the rows of a picture, the `estimate`, and `test` blocks.
fn lines_of_rules(text: &str) -> usize {
    let (mut count, mut in_test) = (0, false);
    let paragraphs =
        text.split("\n\n").filter(|paragraph| !paragraph.lines().any(|line| line.starts_with("estimate ")));
    for line in paragraphs.flat_map(str::lines) {
        let code = line.trim();
        if in_test || line.starts_with("test ") {
            in_test = line != "}";
        } else if !(code.is_empty() || code.starts_with("//") || code.starts_with('"')) {
            count += 1;
        }
    }
    count
}

#[test]
fn only_lines_of_rules_are_counted() {
    let text = "// A note.\nboard [\n  \"..\"\n]\n\ntest \"t\" {\n  expect draw\n}\nplayer solo // kept\n";
    assert_eq!(lines_of_rules(text), 3);
}

#[test]
fn games_fit_their_line_budgets() {
    let budgets = [
        ("tron", 25),
        ("connect_four", 16),
        ("breakthrough", 20),
        ("reversi", 25),
        ("snake", 70),
        ("tron_torus", 6),
        ("sokoban", 18),
    ];
    for (game, budget) in budgets {
        let lines = lines_of_rules(Source::of_game(game).unwrap().text());
        assert!(lines <= budget, "{game} takes {lines} lines, over its budget of {budget}");
    }
}
