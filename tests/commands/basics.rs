//! The flags, JSON fields and exit statuses that outside scripts rely on.

use serde_json::{Value, json};

use crate::support::Workspace;
use crate::support::{assert_mentions, assert_refused, read};

/// A workspace with the problem's first sample case as `sample.match`.
fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("sample.match", read("rules/matches/wind_scar.match"));
    workspace
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn run_tells_the_match_and_draws_the_board() {
    let ran = workspace().run(&["run", "sample.match"]);
    assert_eq!(ran.stderr, "");
    assert_mentions(&ran.success(), &["first wins after 6 steps", "`hp <= 0`", "1 . . F . 2 . . S ."]);
}

#[test]
fn run_gives_the_result_as_json() {
    let result =
        workspace().run_with_input(&["run", "-", "--json"], read("rules/matches/wind_scar.match")).json();
    assert_eq!([&result["result"], &result["winner"]], ["win", "first"]);
    assert_eq!([&result["steps"], &result["rounds"]], [6, 2]);
    let (first, second) = (&result["players"]["first"], &result["players"]["second"]);
    assert_eq!([&first["rank"], &second["rank"]], [1, 2]);
    assert_eq!(first.get("fault"), Some(&Value::Null));
    assert_eq!(first["stats"], json!({"pos": [1, 2], "hp": 70, "mp": 15, "shield": 0}));
    assert_eq!(second["stats"], json!({"pos": [2, 2], "hp": -5, "mp": 95, "shield": 0}));
}

#[test]
fn a_draw_is_a_success() {
    let result = workspace().run_with_input(&["run", "-", "--json"], "play tron\nr: UP\ng: DOWN\n").json();
    assert_eq!(result["result"], "draw");
    assert_eq!([&result["players"]["r"]["rank"], &result["players"]["g"]["rank"]], [1, 1]);
}

#[test]
fn set_overrules_the_script_and_reaches_a_rows_argument() {
    let script = "play battle\nset block = 1\ngiven second.pos = (1, 0)\nfirst: WindScar\nsecond: Guard\n";
    let arguments = ["run", "-", "--json", "--set", "block=20", "--set", "WindScar.damage=45"];
    assert_eq!(workspace().run_with_input(&arguments, script).json()["players"]["second"]["stats"]["hp"], 75);
}

#[test]
fn map_replaces_the_board() {
    let workspace = workspace();
    workspace.write("a.match", "play tron\nr: RIGHT\ng: LEFT\n");
    workspace.write("map.txt", "r-g\n");
    assert_eq!(workspace.run(&["run", "a.match", "--json"]).json()["result"], "unfinished");
    assert_eq!(workspace.run(&["run", "a.match", "--json", "--map", "map.txt"]).json()["result"], "draw");
}

#[test]
fn max_steps_leaves_a_match_unfinished() {
    let script = "play tron\nr: DOWN DOWN LEFT\ng: UP UP UP\n";
    let result = workspace().run_with_input(&["run", "-", "--json", "--max-steps", "2"], script).json();
    assert_eq!(result["result"], "unfinished");
    assert_eq!(result["steps"], 2);
}

#[test]
fn check_gives_each_diagnostic_as_a_line_of_json() {
    let workspace = workspace();
    assert_eq!(workspace.run(&["check", "battle", "sample.match", "--json"]).success(), "");
    workspace.write("a.rules", format!("def spare = blok\n{}", read("rules/battle.rules")));
    let ran = workspace.run(&["check", "a.rules", "--json"]);
    assert_eq!(ran.status, 1);
    let diagnostics = json_lines(&ran.stdout);
    let error = diagnostics.iter().find(|diagnostic| diagnostic["severity"] == "error").unwrap();
    assert_eq!([&error["code"], &error["file"]], ["unknown-name", "a.rules"]);
    assert_eq!([&error["line"], &error["column"]], [1, 13]);
    assert_mentions(error["message"].as_str().unwrap(), &["`blok`"]);
    assert_mentions(error["help"].as_str().unwrap(), &["`block`"]);
}

#[test]
fn a_warning_fails_check_only_when_denied() {
    let workspace = workspace();
    workspace.write("a.rules", read("rules/tron.rules") + "param spare = 1\n");
    assert_eq!(workspace.run(&["check", "a.rules"]).success(), "");
    assert_refused(&workspace.run(&["check", "a.rules", "--deny-warnings"]), &["warning", "`spare`"]);
}

