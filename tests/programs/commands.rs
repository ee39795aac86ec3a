//! Which commands work from a scratch folder, and the errors for those that cannot start.

use super::fixture::{BotFixture, PER_MOVE, assert_won, ran};
use crate::support::assert_mentions;

#[track_caller]
fn assert_refused(fixture: &BotFixture, command: &str, phrases: &[&str]) {
    let ran = fixture.play("tron", &[&format!("hackerrank:{command}"), "random", "--record", "game.match"]);
    assert!(ran.status == 1 && ran.stdout.is_empty() && !fixture.has("game.match"), "{command}: {ran:?}");
    let unwrapped = ran.stderr.replace('│', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(unwrapped.contains(phrase), "{command}: {}", ran.stderr);
    }
}

#[test]
fn a_command_works_as_it_was_typed() {
    let fixture = BotFixture::new("echo RIGHT");
    fixture.script("my bots/a bot", "echo RIGHT");
    fixture.script("plain", "echo RIGHT");
    fixture.script("echoes.sh", r#"echo "$WAY""#);
    // Files in the workspace must not hide the programs of the same names on the path.
    fixture.0.write("sh/empty", "");
    fixture.0.write("env", "");
    for command in [
        "./bot.sh",
        "sh plain",
        "sh 'my bots/a bot'",
        r"./my\ bots/a\ bot",
        "my bots/a bot",
        "'sh bot.sh'",
        r#""sh 'my bots/a bot'""#,
        "env WAY=RIGHT sh echoes.sh",
        "WAY=RIGHT ./echoes.sh",
        "nice ./bot.sh # it's a comment",
        "sh -c 'echo right | tr a-z A-Z'",
    ] {
        assert_won(&fixture.play_as_red(&format!("hackerrank:{command}"), &[]));
    }
}

#[test]
fn only_paths_are_made_absolute() {
    let fixture = BotFixture::new(r#"printf '%s\n' "$@" >"$workspace/arguments"; cat tron/way"#);
    for file in ["data/w.txt", "book.txt", "lib/a.jar", "tron/way"] {
        fixture.0.write(file, "RIGHT");
    }
    let words = [
        ("tron", "tron"),
        ("data", "data"),
        ("book.txt", "HOME/book.txt"),
        ("--weights=data/w.txt", "--weights=HOME/data/w.txt"),
        ("data/new.txt", "HOME/data/new.txt"),
        (".", "HOME"),
        (".:lib/*:/opt/b.jar", "HOME:HOME/lib/*:/opt/b.jar"),
        ("new.txt", "new.txt"),
        ("1/2", "1/2"),
        ("mcts:ms=5", "mcts:ms=5"),
        ("''", ""),
    ];
    assert_won(&fixture.play_as_red(&format!("{PER_MOVE} {}", words.map(|(typed, _)| typed).join(" ")), &[]));
    let home = fixture.0.path().canonicalize().unwrap();
    let arguments = fixture.read("arguments").replace(home.to_str().unwrap(), "HOME");
    assert_eq!(arguments.lines().collect::<Vec<_>>(), words.map(|(_, given)| given));
    assert!(fixture.has("tron/way"), "removing the scratch folder follows no link");
}

#[test]
fn a_bot_that_cannot_be_started_is_an_error_and_no_loss() {
    let fixture = BotFixture::new("exec no-such-engine");
    fixture.0.write("data.txt", "");
    fixture.0.write("bots/empty", "");
    fixture.executable("windows", "#!/bin/sh\r\necho RIGHT\r\n");
    fixture.executable("bare", "echo RIGHT\n");
    fixture.executable("lost", "#!/no/such/shell\n");
    fixture.executable("lost_on_path", "#!/usr/bin/env no-such-shell\n");
    fixture.executable("python3", "#!/bin/sh\n");
    fixture.executable("java", "#!/bin/sh\n");
    fixture.0.write("Bot.class", "");
    for (command, phrases) in [
        ("no-such-bot", &["there is no program `no-such-bot`"][..]),
        ("bot.sh", &["there is no program `bot.sh`", "write `./bot.sh`"]),
        ("./missing", &["there is no file `./missing`"]),
        ("./bots", &["is a folder"]),
        ("./data.txt", &["is not executable", "chmod +x"]),
        ("./windows", &["CRLF"]),
        ("./bare", &["does not start with `#!`"]),
        ("./lost", &["asks for `/no/such/shell`"]),
        ("./lost_on_path", &["asks for `no-such-shell`"]),
        ("./python3 -u missing.py", &["there is no file `missing.py`"]),
        ("env A=1 sh bots/missing.sh", &["there is no file `bots/missing.sh`"]),
        ("nice -n 5 sh missing.sh", &["there is no file `missing.sh`"]),
        ("./java Bot", &["write `java -cp . Bot`"]),
        ("sh bot.sh", &["could not be started", "status 127", "no-such-engine"]),
    ] {
        assert_refused(&fixture, command, &[&["bot-not-started"], phrases].concat());
    }
}

#[test]
fn shell_syntax_is_refused_with_what_to_write() {
    let fixture = BotFixture::new("echo RIGHT");
    for command in ["./bot.sh | cat", "cd . && ./bot.sh", "./bot.sh 2>log", "./bot.sh \"$HOME\""] {
        assert_refused(&fixture, command, &["needs a shell", "put the command in a script"]);
    }
    assert_refused(&fixture, "sh 'bot.sh", &["never closed"]);
    assert_refused(&fixture, "''", &["is empty"]);
    assert_refused(&fixture, "A=1", &["names no program"]);
}

#[test]
fn curly_quotes_are_refused_unless_they_are_meant() {
    let fixture = BotFixture::new("echo RIGHT");
    fixture.script("my bot.sh", "echo RIGHT");
    let hint = ["foreign-syntax", "these quotes are curly", "use straight quotes"];
    for command in ["sh “my bot.sh”", "‘sh bot.sh’", "sh bot.sh --name=„a b“", "sh «my bot.sh"] {
        assert_refused(&fixture, command, &hint);
    }
    for entry in ["json:sh “my bot.sh”", "json:'sh “my bot.sh”'", "“json:sh bot.sh”"] {
        fixture.0.write("roster.txt", format!("y = random\nx = {entry}\n"));
        let ran = fixture.0.run(&["arena", "tron", "--roster", "roster.txt", "--games", "2"]);
        assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
        assert_mentions(&ran.stderr, &[&hint[..], &["roster.txt:2"]].concat());
    }
    fixture.script("Ann’s/bot.sh", "echo RIGHT");
    fixture.script("“best”.sh", "echo RIGHT");
    for command in ["sh Ann’s/bot.sh", "sh “best”.sh", "sh bot.sh '“hello”'", "sh bot.sh # the “best”"]
    {
        assert_won(&fixture.play_as_red(&format!("hackerrank:{command}"), &[]));
    }
}

#[test]
fn a_missing_temporary_folder_is_an_error() {
    let fixture = BotFixture::new("echo RIGHT");
    let ran = ran(fixture.command("tron", &[PER_MOVE, "random"]).env("TMPDIR", "missing"));
    assert!(ran.status == 1 && ran.stderr.contains("TMPDIR"), "{ran:?}");
}

#[test]
fn running_out_of_descriptors_is_an_error_and_no_loss() {
    let fixture = BotFixture::new("");
    let play = r#"ulimit -n $1; exec "$0" play tron --map map.txt --json 'hackerrank:echo RIGHT' random"#;
    let mut statuses = Vec::new();
    for limit in 6..40 {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", play, env!("CARGO_BIN_EXE_gridlaw"), &limit.to_string()]);
        let ran = ran(shell.current_dir(fixture.0.path()));
        statuses.push(ran.status);
        match ran.status {
            1 => assert!(ran.stderr.contains("Too many open files"), "{limit}: {ran:?}"),
            _ => assert_won(&ran.json()),
        }
    }
    assert!(statuses.contains(&0) && statuses.contains(&1));
}
