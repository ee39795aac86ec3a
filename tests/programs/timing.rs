//! Time limits, and which bots think at the same time.
//!
//! So that no test depends on the machine's speed, a bot that must be late never replies unless it is prompted again.

use super::fixture::{AMPLE_MS, BotFixture, PER_MOVE, PERSISTENT, assert_fault, assert_won};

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
    let fixture = BotFixture::new("prompt; echo 2; prompt; printf 2; sleep 1000");
    let result = fixture.play_as_red(PERSISTENT, &["--time-ms", "1500", "--first-time-ms", AMPLE_MS]);
    let remark = "it gave no reply within the 1,500 ms allowed; it wrote `2`, but no newline after it";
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
