//! `show` is advice: it changes no digest, and never breaks a variant.

use std::fs;

use super::merged::merged;
use super::{errors, variant};
use crate::support::{Workspace, assert_mentions};

const BASE: &str = "game \"Base\" extends tron_torus\noverride show pos, trail\nshow trail as '+'\n";

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("base.rules", BASE);
    workspace
}

fn digest(workspace: &Workspace, items: &str) -> String {
    workspace.write("game.rules", format!("game \"Mine\" extends battle\n{items}\n"));
    workspace.shell("gridlaw play game.rules random random --max-steps 1 --record one.match").success();
    let recording = fs::read_to_string(workspace.path().join("one.match")).unwrap();
    recording.lines().find(|line| line.starts_with("digest ")).unwrap().to_owned()
}

#[test]
fn no_form_of_show_changes_the_digest() {
    let workspace = Workspace::new();
    let rule = "draw when step == 9";
    let plain = digest(&workspace, rule);
    for advice in ["show pos, hp", "override show pos\nshow first as red", "remove show"] {
        assert_eq!(digest(&workspace, &format!("{advice}\n{rule}")), plain, "{advice}");
        assert_eq!(digest(&workspace, &format!("{rule}\n{advice}")), plain, "{advice}");
    }
    assert_ne!(digest(&workspace, &format!("{rule}\norder attack together")), plain);
}

#[test]
fn an_inherited_show_that_no_longer_checks_is_dropped_in_silence() {
    let workspace = Workspace::new();
    workspace.write("base.rules", "game \"Base\" extends battle\nvar fire = row(0)\nshow fire as orange\nshow pos, hp\ndraw when fire == none");
    let changes = "remove var fire\nremove draw when";
    variant(&workspace, "child", &["base"], changes);
    workspace.run(&["check", "--deny-warnings", "child.rules"]).success();
    let text = merged(&workspace, "child.rules");
    assert!(text.contains("show pos, hp") && !text.contains("show fire"), "{text}");
    assert_eq!(errors(&variant(&workspace, "own", &["base"], &format!("{changes}\nshow fire"))).len(), 1);
}

#[test]
fn merging_names_what_a_variant_without_a_show_adds() {
    let workspace = workspace();
    variant(&workspace, "child", &["base"], "var oil = row(1)\nlose when pos in oil");
    let text = merged(&workspace, "child.rules");
    assert_mentions(&text, &["show pos, trail", "show trail as '+'", "show oil"]);
}

#[test]
fn the_shows_of_two_parents_never_conflict() {
    let workspace = workspace();
    variant(&workspace, "one", &["base"], "override show pos");
    variant(&workspace, "two", &["base"], "override show trail");
    assert!(errors(&variant(&workspace, "child", &["one", "two"], "")).is_empty());
    assert!(!merged(&workspace, "child.rules").contains("show pos, trail"));
}
