//! `test --coverage`.

use serde_json::{Value, json};

use crate::support::Workspace;

const RULES: &str = r#"game "Race"
player ann
player bob
stat at = 0
def stride = if me == ann then 2 else if at > 50 then 3 else 1
def limit(n: int) = if n > 0 then n else 1
param goal = limit(4)
turns alternate
effect stumble() {
  if at > 9 { lose } else { at -= 1 }
}
action Run { at += stride }
action Trip { stumble() }
action Rest { when at > 0 }
on illegal { }
after step {
  if step > 90 { draw }
}
win when at >= goal
end when step > 99
"#;

fn coverage(workspace: &Workspace, files: &[&str]) -> Value {
    let ran = workspace.run(&[&["test", "--coverage", "--json"], files].concat());
    serde_json::from_str::<Value>(ran.stdout.lines().last().unwrap()).unwrap()["coverage"].take()
}

/// Each unreached part as its line and its text.
fn unreached(workspace: &Workspace, files: &[&str]) -> Vec<String> {
    let coverage = coverage(workspace, files);
    let parts = coverage["unreached"].as_array().unwrap().iter();
    parts.map(|part| format!("{} {}", part["line"], part["text"].as_str().unwrap())).collect()
}

#[test]
fn names_what_no_test_reaches() {
    let workspace = Workspace::new();
    workspace.write("race.rules", format!("{RULES}test \"ann wins\" {{\nann: Run Run\nbob: Trip\n}}\n"));
    let expected = "\
race.rules
  ok     ann wins

1 passed, 0 failed

no test reaches
  race.rules:5:42   branch  if at > 50
  race.rules:5:62   branch  else 1
  race.rules:6:42   branch  else 1
  race.rules:10:6   branch  if at > 9
  race.rules:10:15  ending  lose
  race.rules:14:8   action  Rest
  race.rules:17:6   branch  if step > 90
  race.rules:17:18  ending  draw
  race.rules:20:10  ending  end when step > 99

reached: actions 2 of 3, branches 3 of 8, endings 1 of 4
";
    assert_eq!(workspace.run(&["test", "race.rules", "--coverage"]).success(), expected);
}

#[test]
fn scripts_add_up_and_a_refused_action_or_a_failed_test_reaches_nothing() {
    let workspace = Workspace::new();
    workspace.write("race.rules", RULES);
    let script = |name, lines| workspace.write(name, format!("play \"race.rules\"\n{lines}\n"));
    script("falls.match", "given ann.at = 3\nset goal = 20\ngiven bob.at = 10\nann: Run\nbob: Trip");
    script("refused.match", "ann: Rest\nexpect bob.stride == 1");
    script("fails.match", "ann: Trip\nexpect draw");
    assert_eq!(coverage(&workspace, &["race.rules"])["actions"], json!({"reached": 0, "total": 3}));
    let expected = [
        "5 if at > 50",
        "6 else 1",
        "10 else at -= 1",
        "14 Rest",
        "17 if step > 90",
        "17 draw",
        "19 win when at >= goal",
        "20 end when step > 99",
    ];
    assert_eq!(unreached(&workspace, &["falls.match", "refused.match", "fails.match"]), expected);
}

#[test]
fn a_variant_lists_its_own_rules_and_counts_the_inherited() {
    let workspace = Workspace::new();
    let rules =
        "game \"Late\" extends tron\nwin when step == 50 and me == r\ntest \"crash\" {\nr: UP\ng: UP\n}\n";
    workspace.write("late.rules", rules);
    let expected = "\
no test reaches
  late.rules:2:10  ending  win when step == 50 and me == r

reached: actions 0 of 0, branches 0 of 0, endings 0 of 1
not counted: 4 inherited parts of tron.rules that no test here reaches
";
    let text = workspace.run(&["test", "late.rules", "--coverage"]).success();
    assert!(text.ends_with(expected), "{text}");

    let own = json!({
        "kind": "ending", "text": "win when step == 50 and me == r",
        "file": "late.rules", "line": 2, "column": 10, "inherited": false,
    });
    let alone = &coverage(&workspace, &["late.rules"])["unreached"];
    assert_eq!((&alone[0], &alone[1]["text"], &alone[1]["inherited"]), (&own, &json!("LEFT"), &json!(true)));
    assert_eq!(coverage(&workspace, &["late.rules", "tron"])["unreached"], json!([own]));
}

#[test]
fn a_branch_that_is_only_tried_out_is_not_reached() {
    let workspace = Workspace::new();
    let rules = "\
game \"Look\"
player solo
stat at = 0
action Wait { }
action Leap {
  afterwards at > 0
  if at == 0 { at = 5 }
}
lose when not can(Leap)
test \"waits\" { solo: Wait }
";
    workspace.write("look.rules", rules);
    assert_eq!(
        unreached(&workspace, &["look.rules"]),
        ["5 Leap", "7 if at == 0", "9 lose when not can(Leap)"]
    );
}
