//! Closed pipes, colours and completions.

use std::process::Output;

use crate::support::Workspace;

/// Runs a command whose reader has already left.
fn run_unread(workspace: &Workspace, command: &str) -> Output {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    workspace.command(&command.split(' ').collect::<Vec<_>>()).stdout(writer).output().unwrap()
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let workspace = Workspace::new();
    workspace.write("a.match", include_str!("../../rules/matches/wind_scar.match"));
    workspace.write("cases.txt", include_str!("../data/battle/sample.in"));
    workspace.write("position.txt", include_str!("../data/tron/sample.txt"));
    let commands = [
        "run a.match",
        "run a.match --explain",
        "run a.match --animate",
        "test battle",
        "table battle",
        "games",
        "games tron",
        "play tron random random --explain --record played.match",
        "judge cases.txt",
        "position tron position.txt",
        "perft tron 1",
        "completions bash",
        "--help",
    ];
    for command in commands {
        let output = run_unread(&workspace, command);
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{command}");
        assert!(output.status.success(), "{command}");
    }
    assert!(workspace.path().join("played.match").exists());
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    let workspace = Workspace::new();
    workspace.write("fails.match", "play tron\nr: UP\ng: UP\nexpect r wins\n");
    workspace.write("warns.rules", "game \"Warns\" extends tron\nparam unused = 1\n");
    let late = "game \"Late\" extends tron\nvar x = 0\nafter step { x = 1 / (2 - step) }\n";
    workspace.write("late.rules", late);
    let (_, cases) = include_str!("../data/battle/sample.in").split_once('\n').unwrap();
    workspace.write("cut_short.txt", format!("1000000\n{}", format!("{cases}\n").repeat(2000)));
    let commands = [
        "test fails.match battle",
        "test battle fails.match",
        "test battle fails.match --json",
        "check missing.rules --json",
        "check warns.rules --json --deny-warnings",
        "run fails.match",
        "run fails.match --json",
        "run fails.match --explain",
        "run fails.match --animate",
        "play late.rules random random --seed 1 --explain",
        "judge cut_short.txt",
    ];
    for command in commands {
        let read = workspace.run(&command.split(' ').collect::<Vec<_>>());
        assert!(read.status == 1 && !read.stdout.is_empty(), "{command}: {read:?}");
        let unread = run_unread(&workspace, command);
        assert_eq!(unread.status.code(), Some(1), "{command}");
        assert_eq!(String::from_utf8_lossy(&unread.stderr), read.stderr, "{command}");
    }
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_the_commands_that_would_go_on_for_ever() {
    let workspace = Workspace::new();
    workspace.write("mine.rules", "game \"Mine\" extends tron\n");
    assert!(run_unread(&workspace, "check mine.rules --watch").status.success());
    let endless = "yes '3 1\n1 2' | gridlaw bot tron --protocol waterloo --agent random | head -n 1";
    assert_eq!(workspace.shell(endless).success(), "2\n");
}

#[test]
fn no_color_overrules_forced_colours() {
    let workspace = Workspace::new();
    for arguments in [&["games"][..], &["test", "tron"], &["check", "missing.rules"], &["--help"]] {
        let has_colour = |no_color: &str| {
            let mut command = workspace.command(arguments);
            let output = command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap();
            [output.stdout, output.stderr].concat().contains(&0x1b)
        };
        assert!(has_colour(""), "{arguments:?}");
        assert!(!has_colour("1"), "{arguments:?}");
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Workspace::new().run(&["completions", shell]).success();
        assert!(script.contains("perft") && script.contains("deny-warnings"), "{shell}");
    }
}
