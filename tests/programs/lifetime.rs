//! How long a bot and its scratch folder last.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process, kill_process_group, test_kill_process};

use super::fixture::{BotFixture, JSON, PER_MOVE, PERSISTENT, assert_fault, assert_won, wait_until};

/// Starts a child, an orphan and, on Linux, a daemon with a child. All ignore the signals that can be ignored.
const BROOD: &str = r#"trap '' HUP INT TERM
echo $$ >>"$workspace/brood"
sleep 1000 & echo $! >>"$workspace/brood"
(sleep 1000 & echo $! >>"$workspace/brood")
if [ "$(uname)" = Linux ]; then
  (setsid sh -c 'sleep 1000 & echo $$ $!; exec >&-; wait' &) | head -n 1 >>"$workspace/brood"
fi
mkdir -p locked/inner; chmod 500 locked
"#;

fn processes(fixture: &BotFixture, list: &str) -> Vec<Pid> {
    fixture.read(list).split_whitespace().map(|word| Pid::from_raw(word.parse().unwrap()).unwrap()).collect()
}

/// Whether the bot's processes and its scratch folder are gone. A zombie counts as still there.
fn is_clean(fixture: &BotFixture) -> bool {
    let brood = processes(fixture, "brood");
    assert!(brood.len() >= 3);
    brood.into_iter().all(|process| test_kill_process(process).is_err()) && fixture.scratch_folders() == 0
}

/// Starts a referee in a process group of its own, and returns it while its bot is thinking.
fn match_in_progress() -> (BotFixture, Child) {
    let fixture = BotFixture::new(&format!(
        r#"{BROOD} prompt; echo 2; prompt; echo $PPID $$ >"$workspace/pair"; : >"$workspace/thinking"; wait"#
    ));
    let mut command = fixture.command("tron", &[PERSISTENT, "random", "--record", "game.match"]);
    let referee = command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the bot thinks", || fixture.has("thinking"));
    (fixture, referee)
}

#[test]
fn nothing_outlives_a_match() {
    for (agent, ending) in [
        (PER_MOVE, "echo RIGHT"),
        (PER_MOVE, "exit 1"),
        (PERSISTENT, "while prompt; do echo 2; done; wait"),
        (JSON, "echo nonsense; wait"),
    ] {
        let fixture = BotFixture::new(&format!("{BROOD}{ending}"));
        // With no pipe to drain, this returns as soon as the referee exits.
        let mut command = fixture.command("tron", &[agent, "random"]);
        assert!(command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
        assert!(is_clean(&fixture), "{ending}");
    }
}

#[test]
fn nothing_outlives_a_referee_that_is_stopped() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL] {
        for kill in [kill_process, kill_process_group] {
            let (fixture, mut referee) = match_in_progress();
            kill(Pid::from_child(&referee), signal).unwrap();
            // A background job, or `nohup`, may have made the referee ignore that signal.
            referee.kill().unwrap();
            assert!(referee.wait_with_output().unwrap().stdout.is_empty());
            wait_until("all is cleaned up", || is_clean(&fixture));
            assert!(!fixture.has("game.match"));
        }
    }
}

#[test]
fn a_job_that_is_stopped_process_by_process_is_not_scored() {
    let (fixture, referee) = match_in_progress();
    let [supervisor, bot] = processes(&fixture, "pair")[..] else { panic!("two processes were listed") };
    kill_process(bot, Signal::KILL).unwrap();
    kill_process(supervisor, Signal::TERM).unwrap();
    let output = referee.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("the match has no result"));
    assert!(fixture.read("game.match").ends_with("expect unfinished\n"));
    assert!(is_clean(&fixture));
}