#[test]
fn test_reports_the_tests_that_a_setting_breaks() {
    let workspace = workspace();
    let blocks = read("rules/battle.rules").matches("\ntest \"").count();
    let report = workspace.run(&["test", "battle", "sample.match"]).success();
    assert_mentions(&report, &[&format!("{} passed, 0 failed", blocks + 1)]);

    let ran = workspace.run(&["test", "battle", "--set", "charge=1", "--json"]);
    assert_eq!(ran.status, 1);
    let results = json_lines(&ran.stdout);
    assert_eq!(results.len(), blocks);
    let failed: Vec<_> = results.iter().filter(|result| result["passed"] == false).collect();
    assert_eq!(failed.len(), 1);
    assert_eq!(failed[0]["test"], "EnergyUp gives 15 MP, up to 100");
}

#[test]
fn table_shows_owner_priority_cost_and_arguments() {
    let table = workspace().run(&["table", "battle"]).success();
    assert_mentions(&table, &["WindScar first attack 50 mp damage = 50", "Heal all heal 60 mp"]);

    let table = workspace().run(&["table", "battle", "--json", "--set", "WindScar.energy=35"]).json();
    let rows = table["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 13);
    let row = rows.iter().find(|row| row["name"] == "WindScar").unwrap();
    assert_eq!(row["owners"], json!(["first"]));
    assert_eq!([&row["priority"], &row["costs"][0]["stat"]], ["attack", "mp"]);
    assert_eq!([&row["costs"][0]["amount"], &row["arguments"]["damage"]], [35, 50]);
}

#[test]
fn games_lists_the_shipped_games_and_prints_one() {
    let workspace = workspace();
    assert_mentions(&workspace.run(&["games"]).success(), &["battle The Battle of Inuyasha", "tron Tron"]);
    let listed = workspace.run(&["games", "--json"]).json();
    let names = listed.as_array().unwrap().iter().map(|game| game["name"].as_str().unwrap());
    assert!(names.eq(gridlaw::shipped_games()));
    assert_eq!(workspace.run(&["games", "tron"]).success(), read("rules/tron.rules"));
}

#[test]
fn perft_prints_one_number() {
    let workspace = workspace();
    assert_eq!(workspace.run(&["perft", "tron", "3"]).success(), "100\n");
    assert_eq!(workspace.run(&["perft", "tron", "3", "--json"]).json(), json!({"depth": 3, "count": 100}));
    // Without Heal, the fighters have 11 and 9 actions.
    assert_eq!(workspace.run(&["perft", "battle", "1", "--set", "heal_cost=101"]).success(), "99\n");
    // A trapped bike counts as having one choice, and then the match is over.
    workspace.write("map.txt", "r#-g--\n");
    assert_eq!(workspace.run(&["perft", "tron", "1", "--map", "map.txt"]).success(), "2\n");
    assert_eq!(workspace.run(&["perft", "tron", "2", "--map", "map.txt"]).success(), "0\n");
}

#[test]
fn an_error_in_the_input_is_status_1() {
    let faults: [(&[&str], &str); 9] = [
        (&["run", "absent.match"], "unreadable-file"),
        (&["run", "sample.match", "--set", "blok=1"], "did you mean `block`?"),
        (&["run", "sample.match", "--set", "block=true"], "type-mismatch"),
        (&["check", "absent.rules"], "unreadable-file"),
        (&["table", "batle"], "did you mean `battle`?"),
        (&["games", "batle"], "unknown-game"),
        (&["judge", "absent.in"], "unreadable-file"),
        (&["position", "battle", "sample.match"], "unfit-rules"),
        (&["perft", "tron", "1", "--map", "absent.txt"], "unreadable-file"),
    ];
    for (arguments, problem) in faults {
        let ran = workspace().run(arguments);
        assert_refused(&ran, &[problem]);
        assert_eq!(ran.stdout, "", "{arguments:?}");
    }
}

#[test]
fn wrong_usage_is_status_2() {
    let misuses: [&[&str]; 5] =
        [&["fly"], &["run"], &["check"], &["table", "tron", "--fast"], &["perft", "tron", "x"]];
    for arguments in misuses {
        let ran = workspace().run(arguments);
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "{arguments:?}");
        assert_mentions(&ran.stderr, &["error"]);
    }
}
