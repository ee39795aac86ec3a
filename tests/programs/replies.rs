//! What counts as a reply, and the verdict when there is none.

use super::fixture::{BotFixture, JSON, PER_MOVE, PERSISTENT, assert_fault, assert_won};

#[test]
fn a_per_move_bot_may_reply_untidily() {
    for script in [
        r"printf RI; sleep 0.05; printf 'GHT\n'",
        r"printf 'RIGHT\r\n'",
        r"printf '\n \r\n\t RIGHT  \n\n'",
        r"printf '\357\273\277RIGHT\n'",
        "printf RIGHT",
        "echo RIGHT; echo and some more",
    ] {
        assert_won(&BotFixture::new(script).play_as_red(PER_MOVE, &[]));
    }
}

#[test]
fn a_bot_that_stays_alive_may_reply_untidily() {
    for reply in
        [r"printf ' RIGHT'; sleep 0.05; printf '\r'; sleep 0.05; echo", r"printf '\nRIGHT \r\n\n \n'"]
    {
        assert_won(&BotFixture::new(&format!("while turn; do {reply}; done")).play_as_red(JSON, &[]));
    }
}

#[test]
fn a_waterloo_bot_plays_each_digit_from_1_to_4_wherever_it_stands() {
    for script in [
        "while prompt; do printf 2; done",
        "echo ready; while prompt; do echo thinking; echo 'move: 2, score 95'; done",
        r"while prompt; do yes thinking | head -c 200000; printf '02\r\n'; done",
        "printf 22; prompt; prompt; prompt; echo 2 2; cat >/dev/null",
    ] {
        assert_won(&BotFixture::new(script).play_as_red(PERSISTENT, &[]));
    }
}

#[test]
fn a_per_move_bot_that_has_replied_may_fail_or_hang() {
    for script in [
        "echo RIGHT; exit 3",
        "printf RIGHT; exit 127",
        "printf RIGHT; kill -SEGV $$",
        "echo RIGHT; sleep 1000",
    ] {
        assert_won(&BotFixture::new(script).play_as_red(PER_MOVE, &[]));
    }
}

#[test]
fn a_crash_tells_how_the_bot_ended_and_its_last_error() {
    for (script, remark) in [
        ("kill -SEGV $$", "it was killed by SIGSEGV before it replied"),
        ("printf RIG; kill -KILL $$", "it was killed by SIGKILL before it replied"),
        ("sleep 1000 & exit 4", "it exited with status 4 before it replied"),
        ("kill 0", "it was killed by SIGTERM before it replied"),
        (
            r#"printf 'thinking\ncannot open %s/book\n  at main\n\n' "$PWD" >&2; exit 3"#,
            "it exited with status 3 before it replied; its standard error ends `cannot open ./book`",
        ),
    ] {
        assert_fault(&BotFixture::new(script).play_as_red(PER_MOVE, &[]), 1, "crash", remark);
    }
}

#[test]
fn a_silent_exit_is_an_empty_reply_unless_the_bot_should_stay_alive() {
    let remark = "it exited with status 0 before it replied";
    assert_fault(&BotFixture::new("echo").play_as_red(PER_MOVE, &[]), 1, "unreadable", remark);
    assert_fault(&BotFixture::new("prompt; echo 2").play_as_red(PERSISTENT, &[]), 2, "crash", remark);
}

#[test]
fn an_unreadable_reply_is_quoted() {
    let result = BotFixture::new(r"printf 'go \033[0J\377'").play_as_red(PERSISTENT, &[]);
    assert_fault(&result, 1, "unreadable", "it answered `go ␛[0J\u{fffd}`, but a move is 1, 2, 3 or 4");
}

#[test]
fn what_a_bot_writes_ahead_is_not_taken_for_its_next_move() {
    let remark =
        "it wrote `RIGHT` before it was asked; write one line a turn, and all else to standard error";
    for ahead in [r"RIGHT\nRIGHT\n", r"RIGHT\nRIGHT"] {
        let fixture = BotFixture::new(&format!("while turn; do printf '{ahead}'; done"));
        assert_fault(&fixture.play_as_red(JSON, &[]), 2, "unreadable", remark);
    }
}
