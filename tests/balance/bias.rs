//! The check for hidden seat bias. The rule files in `seat_order/` have a bias on purpose, or only seem to.

use serde_json::{Value, json};

use crate::support::{Workspace, root};

pub(super) fn fixture(name: &str) -> String {
    root().join(format!("tests/balance/seat_order/{name}.rules")).to_str().unwrap().to_owned()
}

pub(super) fn findings(workspace: &Workspace, game: &str, flags: &[&str]) -> Value {
    let report = workspace.run(&[&["balance", game, "--games", "1", "--json"], flags].concat()).json();
    report["rule_files"][0]["bias"].clone()
}

/// Checks that the game has one conflict, whose script passes without warnings, and gives that conflict.
#[track_caller]
pub(super) fn conflict(workspace: &Workspace, game: &str, flags: &[&str]) -> Value {
    let found = findings(workspace, game, flags);
    let [conflict] = &found["conflicts"].as_array().unwrap()[..] else { panic!("{game}: {found:#}") };
    let file = conflict["file"].as_str().unwrap();
    workspace.run(&["check", "--deny-warnings", file]).success();
    workspace.run(&["test", file]).success();
    let ran = workspace.run(&["run", file]);
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    conflict.clone()
}

pub(super) fn text<'a>(conflict: &'a Value, field: &str) -> &'a str {
    conflict[field].as_str().unwrap()
}

pub(super) const TWO_PLAYERS: &str =
    "game \"Two\"\nboard 3 by 3\nplayer ann\nplayer bob\nturns simultaneous\ndraw when step == 30\n";

#[test]
fn fair_games_raise_no_alarm() {
    let workspace = Workspace::new();
    for game in ["tron", "tron_four", "tron_torus", "tron_fading", "battle", "snake", &fixture("fair_deck")] {
        let found = findings(&workspace, game, &[]);
        assert_eq!(found["conflicts"], json!([]), "{game}");
        assert!(found["steps_tried"].as_u64().unwrap() > 1000, "{game}: {found}");
    }
    assert_eq!(std::fs::read_dir(workspace.path()).unwrap().count(), 0);
}

#[test]
fn alternating_turns_have_nothing_to_try() {
    assert_eq!(findings(&Workspace::new(), "reversi", &[])["steps_tried"], 0);
}

#[test]
fn the_first_bike_into_a_cell_is_caught_however_it_is_written() {
    for (seed, name) in
        ["first_in_lose", "first_in_cancel", "first_in_layer", "first_in_var"].iter().enumerate()
    {
        let found = conflict(&Workspace::new(), &fixture(name), &["--seed", &seed.to_string()]);
        assert!(text(&found, "summary").ends_with("so `r` wins; in the other order `g` wins."), "{found:#}");
        assert!(text(&found, "script").ends_with("expect r wins\n"), "{found:#}");
        // The bikes start 24 cells apart, so they cannot meet in an earlier step.
        assert_eq!((&found["step"], text(&found, "differs")), (&json!(12), "result"));
    }
}

#[test]
fn a_long_way_round_a_wall_is_found_and_cut_short() {
    let workspace = Workspace::new();
    let [open, wall] = ["-", "#"].map(|cell| cell.repeat(39));
    workspace.write("bend.txt", format!("r{open}\n{wall}-\ng{open}\n"));
    let found = conflict(&workspace, &fixture("first_in_lose"), &["--map", "bend.txt"]);
    assert_eq!(found["step"], 40);
    let script = text(&found, "script");
    assert!(script.contains("given r.pos = (0, 39)\ngiven g.pos = (2, 39)\n"), "{script}");
    assert!(script.ends_with("r: DOWN\ng: UP\nexpect r wins\n"), "{script}");
}

#[test]
fn a_changed_result_is_preferred_to_a_changed_stat() {
    let found = conflict(&Workspace::new(), &fixture("felled"), &["--set", "block=20"]);
    assert!(text(&found, "summary").ends_with("so `first` wins; in the other order `second` wins."));
    assert!(text(&found, "script").contains("\nset block=20\n"));
}

#[test]
fn among_four_players_the_two_that_matter_are_named() {
    let found = conflict(&Workspace::new(), &fixture("middle_seats"), &[]);
    assert_eq!(
        found["actions"],
        json!([{"player": "b", "action": "Take"}, {"player": "d", "action": "Grab"}])
    );
    assert!(text(&found, "script").ends_with("expect b.purse == 1\n"));

    let found = conflict(&Workspace::new(), &fixture("first_of_four"), &[]);
    assert_eq!(found["differs"], "result");
}

#[test]
fn a_bias_is_found_among_random_draws() {
    let found = conflict(&Workspace::new(), &fixture("jackpot"), &[]);
    assert!(text(&found, "summary").contains(".prizes` is 1; in the other order"), "{found:#}");
    assert_eq!(found["step"], 4);
}

