//! A Tron map on which a bot wins by going right four times, and bots as shell scripts.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{RunOutput, Workspace};

/// A time limit that any working bot stays within, however slow the machine.
pub const AMPLE_MS: &str = "60000";
pub const PER_MOVE: &str = "hackerrank:sh bot.sh";
pub const PERSISTENT: &str = "waterloo:sh bot.sh";
pub const JSON: &str = "json:sh bot.sh";

/// On this map, `g` has one legal move in each of three steps, and then none.
const MAP: &str = "r----\n#####\ng---#\n";

/// Helpers at the top of every bot script. `prompt` reads one position of the protocol `waterloo`,
/// and `turn` reads up to the next turn of the protocol `json`.
const PRELUDE: &str = r#"#!/bin/sh
workspace=$(dirname "$0")
prompt() { read -r size && read -r row && read -r row && read -r row; }
turn() { while read -r line; do case $line in '{"type":"turn"'*) return ;; esac; done; false; }
await() { until [ -e "$workspace/$1" ]; do sleep 0.01; done; }
"#;

pub struct BotFixture(pub Workspace);

impl BotFixture {
    /// Makes a workspace with the map, and with `script` as `bot.sh`.
    pub fn new(script: &str) -> BotFixture {
        let fixture = BotFixture(Workspace::new());
        fixture.0.write("map.txt", MAP);
        fs::create_dir(fixture.0.path().join("temporary")).unwrap();
        fixture.script("bot.sh", script);
        fixture
    }

    pub fn script(&self, name: &str, script: &str) {
        self.executable(name, &format!("{PRELUDE}{script}\n"));
    }

    pub fn executable(&self, name: &str, text: &str) {
        fs::set_permissions(self.0.write(name, text), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// The command `gridlaw play` with these agents and flags.
    pub fn command(&self, game: &str, arguments: &[&str]) -> Command {
        let mut command = self.0.command(&["play", game, "--json"]);
        command.args(arguments).env("TMPDIR", self.0.path().join("temporary"));
        if game == "tron" {
            command.args(["--map", "map.txt"]);
        }
        if !arguments.contains(&"--time-ms") {
            command.args(["--time-ms", AMPLE_MS]);
        }
        command
    }

    pub fn play(&self, game: &str, arguments: &[&str]) -> RunOutput {
        ran(&mut self.command(game, arguments))
    }

    /// Plays `bot` as `r` against a random `g`, and returns the result.
    #[track_caller]
    pub fn play_as_red(&self, bot: &str, flags: &[&str]) -> Value {
        self.play("tron", &[&[bot, "random"], flags].concat()).json()
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    pub fn scratch_folders(&self) -> usize {
        fs::read_dir(self.0.path().join("temporary")).unwrap().count()
    }
}

/// A Java bot for the protocol `json`, which always goes right.
const JAVA_BOT: &str = r#"import java.io.*;
public class Bot {
    public static void main(String[] arguments) throws IOException {
        new java.security.SecureRandom().nextInt();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            if (line.startsWith("{\"type\":\"turn\"")) System.out.println("RIGHT");
        }
    }
}"#;

/// Compiles a bot that goes right to `Bot.class` in `folder`. Gives false if there is no Java.
pub fn build_java_bot(fixture: &BotFixture, folder: &str) -> bool {
    fixture.0.write(&format!("{folder}/Bot.java"), JAVA_BOT);
    let can_build = can_run(&fixture.0, "javac -version");
    if can_build {
        fixture.0.shell(&format!("javac {folder}/Bot.java")).success();
    }
    can_build
}

/// Whether a command that a test needs works here. If not, this says that the test is skipped.
pub fn can_run(workspace: &Workspace, command: &str) -> bool {
    let ran = workspace.shell(command);
    if ran.status != 0 {
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        // `eprintln!` would be captured, and then hidden as the test passes.
        _ = writeln!(io::stderr(), "skipped {test}: `{command}` fails here: {}", ran.stderr.trim());
    }
    ran.status == 0
}

pub fn ran(command: &mut Command) -> RunOutput {
    let output = command.output().unwrap();
    RunOutput {
        status: output.status.code().expect("the program was not killed"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[track_caller]
pub fn assert_won(result: &Value) {
    assert!(result["winner"] == "r" && result["steps"] == 4, "{result}");
}

#[track_caller]
pub fn assert_fault(result: &Value, step: u64, fault: &str, remark: &str) {
    let bot = &result["players"]["r"];
    assert!(result["winner"] == "g" && result["steps"] == step && bot["fault"] == fault, "{result}");
    assert_eq!(bot["remark"], remark);
}

#[track_caller]
pub fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_so() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
