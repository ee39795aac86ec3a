//! No amount of input, output or standard error holds up a bot or the referee.

use super::fixture::{BotFixture, JSON, PER_MOVE, PERSISTENT, assert_fault, assert_won};

const LOGGED: [&str; 2] = ["--logs", "logs"];
const LOG: &str = "logs/match.r.log";

#[test]
fn standard_error_is_logged_and_is_never_the_reply() {
    let fixture = BotFixture::new("echo LEFT >&2; echo RIGHT; echo done >&2");
    assert_won(&fixture.play_as_red(PER_MOVE, &LOGGED));
    assert_eq!(fixture.read(LOG), "LEFT\ndone\n".repeat(4));

    fixture.script("bot.sh", "echo RIGHT");
    assert_won(&fixture.play_as_red(PER_MOVE, &LOGGED));
    assert!(!fixture.has(LOG), "a quiet bot has no log, not even an old one");
}

#[test]
fn a_flood_of_standard_error_blocks_nothing_and_is_cut() {
    let fixture = BotFixture::new("yes thinking | head -c 900000 >&2; echo RIGHT");
    assert_won(&fixture.play_as_red(PER_MOVE, &[]));
    assert_won(&fixture.play_as_red(PER_MOVE, &LOGGED));
    let note = "\n[gridlaw: the log was cut here, at its limit of 1,048,576 bytes]\n";
    let log = fixture.read(LOG);
    assert!(log.starts_with("thinking\n") && log.ends_with(note));
    assert_eq!(log.len(), 1_048_576 + note.len());
}

#[test]
fn standard_error_is_drained_between_turns() {
    let fixture = BotFixture::new(
        r#"prompt; echo 2; head -c 300000 /dev/zero >&2; : >"$workspace/pondered"; while prompt; do echo 2; done"#,
    );
    fixture.script("other.sh", "await pondered; while prompt; do echo 2; done");
    assert_won(&fixture.play("tron", &[PERSISTENT, "waterloo:sh other.sh"]).json());
}

#[test]
fn a_log_that_cannot_be_written_is_an_error_and_no_loss() {
    let fixture = BotFixture::new("echo thinking >&2; echo RIGHT");
    fixture.0.write(&format!("{LOG}/in the way"), "");
    let ran = fixture.play("tron", &[PER_MOVE, "random", "--logs", "logs"]);
    assert!(ran.status == 1 && ran.stderr.contains("cannot write `logs/match.r.log`"), "{ran:?}");
}

#[test]
fn an_endless_line_is_unreadable() {
    let result = BotFixture::new(r"yes | tr -d '\n'").play_as_red(JSON, &[]);
    let remark = format!("it wrote a line of more than 65,536 bytes: `{}…`", "y".repeat(60));
    assert_fault(&result, 1, "unreadable", &remark);
}

#[test]
fn endless_blank_lines_or_errors_do_not_stop_the_clock() {
    for script in ["yes ''", "yes >&2"] {
        let result = BotFixture::new(script).play_as_red(PER_MOVE, &["--first-time-ms", "200"]);
        assert_fault(&result, 1, "timeout", "it gave no reply within the 200 ms allowed for the first move");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn endless_output_is_not_kept() {
    // The other bot waits while this one writes 100 MB out of turn. The bot's parent, its supervisor, reads that.
    for (agent, reply, flood, fault) in [
        (JSON, "RIGHT", "y", Some("unreadable")),
        (PERSISTENT, "2222", "y", None),
        (PERSISTENT, "2", "2", None),
    ] {
        let fixture = BotFixture::new(&format!(
            r#"echo {reply}; yes {flood} | head -c 100000000
            awk '/VmHWM/ {{ print $2 }}' /proc/$PPID/status >"$workspace/kilobytes"; : >"$workspace/flooded""#,
        ));
        fixture.script("other.sh", "await flooded; while prompt; do echo 2; done");
        let result = fixture.play("tron", &[agent, "waterloo:sh other.sh"]).json();
        assert_eq!(result["players"]["r"]["fault"].as_str(), fault);
        assert!(fixture.read("kilobytes").trim().parse::<u32>().unwrap() < 50_000);
    }
}

/// A fixture whose position is one that a pipe of 64 KiB cannot hold.
fn large_fixture(script: &str) -> BotFixture {
    let fixture = BotFixture::new(script);
    let row = |start: &str| format!("{start:#<256}\n");
    fixture.0.write("map.txt", row("r----") + &row("").repeat(254) + &row("g---"));
    fixture
}

#[test]
fn a_bot_need_not_read_a_large_position() {
    assert_won(&large_fixture("echo RIGHT").play_as_red(PER_MOVE, &[]));
    assert_won(&large_fixture("exec <&-; sleep 0.05; echo RIGHT").play_as_red(PER_MOVE, &[]));
    let result = large_fixture("sleep 1000").play_as_red(PER_MOVE, &["--first-time-ms", "100"]);
    assert_eq!(result["players"]["r"]["fault"], "timeout");
}

#[test]
fn a_large_position_arrives_whole() {
    let fixture = large_fixture(r#"cat >"$workspace/position"; echo RIGHT"#);
    assert_won(&fixture.play_as_red(PER_MOVE, &[]));
    let grid = fixture.read("map.txt").replace("r----", "rrrr-").replace("g---", "gggg");
    assert!(fixture.read("position") == format!("r\n0 3 255 3\n256 256\n{grid}"));
}

/// A fixture with a game of 331,776 legal actions.
fn wide_fixture(script: &str) -> BotFixture {
    let fixture = BotFixture::new(script);
    let rules = "game \"Wide\"\nboard 24 by 24\nplayer solo\nstat stones = none\nturns alternate
        action Place(x in board, y in board) { stones |= x | y }\nwin when stones != none\n";
    fixture.0.write("wide.rules", rules);
    fixture
}

#[test]
#[cfg(target_os = "linux")]
fn a_huge_prompt_takes_little_more_memory_than_its_text() {
    let fixture = wide_fixture(
        r#"head -n 2 | wc -c >"$workspace/bytes"
        referee=$(awk '/PPid/ { print $2 }' /proc/$PPID/status)
        awk '/VmHWM/ { print $2 }' /proc/$PPID/status /proc/$referee/status >"$workspace/kilobytes"
        echo 'Place((0, 0), (0, 1))'"#,
    );
    assert_eq!(fixture.play("wide.rules", &[JSON]).json()["winner"], "solo");
    let prompt = fixture.read("bytes").trim().parse::<u64>().unwrap() / 1024;
    let peaks: Vec<u64> = fixture.read("kilobytes").lines().map(|line| line.parse().unwrap()).collect();
    assert!(prompt > 25_000 && peaks.len() == 2);
    assert!(peaks.iter().all(|&peak| peak < prompt + 25_000), "{peaks:?} KiB for {prompt}");
}

#[test]
fn a_bot_that_leaves_a_huge_prompt_unread_is_late_and_hears_of_the_short_form() {
    let result = wide_fixture("sleep 1000").play("wide.rules", &[JSON, "--first-time-ms", "50"]).json();
    let remark = "it gave no reply within the 50 ms allowed for the first move; \
                  it was sent 331,776 legal actions, which the protocol `json-short` lists more briefly";
    assert_eq!(result["players"]["solo"]["remark"], remark);
}
