//! Each way of getting a variant wrong has its own message, which shows every file involved.

use crate::support::Workspace;

const PARENT: &str = "game \"Race\"\nparam goal = 3\nplayer solo\naction Wait { }\nwin when step == goal\n";

/// Checks `child` beside `parent`, and wants one error that holds all the `pieces`.
#[track_caller]
fn refuses(parent: &str, child: &str, pieces: &[&str]) {
    let workspace = Workspace::new();
    workspace.write("parent.rules", parent);
    workspace.write("child.rules", child);
    let ran = workspace.run(&["check", "child.rules"]);
    assert_eq!((ran.status, ran.stderr.matches("error[").count()), (1, 1), "{}", ran.stderr);
    for piece in pieces {
        assert!(ran.stderr.contains(piece), "no {piece:?} in:\n{}", ran.stderr);
    }
}

#[test]
fn a_missing_parent_is_named() {
    refuses(
        PARENT,
        "game \"Child\" extends \"absent.rules\"",
        &["error[missing-parent]", "there is no file `absent.rules`", "[child.rules:1:"],
    );
    refuses(PARENT, "game \"Child\" extends batle", &["error[missing-parent]", "did you mean `battle`?"]);
}

#[test]
fn a_cycle_shows_both_of_its_links() {
    refuses(
        "game \"Parent\" extends \"child.rules\"",
        "game \"Child\" extends \"parent.rules\"",
        &["error[extends-cycle]", "`child.rules` extends itself", "[child.rules:1:", "[parent.rules:1:"],
    );
}

#[test]
fn a_redefinition_shows_both_definitions() {
    refuses(
        PARENT,
        "game \"Child\" extends \"parent.rules\"\n\nparam goal = 5",
        &["error[missing-override]", "[child.rules:3:7]", "[parent.rules:2:7]", "`override param goal`"],
    );
}

#[test]
fn an_override_of_nothing_shows_the_nearest_name_in_the_parent() {
    refuses(
        PARENT,
        "game \"Child\" extends \"parent.rules\"\n\noverride param goals = 5",
        &["error[nothing-to-override]", "[child.rules:3:16]", "[parent.rules:2:7]", "did you mean `goal`?"],
    );
}

#[test]
fn an_override_of_nothing_alike_points_at_the_parent() {
    refuses(
        PARENT,
        "game \"Child\" extends \"parent.rules\"\noverride after round { }",
        &["there is no `after round` to override", "this game has none", "leave out `override`"],
    );
}
