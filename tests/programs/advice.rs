//! What a bot's author is told after a fault, and the files that a match leaves.

use crate::support::{RunOutput, Workspace};

fn play(workspace: &Workspace, bot: &str, rest: &str) -> RunOutput {
    workspace.write("bot.sh", bot);
    workspace.shell(&format!("gridlaw play tron json:'sh bot.sh' random --seed 1 {rest}"))
}

#[test]
fn a_crash_is_quoted_by_its_cause_and_not_by_the_runtimes_sign_off() {
    for last_words in [
        "TypeError: no luck\n    at main (bot.js:3:9)\n\nNode.js v20.1.0",
        "Error: no luck\n    at main (bot.js:3:9) {\n  errno: -2\n}\n\nNode.js v20.1.0",
        "thread main panicked at bot.rs:3:9:\nno luck\nnote: run with a backtrace",
    ] {
        let ran = play(&Workspace::new(), &format!("echo '{last_words}' >&2; exit 1"), "");
        assert!(ran.stdout.contains("no luck`"), "{}", ran.stdout);
    }
}

#[test]
fn a_fault_comes_with_where_to_look() {
    let cases = [
        ("exit 1", "", "`--logs DIR` keeps"),
        ("echo oops >&2; exit 1", "--record m.match", "r's standard error is in m.r.log"),
        ("cat weights.txt", "", "runs in an empty folder"),
        ("read -r start; read -r turn; echo thinking", "", "all else goes to standard error"),
    ];
    for (bot, flags, note) in cases {
        let ran = play(&Workspace::new(), bot, flags);
        assert!(ran.stderr.contains(note), "{bot} gave\n{}", ran.stderr);
    }
    let ran = Workspace::new().shell("gridlaw arena tron json:false random --games 2");
    assert!(ran.stderr.contains("`--out DIR` keeps"), "{}", ran.stderr);
}

#[test]
fn a_log_does_not_outlast_its_recording() {
    let workspace = Workspace::new();
    play(&workspace, "echo oops >&2; exit 1", "--record m.match");
    assert!(workspace.path().join("m.r.log").exists());
    workspace.shell("gridlaw play tron random random --record m.match").success();
    assert!(!workspace.path().join("m.r.log").exists());
}

#[test]
fn a_recording_or_a_page_replaces_only_its_own_kind() {
    let workspace = Workspace::new();
    for flag in ["--record", "--html"] {
        let ran = play(&workspace, "exit 1", &format!("{flag} bot.sh"));
        assert!(ran.status == 1 && ran.stderr.contains("`bot.sh` is there already"), "{}", ran.stderr);
        assert_eq!(std::fs::read_to_string(workspace.path().join("bot.sh")).unwrap(), "exit 1");
    }
    for _again in 0..2 {
        workspace.shell("gridlaw play tron random random --record last --html page").success();
    }
}
