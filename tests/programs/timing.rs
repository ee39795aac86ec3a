//! Time limits, and which bots think at the same time.
//!
//! So that no test depends on the machine's speed, a bot that must be late never replies unless it is prompted again.

use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::fixture::{
    AMPLE_MS, BotFixture, JSON, PER_MOVE, PERSISTENT, assert_fault, assert_won, wait_until,
};

const SHORT_AFTER_THE_FIRST: [&str; 4] = ["--time-ms", "100", "--first-time-ms", AMPLE_MS];

#[test]
fn simultaneous_bots_think_at_the_same_time() {
    // Neither bot replies until the other has been asked for the same step.
    let fixture = BotFixture::new(
        r#"step=0
        while prompt; do step=$((step + 1)); : >"$workspace/$1$step"; await "$2$step"; echo 2; done"#,
    );
    let agents = ["waterloo:sh bot.sh r g", "waterloo:sh bot.sh g r", "--max-steps", "3"];
    let result = fixture.play("tron", &agents).json();
    assert!(result["result"] == "unfinished" && result["steps"] == 3, "{result}");
}

#[test]
fn slow_start_up_is_allowed_for_in_the_first_move_only() {
    let late = "it gave no reply within the 100 ms allowed";
    let fixture = BotFixture::new("sleep 0.3; prompt; echo 2; sleep 1000");
    assert_fault(&fixture.play_as_red(PERSISTENT, &SHORT_AFTER_THE_FIRST), 2, "timeout", late);
    let fixture = BotFixture::new("[ -e moved ] && sleep 1000; : >moved; sleep 0.3; echo RIGHT");
    assert_fault(&fixture.play_as_red(PER_MOVE, &SHORT_AFTER_THE_FIRST), 2, "timeout", late);
}

#[test]
fn a_late_reply_is_a_timeout_and_is_never_played() {
    // The bot's second reply is illegal, and would come only with the third prompt or the end of its input.
    let fixture =
        BotFixture::new(r#"prompt; echo 2; prompt; prompt; : >"$workspace/went_on"; echo 4; echo 2"#);
    let result = fixture.play_as_red(PERSISTENT, &SHORT_AFTER_THE_FIRST);
    assert_fault(&result, 2, "timeout", "it gave no reply within the 100 ms allowed");
    assert!(!fixture.has("went_on"));
}

#[test]
fn a_silent_first_move_hints_at_flushing() {
    let result = BotFixture::new("sleep 1000").play_as_red(PERSISTENT, &["--first-time-ms", "50"]);
    let remark = "it gave no reply within the 50 ms allowed for the first move; \
                  does it flush its output after each line?";
    assert_fault(&result, 1, "timeout", remark);
}

#[test]
fn a_bot_that_stays_alive_must_end_its_line() {
    let fixture = BotFixture::new("turn; echo RIGHT; turn; printf RIGHT; sleep 1000");
    let result = fixture.play_as_red(JSON, &["--time-ms", "1500", "--first-time-ms", AMPLE_MS]);
    let remark = "it gave no reply within the 1,500 ms allowed; it wrote `RIGHT`, but no newline after it";
    assert_fault(&result, 2, "timeout", remark);
}

#[test]
fn a_per_move_bot_that_hangs_in_its_line_has_replied_if_the_action_is_whole() {
    let flags = ["--first-time-ms", "1500", "--max-steps", "1"];
    let fault =
        |script| BotFixture::new(script).play_as_red(PER_MOVE, &flags)["players"]["r"]["fault"].take();
    assert!(fault("printf RIGHT; exec sleep 1000").is_null());
    assert_eq!(fault("printf RIG; exec sleep 1000"), "timeout");
}

#[test]
fn the_clock_stops_while_the_other_bot_thinks() {
    let fixture = BotFixture::new("while prompt; do echo 2; done");
    fixture.script("slow.sh", "prompt; sleep 2.2; echo 2; while prompt; do echo 2; done");
    let arguments = [PERSISTENT, "waterloo:sh slow.sh", "--time-ms", "2000", "--first-time-ms", AMPLE_MS];
    assert_won(&fixture.play("tron", &arguments).json());
}

#[test]
fn a_waterloo_bot_that_writes_no_digit_is_late() {
    let fixture = BotFixture::new("printf '2 DOWN'; sleep 1000");
    let remark = "it gave no reply within the 100 ms allowed; it wrote `DOWN`, but no digit from 1 to 4";
    assert_fault(&fixture.play_as_red(PERSISTENT, &SHORT_AFTER_THE_FIRST), 2, "timeout", remark);
}

/// Stops the referee, the supervisor and the bot for longer than the time limit, while the bot thinks about its
/// second move. `rest` is what the bot does afterwards.
fn play_with_a_pause(rest: &str) -> serde_json::Value {
    let fixture = BotFixture::new(&format!(
        r#"prompt; echo 2; prompt; echo $PPID $$ >"$workspace/pair"; : >"$workspace/thinking"; await resumed; {rest}"#
    ));
    let arguments = [PERSISTENT, "random", "--time-ms", "3000", "--first-time-ms", AMPLE_MS];
    let referee = fixture.command("tron", &arguments).stdout(Stdio::piped()).spawn().unwrap();
    wait_until("the bot thinks", || fixture.has("thinking"));
    let mut job = vec![Pid::from_child(&referee)];
    job.extend(fixture.read("pair").split_whitespace().map(|id| Pid::from_raw(id.parse().unwrap()).unwrap()));
    job.iter().for_each(|&process| kill_process(process, Signal::STOP).unwrap());
    std::thread::sleep(Duration::from_millis(3500));
    // If the pause was counted, the bot may be gone before its signal.
    job.iter().for_each(|&process| _ = kill_process(process, Signal::CONT));
    fixture.script("resumed", "");
    serde_json::from_slice(&referee.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn a_pause_of_the_whole_job_is_not_counted() {
    assert_won(&play_with_a_pause("sleep 0.1; echo 2; while prompt; do echo 2; done"));
}

#[test]
fn the_clock_runs_on_after_a_pause() {
    assert_fault(
        &play_with_a_pause("sleep 1000"),
        2,
        "timeout",
        "it gave no reply within the 3,000 ms allowed",
    );
}

#[test]
fn a_bot_that_stops_itself_gains_no_time() {
    let fixture = BotFixture::new("prompt; echo 2; prompt; kill -STOP 0; echo 2");
    let result = fixture.play_as_red(PERSISTENT, &SHORT_AFTER_THE_FIRST);
    assert_fault(&result, 2, "timeout", "it gave no reply within the 100 ms allowed");
}
