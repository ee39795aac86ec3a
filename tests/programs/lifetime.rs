//! How long a bot and its scratch folder last.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process, kill_process_group, test_kill_process};

use super::track::{PER_MOVE, STAYING, Track, assert_won, wait_until};

/// Starts a child, an orphan and, on Linux, a daemon with a child. All ignore polite signals.
const BROOD: &str = r#"trap '' HUP INT TERM
echo $$ >>"$workspace/brood"
sleep 1000 & echo $! >>"$workspace/brood"
(sleep 1000 & echo $! >>"$workspace/brood")
if [ "$(uname)" = Linux ]; then
  (setsid sh -c 'sleep 1000 & echo $$ $!; exec >&-; wait' &) | head -n 1 >>"$workspace/brood"
fi
mkdir -p locked/inner; chmod 500 locked
"#;

fn processes(track: &Track, list: &str) -> Vec<Pid> {
    track.read(list).split_whitespace().map(|word| Pid::from_raw(word.parse().unwrap()).unwrap()).collect()
}

/// A zombie would count as left behind too.
fn is_clean(track: &Track) -> bool {
    let brood = processes(track, "brood");
    assert!(brood.len() >= 3);
    brood.into_iter().all(|process| test_kill_process(process).is_err()) && track.scratch_folders() == 0
}

/// Gives the referee, in a process group of its own, while its bot thinks.
fn match_in_progress() -> (Track, Child) {
    let track = Track::new(&format!(
        r#"{BROOD} prompt; echo 2; prompt; echo $PPID $$ >"$workspace/pair"; : >"$workspace/thinking"; wait"#
    ));
    let mut command = track.command("tron", &[STAYING, "random", "--record", "game.match"]);
    let referee = command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the bot thinks", || track.has("thinking"));
    (track, referee)
}

#[test]
fn nothing_outlives_a_match() {
    for (agent, ending) in [
        (PER_MOVE, "echo RIGHT"),
        (PER_MOVE, "exit 1"),
        (STAYING, "while prompt; do echo 2; done; wait"),
        (STAYING, "echo nonsense; wait"),
    ] {
        let track = Track::new(&format!("{BROOD}{ending}"));
        // With no pipe to drain, this returns as soon as the referee exits.
        let mut command = track.command("tron", &[agent, "random"]);
        assert!(command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
        assert!(is_clean(&track), "{ending}");
    }
}

#[test]
fn nothing_outlives_a_referee_that_is_stopped() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL] {
        for kill in [kill_process, kill_process_group] {
            let (track, mut referee) = match_in_progress();
            kill(Pid::from_child(&referee), signal).unwrap();
            // A background job, or `nohup`, may have made the referee ignore that signal.
            referee.kill().unwrap();
            assert!(referee.wait_with_output().unwrap().stdout.is_empty());
            wait_until("all is cleaned up", || is_clean(&track));
            assert!(!track.has("game.match"));
        }
    }
}

#[test]
fn a_job_that_is_stopped_process_by_process_is_not_scored() {
    let (track, referee) = match_in_progress();
    let [supervisor, bot] = processes(&track, "pair")[..] else { panic!("two processes were listed") };
    kill_process(bot, Signal::KILL).unwrap();
    kill_process(supervisor, Signal::TERM).unwrap();
    let output = referee.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("the match has no result"));
    assert!(track.read("game.match").ends_with("expect unfinished\n"));
    assert!(is_clean(&track));
}

#[test]
fn a_bot_that_has_faulted_is_killed_while_the_match_goes_on() {
    let track =
        Track::new(r#"echo $$ >"$workspace/first"; : >"$workspace/started"; echo nonsense; exec sleep 1000"#);
    track.script(
        "other.sh",
        r#"await started; while kill -0 "$(cat "$workspace/first")"; do sleep 0.01; done; prompt; echo 2"#,
    );
    let result = track.play("tron", &[STAYING, "waterloo:sh other.sh"]).json();
    assert_eq!(result["winner"], "g");
}

#[test]
fn each_bot_has_a_new_folder_for_the_whole_match() {
    let track = Track::new(r#"echo $1 >>notes; { ls -A; cat notes; } >"$workspace/$1.seen"; echo RIGHT"#);
    for _ in 0..2 {
        assert_won(&track.play("tron", &["hackerrank:sh bot.sh r", "hackerrank:sh bot.sh g"]).json());
        assert_eq!(track.read("r.seen"), "notes\nr\nr\nr\nr\n");
        assert_eq!(track.read("g.seen"), "notes\ng\ng\ng\n");
        assert!(!track.has("notes") && track.scratch_folders() == 0);
    }
}

#[test]
fn a_bot_that_stays_alive_starts_once_and_hears_the_end() {
    let track = Track::new(
        r#"echo started >>"$workspace/heard"
        while read -r line; do
          printf '%s\n' "$line" | cut -d '"' -f 4 >>"$workspace/heard"
          case $line in '{"type":"turn"'*) echo RIGHT ;; esac
        done
        echo "end of input" >>"$workspace/heard""#,
    );
    assert_won(&track.race("json:sh bot.sh", &[]));
    assert_eq!(track.read("heard"), "started\nstart\nturn\nturn\nturn\nturn\nend\nend of input\n");
}

#[test]
fn an_interrupted_match_is_saved_when_its_step_ends() {
    let track = Track::new(
        r#"prompt; echo 2; prompt; : >"$workspace/thinking"; await interrupted; echo 2; prompt; echo 2"#,
    );
    let mut command = track.command("tron", &[STAYING, "random", "--record", "m.match", "--html", "m.html"]);
    let referee = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until("the bot thinks", || track.has("thinking"));
    kill_process(Pid::from_child(&referee), Signal::INT).unwrap();
    track.script("interrupted", "");
    assert_eq!(referee.wait_with_output().unwrap().status.signal(), Some(Signal::INT.as_raw()));
    assert!(track.read("m.match").contains("r: RIGHT RIGHT\n"), "{}", track.read("m.match"));
    assert!(track.has("m.html"));
}
