//! Several parents in the commands that keep or list a game's files.

use gridlaw::{NameKind, Options, analyse};

use super::{siblings, variant};
use crate::support::Workspace;

fn with_child() -> Workspace {
    let workspace = siblings(
        "extend action Note { hp -= 3 }",
        "override action Note { log = bonus }\nend when step == 9",
    );
    variant(&workspace, "child", &["one", "two"], "");
    workspace
}

#[test]
fn a_recording_replays_and_notices_another_order_of_parents() {
    let workspace = with_child();
    workspace.run(&["play", "child.rules", "random", "random", "--record", "kept.match"]).success();
    assert_eq!(workspace.run(&["run", "kept.match"]).stderr, "");
    variant(&workspace, "child", &["two", "one"], "");
    assert!(workspace.run(&["run", "kept.match"]).stderr.contains("other-rules"));
}

#[test]
fn a_tournament_keeps_a_copy_of_every_parent() {
    let workspace = with_child();
    workspace
        .run(&["arena", "child.rules", "x=random", "y=random", "--games", "2", "--out", "cup"])
        .success();
    for name in ["base", "one", "two", "child"] {
        std::fs::remove_file(workspace.path().join(format!("{name}.rules"))).unwrap();
    }
    let replayed = workspace.run(&["run", "cup/games/000001.match"]);
    assert_eq!((replayed.status, replayed.stderr.as_str()), (0, ""));
}

#[test]
fn analysis_leads_to_each_parent_and_to_both_sides_of_a_settled_conflict() {
    let workspace = siblings("var luck = 1", "var luck = 2");
    let child = variant(&workspace, "child", &["one", "two"], "remove var luck");
    let analysis = analyse(&child, &Options::new());
    let files_of = |kind| {
        let found = analysis.references().iter().filter(|found| found.kind() == kind);
        found
            .map(|found| found.declaration().unwrap().0.name().rsplit(['/', '\\']).next().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(files_of(NameKind::Game), ["one.rules", "two.rules"]);
    assert_eq!(files_of(NameKind::Var), ["one.rules", "two.rules"]);
}
