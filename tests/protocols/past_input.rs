//! `run --input-at` and `run --trace`, against what real bots were sent.

use super::harness::{messages, own_bot, play, read_notes};
use crate::support::{Workspace, assert_refused};

/// Saves all that it reads, and answers with a legal action that depends only on the last message.
const COPYING_BOT: &str = "\
import json, sys, zlib
notes = open(sys.argv[1], 'w')
for line in sys.stdin:
    message = json.loads(line)
    if message['type'] == 'end':
        break
    notes.write(line)
    notes.flush()
    if message['type'] == 'turn':
        if message['state']['step'] == int(sys.argv[2]):
            sys.exit(7)
        choice = message['legal'][zlib.crc32(line.encode()) % len(message['legal'])]
        print(json.dumps(choice), flush=True)
";

/// `fatal_step` is the step for which the bot exits instead of answering.
fn copying_bot(workspace: &Workspace, protocol: &str, fatal_step: u32) -> String {
    let (script, notes) = (workspace.write("bot.py", COPYING_BOT), workspace.path().join("notes"));
    let words = ["python3", script.to_str().unwrap(), notes.to_str().unwrap(), &fatal_step.to_string()];
    format!("{protocol}:{}", shell_words::join(words))
}

fn input_at(workspace: &Workspace, step: &str, player: &str, flags: &[&str]) -> String {
    workspace
        .run(&[&["run", "played.match", "--input-at", step, "--player", player], flags].concat())
        .success()
}

#[test]
fn the_input_is_byte_for_byte_what_the_bot_read() {
    let workspace = Workspace::new();
    workspace.write("map.txt", "r----\n-----\n----g\n");
    // The forecasts of this game draw at random.
    workspace
        .write("gusts.rules", "game \"Gusts\" extends battle\nafter step { second.mp += random(1 to 9) }\n");
    let cases: [(&str, &str, &str, &[&str]); 4] = [
        ("tron", "json", "g", &["--map", "map.txt", "--first-time-ms", "70000", "--max-steps", "50"]),
        ("connect_four", "json-short", "o", &["--set", "length = 5"]),
        ("gusts.rules", "json", "second", &["--max-steps", "12"]),
        ("reversi", "json", "white", &["--max-steps", "12"]),
    ];
    for (game, protocol, player, flags) in cases {
        play(&workspace, game, &["random".to_owned(), copying_bot(&workspace, protocol, 0)], flags);
        let sent = read_notes(&workspace, "notes");
        let (start, turns) = sent.split_once('\n').unwrap();
        let mut step = String::new();
        for turn in turns.lines() {
            step = messages(turn)[0]["state"]["step"].to_string();
            assert_eq!(
                input_at(&workspace, &step, player, &[]),
                format!("{start}\n{turn}\n"),
                "{game}, step {step}"
            );
        }
        assert_eq!(input_at(&workspace, &step, player, &["--from-start"]), sent, "{game}");
    }
}

#[test]
fn the_input_makes_a_repeatable_bot_play_its_move_again_under_each_protocol() {
    let workspace = Workspace::new();
    // Each of these bots takes the first free neighbour in an order of its own.
    let board_bot = "\
import sys
protocol = sys.argv[1]
while (first := sys.stdin.readline()):
    if protocol == 'waterloo':
        rows = [sys.stdin.readline().rstrip('\\n') for _ in range(int(first.split()[1]))]
        row = next(index for index, text in enumerate(rows) if '1' in text)
        col, free, names = rows[row].index('1'), ' ', '3214'
    else:
        heads = list(map(int, sys.stdin.readline().split()))
        rows = sys.stdin.read().split('\\n')[protocol == 'hackerrank':]
        row, col = heads[:2] if first.strip() == 'r' else heads[2:]
        free, names = '-', ['DOWN', 'RIGHT', 'UP', 'LEFT']
    ways = [(1, 0), (0, 1), (-1, 0), (0, -1)]
    open_ways = [name for name, (down, right) in zip(names, ways) if rows[row + down][col + right] == free]
    print(open_ways[(row + col) % len(open_ways)], flush=True)
";
    workspace.write("board.py", board_bot);
    for protocol in ["json", "json-short", "hackerrank", "hackerrank-15", "waterloo"] {
        let bot = match protocol {
            "json" | "json-short" => copying_bot(&workspace, protocol, 0),
            _ => format!("{protocol}:python3 board.py {protocol}"),
        };
        play(&workspace, "tron", &[bot.clone(), "mcts:iterations=50".to_owned()], &["--max-steps", "4"]);
        let trace = messages(&workspace.run(&["run", "played.match", "--trace"]).success());
        assert_eq!(trace.len(), 4);
        for line in trace {
            let command = format!(
                "gridlaw run played.match --input-at {} --player r | {}",
                line["step"],
                bot.split_once(':').unwrap().1
            );
            let (reply, action) =
                (workspace.shell(&command).success(), line["actions"]["r"].as_str().unwrap());
            let digit = ["UP", "RIGHT", "DOWN", "LEFT"].iter().position(|way| *way == action).unwrap() + 1;
            assert!(
                reply.contains(action) || reply == format!("{digit}\n"),
                "{protocol}: {reply} is not {action}"
            );
        }
    }
}

#[test]
fn a_fault_comes_with_the_command_that_reproduces_it() {
    let workspace = Workspace::new();
    // The bot dies while it plans the last step of a round, so its first two choices are never played.
    let bot = copying_bot(&workspace, "json", 6);
    for flags in [&["--record", "played.match"][..], &[]] {
        let ran = workspace.run(&[&["play", "battle", &bot, "random", "--time-ms", "60000"], flags].concat());
        let (sent, command) = (read_notes(&workspace, "notes"), ran.stderr.lines().last().unwrap());
        assert!(command.contains("--input-at 6 --player first"), "{command}");
        workspace.write("notes", "");
        assert_eq!((workspace.shell(command).status, read_notes(&workspace, "notes")), (7, sent));
    }
}

#[test]
fn a_step_for_which_the_bot_was_not_asked_is_an_error() {
    let workspace = Workspace::new();
    play(&workspace, "connect_four", &[own_bot("connect_four", "json", "random"), "random".to_owned()], &[]);
    let refused = |step, player, protocol, words| {
        let ran = workspace.run(&[
            "run",
            "played.match",
            "--input-at",
            step,
            "--player",
            player,
            "--protocol",
            protocol,
        ]);
        assert_refused(&ran, &[words]);
    };
    refused("2", "x", "json", "`x` was not asked for an action in step 2");
    refused("99", "x", "json", "the match has");
    refused("1", "red", "json", "there is no player called `red`");
    refused("1", "x", "waterloo", "needs a stat `pos`");
}

#[test]
fn the_trace_has_the_states_that_a_bot_sees() {
    let workspace = Workspace::new();
    let result = play(&workspace, "reversi", &[copying_bot(&workspace, "json", 0), "random".to_owned()], &[]);
    let trace = messages(&workspace.run(&["run", "played.match", "--trace"]).success());
    assert_eq!(result["steps"], trace.len());
    let turns = messages(&read_notes(&workspace, "notes"));
    assert!(turns.len() > 9);
    for state in turns[1..].iter().map(|turn| &turn["state"]) {
        let step = state["step"].as_u64().unwrap() as usize;
        assert_eq!(state, if step == 1 { &trace[0]["start"] } else { &trace[step - 2]["state"] });
    }
}
