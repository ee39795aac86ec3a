//! `check --watch`, driven by its own output.

use std::io::{BufRead, BufReader, PipeReader};
use std::process::Child;

use crate::support::Workspace;

struct Watcher {
    child: Child,
    output: BufReader<PipeReader>,
}

impl Watcher {
    fn start(workspace: &Workspace, file: &str) -> Watcher {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = workspace.command(&["check", "--watch", file]);
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        Watcher { child, output: BufReader::new(reader) }
    }

    /// Reads to the end of the first run that prints `wanted`. A half-saved file may cause extra runs before it.
    fn wait_for(&mut self, wanted: &str) {
        let mut seen = String::new();
        loop {
            let mut line = String::new();
            assert!(self.output.read_line(&mut line).unwrap() > 0, "it stopped after: {seen}");
            assert!(!line.contains('\x1b'), "a pipe got {line:?}");
            seen.push_str(&line);
            if line.starts_with("watching") && seen.contains(wanted) {
                return;
            }
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn saving_the_later_of_two_parents_runs_it_again() {
    let workspace = Workspace::new();
    workspace.write("luck.rules", "game \"Luck\" extends tron\nvar luck = 1\n");
    workspace.write(
        "both.rules",
        "game \"Both\" extends tron_torus, \"luck.rules\"\ntest \"t\" { expect luck == 22 }\n",
    );
    let mut watcher = Watcher::start(&workspace, "both.rules");
    watcher.wait_for("0 passed, 1 failed");

    workspace.write("luck.rules", "game \"Luck\" extends tron\nvar luck = 22\n");
    watcher.wait_for("1 passed, 0 failed");
}

#[test]
fn saving_a_script_or_its_game_parent_or_map_runs_it_again() {
    let workspace = Workspace::new();
    let parent = workspace.write("parent.rules", "game \"Parent\" extends tron\nvar luck = 1\n");
    workspace.write("child.rules", "game \"Child\" extends \"parent.rules\"\n");
    workspace.write("yard.txt", "r--\n--g\n");
    workspace.write("a.match", "play \"child.rules\"\nmap \"yard.txt\"\nexpect luck == 1\n");
    let mut watcher = Watcher::start(&workspace, "a.match");
    watcher.wait_for("1 passed, 0 failed");

    let draft = workspace.write("draft", "game \"Parent\" extends tron\nvar luck = 22\n");
    std::fs::rename(draft, &parent).unwrap();
    watcher.wait_for("0 passed, 1 failed");

    workspace.write("a.match", "play \"child.rules\"\nmap \"yard.txt\"\nexpect luck == 22\n");
    watcher.wait_for("1 passed, 0 failed");

    std::fs::remove_file(workspace.path().join("yard.txt")).unwrap();
    watcher.wait_for("there is no file `yard.txt`");
    workspace.write("yard.txt", "r---\n---g\n");
    watcher.wait_for("1 passed, 0 failed");

    workspace.write("child.rules", "game \"Child\" extends parent\n");
    watcher.wait_for("write `extends \"parent.rules\"`");
}

#[test]
fn what_cannot_change_is_not_watched() {
    let workspace = Workspace::new();
    assert!(workspace.run(&["check", "--watch", "tron"]).stderr.contains("no file to watch"));
    assert!(workspace.run(&["check", "--watch", "-"]).stderr.contains("cannot be watched"));
}
