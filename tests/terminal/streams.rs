//! Closed pipes, colours and completions.

use crate::support::Workspace;

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let workspace = Workspace::new();
    workspace.write("a.match", include_str!("../../rules/matches/wind_scar.match"));
    workspace.write("cases.txt", include_str!("../data/battle/sample.in"));
    workspace.write("position.txt", include_str!("../data/tron/sample.txt"));
    let commands = [
        "run a.match",
        "run a.match --explain",
        "check missing.rules --json",
        "test battle",
        "table battle",
        "games",
        "games tron",
        "judge cases.txt",
        "position tron position.txt",
        "perft tron 1",
        "completions bash",
        "--help",
    ];
    for command in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            workspace.command(&command.split(' ').collect::<Vec<_>>()).stdout(writer).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{command}");
        assert!(output.status.success(), "{command}");
    }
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
