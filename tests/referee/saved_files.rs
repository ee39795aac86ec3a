//! Saving never costs the user an old file, and what is saved can be opened.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{Workspace, assert_refused};

const PLAY: &str = "gridlaw play tron random random --seed 1";

fn text(workspace: &Workspace, name: &str) -> String {
    fs::read_to_string(workspace.path().join(name)).unwrap()
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let workspace = Workspace::new();
    workspace.write("old.html", "the old page");
    symlink("old.html", workspace.path().join("link.html")).unwrap();
    for command in [
        format!("{PLAY} --html old.html"),
        format!("{PLAY} --html link.html"),
        "gridlaw balance tron --games 9 --html old.html".to_owned(),
    ] {
        assert_refused(&workspace.shell(&format!("trap '' XFSZ; ulimit -f 2; {command}")), &["cannot write"]);
        assert_eq!(text(&workspace, "old.html"), "the old page");
    }
    assert_eq!(fs::read_dir(workspace.path()).unwrap().count(), 2, "no draft is left");
    workspace.shell(&format!("{PLAY} --html link.html")).success();
    assert!(
        workspace.path().join("link.html").is_symlink()
            && text(&workspace, "old.html").starts_with("<!doctype")
    );
}

#[test]
fn a_file_that_cannot_be_written_is_found_before_the_work() {
    let workspace = Workspace::new();
    workspace.shell(&format!("{PLAY} --record kept.match --html kept.html")).success();
    let endless = "gridlaw balance tron --games 1000000000 --html kept.html";
    assert_refused(&workspace.shell(&format!("trap '' XFSZ; ulimit -f 0; {endless}")), &["cannot write"]);
    for name in ["kept.match", "kept.html"] {
        fs::set_permissions(workspace.path().join(name), fs::Permissions::from_mode(0o444)).unwrap();
    }
    for command in [endless, &format!("{PLAY} --record kept.match")] {
        let ran = workspace.shell(command);
        assert_refused(&ran, &["it is read-only"]);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn a_recording_replaces_only_a_recording() {
    let workspace = Workspace::new();
    workspace.write("mine.match", "play tron\nr: DOWN\ng: UP\n");
    assert_refused(&workspace.shell(&format!("{PLAY} --record mine.match")), &["is not a recording"]);
    assert_eq!(text(&workspace, "mine.match"), "play tron\nr: DOWN\ng: UP\n");
    workspace.shell(&format!("{PLAY} --record last.match && {PLAY}1 --record last.match")).success();
    assert!(text(&workspace, "last.match").contains("seed 11"));
}

#[test]
fn a_recording_may_be_larger_than_a_rule_file() {
    let workspace = Workspace::new();
    let name = "A".repeat(4000);
    workspace
        .write("long.rules", format!("game \"Long\"\nplayer a\naction {name} {{ }}\nend when step > 4300\n"));
    workspace.shell("gridlaw play long.rules random --record long.match --json").success();
    assert!(text(&workspace, "long.match").len() > 16 << 20);
    assert_eq!(workspace.run(&["run", "long.match", "--json"]).json()["steps"], 4301);
}

#[test]
fn changed_rules_are_named_before_the_errors_that_they_cause() {
    let workspace = Workspace::new();
    workspace.write("mine.rules", "game \"Mine\" extends tron\nparam spare = 1\n");
    workspace
        .shell("gridlaw play mine.rules random random --seed 1 --set spare=2 --record old.match")
        .success();
    let changes = [
        "param spare = 1\nremove action UP",
        "",
        "param spare = 1\nremove on illegal",
        "param spare = 1\nafter step { r.pos += (1 / (2 - step) - 1) * up }",
    ];
    for change in changes {
        workspace.write("mine.rules", format!("game \"Mine\" extends tron\n{change}\n"));
        for command in ["run", "test"] {
            let ran = workspace.run(&[command, "old.match"]);
            assert!(
                ran.status == 1 && ran.stderr.starts_with("warning[other-rules]"),
                "{change}: {}",
                ran.stderr
            );
        }
    }
}