#[test]
fn an_error_counts_only_if_it_comes_in_one_order() {
    let workspace = Workspace::new();
    let found = conflict(&workspace, &fixture("fails_second"), &[]);
    assert!(text(&found, "summary").ends_with("in the other order a rule fails (division by zero)."));

    // Random play would not get as far as these errors, so the rest of the report stands.
    let rules = |divisor: &str| {
        format!(
            "{TWO_PLAYERS}var pot = 1\nstat share = 0\naction Quit {{ lose }}\n\
             action Empty for ann {{ if step == 25 {{ pot = 0 }} }}\n\
             action Share for bob {{ share = 6 / ({divisor}) }}\nafter step {{ pot = 1 }}\n"
        )
    };
    workspace.write("now.rules", rules("pot"));
    let found = conflict(&workspace, "now.rules", &[]);
    assert_eq!(found["differs"], "error");
    assert!(text(&found, "script").ends_with("// ann: Empty\n// bob: Share\nexpect unfinished\n"));
    workspace.write("always.rules", rules("25 - step"));
    assert_eq!(findings(&workspace, "always.rules", &[])["conflicts"], json!([]));
}

#[test]
fn two_players_pick_the_same_of_65536_cells() {
    let found = conflict(&Workspace::new(), &fixture("huge_claim"), &["--max-steps", "5"]);
    assert_eq!(found["actions"][0]["action"], found["actions"][1]["action"]);
}

#[test]
fn the_script_expects_a_value_of_any_type() {
    let cases = [
        ("var x = true", "x = true", "x = false", "not x"),
        ("var x = (0, 0)", "x = (1, 1)", "x = nowhere", "x == nowhere"),
        ("var x = up", "x = down", "x = 2 * left + up", "x == up + 2 * left"),
        ("var x = players", "x = [ann]", "x = [bob]", "ann not in x"),
        ("var x = sides", "x = [down]", "x = [up]", "up in x"),
        ("var x = 1 to 2", "x = 4 to 1", "x = -3 to 5", "-3 in x and 5 in x and count(x) - 1 == 8"),
        ("kind k { a, b }\nvar x = a", "x = b", "x = nothing", "x == nothing"),
        ("kind k { a, b }\nvar x = k", "x = [a]", "x = [b]", "a not in x"),
        ("kind k { a, b }\nstat x[m in k] = 0", "bob.x[b] = 1", "x[b] = 2", "bob.x[b] == 2"),
        ("var x[i in 3 to 5] = Unused\naction Unused { }", "x[4] = this", "x[4] = this", "x[4] == B"),
        ("kind k { a, b }\nlayer x: k", "x[(1, 2)] = a", "x[(1, 2)] = b", "x[(1, 2)] == b"),
        ("layer x = 0", "x[(1, 2)] = 1", "x[(1, 2)] = -2", "x[(1, 2)] == -2"),
    ];
    for (declaration, anns, bobs, claim) in cases {
        let workspace = Workspace::new();
        let actions = format!("action A for ann {{ {anns} }}\naction B for bob {{ {bobs} }}\n");
        workspace.write("last.rules", format!("{TWO_PLAYERS}{declaration}\n{actions}"));
        let found = conflict(&workspace, "last.rules", &[]);
        assert!(text(&found, "script").ends_with(&format!("expect {claim}\n")), "{found:#}");
    }
}

#[test]
fn a_seed_decides_the_findings_and_only_a_few_are_told() {
    let workspace = Workspace::new();
    let actions: String = (1..=4).map(|number| format!("action Set{number} {{ x = {number} }}\n")).collect();
    workspace.write("many.rules", format!("{TWO_PLAYERS}var x = 0\n{actions}"));
    let found = findings(&workspace, "many.rules", &["--seed", "7"]);
    assert_eq!(found["conflicts"].as_array().unwrap().len(), 3);
    assert_eq!(findings(&workspace, "many.rules", &["--seed", "7"]), found);
}

#[test]
fn given_lines_set_up_tables_members_and_typed_layers() {
    let found = conflict(&Workspace::new(), &fixture("buried_gem"), &[]);
    let lines =
        "given ann.dug[opal] = 14\ngiven ann.bag = [opal]\ngiven top = ruby\ngiven soil[(1, 1)] = opal\n\n";
    assert!(text(&found, "script").contains(&format!("before step 15.\n{lines}")), "{found:#}");
}

#[test]
fn a_bias_among_members_is_found_although_their_places_average_out() {
    let workspace = Workspace::new();
    let actions = "action A for ann { x = mid }\naction B for bob { x = random([low, high]) }\n";
    workspace
        .write("mean.rules", format!("{TWO_PLAYERS}kind k {{ low, mid, high }}\nvar x = mid\n{actions}"));
    assert!(
        text(&conflict(&workspace, "mean.rules", &[]), "summary").ends_with("in the other order `x` is mid.")
    );
}
