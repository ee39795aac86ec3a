//! What a terminal shows while a long job runs. util-linux's `script` provides the terminal.

use std::io::Read;
use std::process::{Command, Stdio};

/// All that a command draws until it has drawn `wanted`. The command is then stopped.
fn drawn_until(arguments: &str, wanted: &str) -> String {
    let command =
        format!("stty cols 80 rows 24; exec timeout 120 '{}' {arguments}", env!("CARGO_BIN_EXE_gridlaw"));
    let mut terminal = Command::new("script");
    terminal
        .args(["-qfc", &command, "/dev/null"])
        .env("TERM", "xterm")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut terminal = terminal.spawn().unwrap();
    let (mut screen, mut drawn, mut chunk) = (terminal.stdout.take().unwrap(), String::new(), [0; 4096]);
    while !drawn.contains(wanted) {
        let count = screen.read(&mut chunk).unwrap();
        assert!(count > 0, "`{arguments}` never drew `{wanted}`:\n{drawn}");
        drawn += &String::from_utf8_lossy(&chunk[..count]);
    }
    terminal.kill().unwrap();
    terminal.wait().unwrap();
    drawn
}

#[test]
fn a_long_wait_shows_progress_or_a_hint() {
    drawn_until("play reversi mcts:ms=100000 random", "playing step 1");
    drawn_until("perft connect_four 30", "0/7 first steps");
    drawn_until("judge", "Ctrl-D");
    let drawn = drawn_until("arena reversi mcts:ms=100000 random --games 2", "0/2 games, 1s so far");
    assert!(!drawn.contains("left"), "{drawn}");
}