#[test]
fn a_bot_that_has_faulted_is_killed_while_the_match_goes_on() {
    let fixture = BotFixture::new(
        r#"echo $$ >"$workspace/first"; : >"$workspace/started"; echo nonsense; exec sleep 1000"#,
    );
    fixture.script(
        "other.sh",
        r#"await started; while kill -0 "$(cat "$workspace/first")"; do sleep 0.01; done; prompt; echo 2"#,
    );
    let result = fixture.play("tron", &[JSON, "waterloo:sh other.sh"]).json();
    assert_eq!(result["winner"], "g");
}

#[test]
fn each_bot_has_a_new_folder_for_the_whole_match() {
    let fixture =
        BotFixture::new(r#"echo $1 >>notes; { ls -A; cat notes; } >"$workspace/$1.seen"; echo RIGHT"#);
    for _ in 0..2 {
        assert_won(&fixture.play("tron", &["hackerrank:sh bot.sh r", "hackerrank:sh bot.sh g"]).json());
        assert_eq!(fixture.read("r.seen"), "notes\nr\nr\nr\nr\n");
        assert_eq!(fixture.read("g.seen"), "notes\ng\ng\ng\n");
        assert!(!fixture.has("notes") && fixture.scratch_folders() == 0);
    }
}

#[test]
fn a_bot_that_stays_alive_starts_once_and_hears_the_end() {
    let fixture = BotFixture::new(
        r#"echo started >>"$workspace/heard"
        while read -r line; do
          printf '%s\n' "$line" | cut -d '"' -f 4 >>"$workspace/heard"
          case $line in '{"type":"turn"'*) echo RIGHT ;; esac
        done
        echo "end of input" >>"$workspace/heard""#,
    );
    assert_won(&fixture.play_as_red("json:sh bot.sh", &[]));
    assert_eq!(fixture.read("heard"), "started\nstart\nturn\nturn\nturn\nturn\nend\nend of input\n");
}

#[test]
fn a_bot_that_exits_in_its_line_has_replied_and_is_not_started_again() {
    for (agent, reply) in [(JSON, "turn; printf RIGHT"), (PERSISTENT, "prompt; printf 2")] {
        for (ending, how) in [
            ("exit 0", "exited with status 0"),
            ("exit 3", "exited with status 3"),
            ("kill -9 $$", "was killed by SIGKILL"),
        ] {
            let fixture =
                BotFixture::new(&format!(r#"echo started >>"$workspace/starts"; {reply}; {ending}"#));
            assert_fault(
                &fixture.play_as_red(agent, &[]),
                2,
                "crash",
                &format!("it {how} before it replied"),
            );
            assert_eq!(fixture.read("starts"), "started\n");
        }
    }
}

#[test]
fn an_exit_is_seen_though_the_referee_inherits_blocked_signals() {
    let fixture = BotFixture::new("exit 3");
    let block_and_run = "import os, signal, sys
signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
os.execvp('gridlaw', sys.argv)";
    fixture.0.write("blocked.py", block_and_run);
    let play = format!("python3 blocked.py play tron --map map.txt --json --time-ms 60000 '{JSON}' random");
    assert_fault(&fixture.0.shell(&play).json(), 1, "crash", "it exited with status 3 before it replied");
}

#[test]
fn an_interrupted_match_is_saved_when_its_step_ends() {
    let fixture = BotFixture::new(
        r#"prompt; echo 2; prompt; : >"$workspace/thinking"; await interrupted; echo 2; prompt; echo 2"#,
    );
    let mut command =
        fixture.command("tron", &[PERSISTENT, "random", "--record", "m.match", "--html", "m.html"]);
    let referee = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until("the bot thinks", || fixture.has("thinking"));
    kill_process(Pid::from_child(&referee), Signal::INT).unwrap();
    fixture.script("interrupted", "");
    assert_eq!(referee.wait_with_output().unwrap().status.signal(), Some(Signal::INT.as_raw()));
    assert!(fixture.read("m.match").contains("r: RIGHT RIGHT\n"), "{}", fixture.read("m.match"));
    assert!(fixture.has("m.html"));
}
