//! A user's escape characters never reach the terminal, even with colours on.
#![cfg(unix)]

use crate::support::Workspace;

/// Escapes that the program never writes itself: blinking, a window title, and the one-character form of `ESC [`.
const ESCAPES: &str = "\x1b[5m\x1b]0;x\x07\u{9b}";

#[test]
fn no_command_passes_escapes_on() {
    let workspace = Workspace::new();
    let files = [
        ("@.rules", "// @\ngame \"@\" extends tron\ntest \"@\" {\n  r: UP\n  expect false // @\n}\n"),
        ("terrain.rules", "game \"T\" extends tron\nterrain odd \"\x07\"\n"),
        ("broken.rules", "game \"@\" // @\n@\n"),
        ("@.match", "play \"@.rules\"\nr: UP\ng: UP\nexpect false // @\n"),
        ("terrain.match", "play \"terrain.rules\"\nmap [\"r\x07g\"]\n"),
        ("map.txt", "r@g\n"),
        ("cases.txt", "1 1 0 0 @ Guard Guard Guard Guard Guard\n"),
        ("skill.txt", "1 1 1 0 @ 1 999 ... ... ... @ Guard Guard Guard Guard Guard\n"),
        ("position.txt", "r 0 0 0 2 1 3 r\x07g\n"),
    ];
    for (name, text) in files {
        workspace.write(&name.replace('@', ESCAPES), text.replace('@', ESCAPES));
    }
    let commands = [
        "run @.match",
        "run @.match --explain",
        "run @.match --json",
        "run terrain.match",
        "check broken.rules",
        "check broken.rules --json",
        "check @",
        "test @.rules --explain",
        "test @.rules --json",
        "table @.rules",
        "table @.rules --json",
        "table tron --set @=@",
        "games @.rules",
        "judge cases.txt",
        "judge skill.txt",
        "position @.rules position.txt",
        "position terrain.rules position.txt --play r=UP --play g=UP",
        "position terrain.rules position.txt --play @=@",
        "perft tron 1 --map map.txt",
        "perft tron @",
        "@",
    ];
    for command in commands {
        let arguments: Vec<String> = command.split(' ').map(|word| word.replace('@', ESCAPES)).collect();
        let output = workspace.command(&[]).args(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!text.is_empty() && output.status.code() != Some(101), "{command}: {text:?}");
        for raw in ["\x1b[5m", "\x1b]", "\x07", "\u{9b}"] {
            assert!(!text.contains(raw), "{command}: {text:?}");
        }
    }
}
