//! Tournaments that are killed, or that run out of room.

use std::process::{Child, Stdio};
use std::time::Duration;

use super::{assert_recordings_replay, assert_refused, records, standings};
use crate::support::Workspace;

const LINE: &str = "tron a=random b=random 'up=hackerrank:sh up.sh' --games 4 --jobs 1 --time-ms 600000";

/// A `gridlaw arena` process that waits for a bot that hangs. It is killed when dropped.
struct HungTournament(Child);

impl HungTournament {
    /// Runs until the bot hangs, which it does once `recording` is there.
    fn after(workspace: &Workspace, recording: &str, flags: &str) -> HungTournament {
        let here = shell_words::quote(workspace.path().to_str().unwrap());
        let trap = format!("[ -e out/games/{recording} ] && mv trap sprung");
        workspace.write(
            "up.sh",
            format!("cd {here}; if {trap} 2>/dev/null; then echo stuck >&2; sleep 600; fi; echo UP"),
        );
        workspace.write("trap", "");
        let words = shell_words::split(&format!("arena {LINE} --out out {flags}")).unwrap();
        let mut command = workspace.command(&words.iter().map(String::as_str).collect::<Vec<_>>());
        let mut hung = HungTournament(command.stdout(Stdio::null()).spawn().unwrap());
        while !workspace.path().join("sprung").exists() {
            assert_eq!(hung.0.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(5));
        }
        hung
    }
}

impl Drop for HungTournament {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn a_killed_tournament_resumes_to_the_standings_of_a_plain_run() {
    let workspace = Workspace::new();
    let stuck = HungTournament::after(&workspace, "000005.match", "");
    assert_refused(&workspace, &format!("{LINE} --out out"), &["another process is running the tournament"]);
    drop(stuck);
    assert_eq!(standings(&workspace, "--merge out")["games"], 5, "the interrupted game is not scored");
    assert_eq!(standings(&workspace, &format!("{LINE} --out out")), standings(&workspace, LINE));
    assert_eq!(records(&workspace, "out").len(), 12);
    assert!(!workspace.path().join("out/games/000006.g.log").exists(), "nor is its log kept");
    assert_recordings_replay(&workspace, "out");
}

#[test]
fn only_shards_that_cannot_overlap_run_at_once() {
    let workspace = Workspace::new();
    let _stuck = HungTournament::after(&workspace, "000001.match", "--shard 1/2");
    for rival in ["", "--shard 1/2", "--shard 2/3"] {
        assert_refused(&workspace, &format!("{LINE} --out out {rival}"), &["running shard 1/2"]);
    }
    assert_eq!(standings(&workspace, &format!("{LINE} --out out --shard 2/2"))["games"], 6);
}

const LONG_LINE: &str = "tron a=random b=mcts:iterations=5 c=random --games 200 --openings 2";

#[test]
fn a_tournament_that_is_killed_at_random_moments_resumes_to_the_same_standings() {
    let (workspace, mut rng) = (Workspace::new(), fastrand::Rng::with_seed(1));
    let words = format!("arena {LONG_LINE} --out out --jobs 3");
    for _ in 0..25 {
        let mut command = workspace.command(&words.split(' ').collect::<Vec<_>>());
        let mut process = command.stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_micros(rng.u64(..60_000)));
        _ = process.kill();
        assert_ne!(process.wait().unwrap().code(), Some(1), "what a kill left was refused");
    }
    assert_eq!(standings(&workspace, &format!("{LONG_LINE} --out out")), standings(&workspace, LONG_LINE));
    assert_eq!(records(&workspace, "out").len(), 600);
}

#[test]
fn a_tournament_whose_disk_fills_up_resumes_to_the_same_standings() {
    let workspace = Workspace::new();
    // A limit on a file's size, in blocks, makes a write fail part of the way through, as a full disk does.
    for blocks in [0, 1, 2, 7, 40] {
        let ran = workspace
            .shell(&format!("trap '' XFSZ; ulimit -f {blocks}; gridlaw arena {LONG_LINE} --out out"));
        assert!(ran.status == 1 && ran.stderr.contains("cannot write"), "{ran:?}");
    }
    assert_eq!(standings(&workspace, &format!("{LONG_LINE} --out out")), standings(&workspace, LONG_LINE));
    assert_eq!(records(&workspace, "out").len(), 600);
}
