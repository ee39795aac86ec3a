//! No amount of input, output or standard error holds up a bot or the referee.

use super::track::{PER_MOVE, STAYING, Track, assert_fault, assert_won};

const LOGGED: [&str; 2] = ["--logs", "logs"];
const LOG: &str = "logs/match.r.log";

#[test]
fn standard_error_is_logged_and_is_never_the_reply() {
    let track = Track::new("echo LEFT >&2; echo RIGHT; echo done >&2");
    assert_won(&track.race(PER_MOVE, &LOGGED));
    assert_eq!(track.read(LOG), "LEFT\ndone\n".repeat(4));

    track.script("bot.sh", "echo RIGHT");
    assert_won(&track.race(PER_MOVE, &LOGGED));
    assert!(!track.has(LOG), "a quiet bot has no log, not even an old one");
}

#[test]
fn a_flood_of_standard_error_blocks_nothing_and_is_cut() {
    let track = Track::new("yes thinking | head -c 900000 >&2; echo RIGHT");
    assert_won(&track.race(PER_MOVE, &[]));
    assert_won(&track.race(PER_MOVE, &LOGGED));
    let note = "\n[gridlaw: the log was cut here, at its limit of 1,048,576 bytes]\n";
    let log = track.read(LOG);
    assert!(log.starts_with("thinking\n") && log.ends_with(note));
    assert_eq!(log.len(), 1_048_576 + note.len());
}

#[test]
fn standard_error_is_drained_between_turns() {
    let track = Track::new(
        r#"prompt; echo 2; head -c 300000 /dev/zero >&2; : >"$workspace/pondered"; while prompt; do echo 2; done"#,
    );
    track.script("other.sh", "await pondered; while prompt; do echo 2; done");
    assert_won(&track.play("tron", &[STAYING, "waterloo:sh other.sh"]).json());
}

#[test]
fn a_log_that_cannot_be_written_is_an_error_and_no_loss() {
    let track = Track::new("echo thinking >&2; echo RIGHT");
    track.0.write(&format!("{LOG}/in the way"), "");
    let ran = track.play("tron", &[PER_MOVE, "random", "--logs", "logs"]);
    assert!(ran.status == 1 && ran.stderr.contains("cannot write `logs/match.r.log`"), "{ran:?}");
}

#[test]
fn an_endless_line_is_unreadable() {
    let result = Track::new(r"yes | tr -d '\n'").race(STAYING, &[]);
    let remark = format!("it wrote a line of more than 65,536 bytes: `{}…`", "y".repeat(60));
    assert_fault(&result, 1, "unreadable", &remark);
}

#[test]
fn endless_blank_lines_or_errors_do_not_stop_the_clock() {
    for script in ["yes ''", "yes >&2"] {
        let result = Track::new(script).race(PER_MOVE, &["--first-time-ms", "200"]);
        assert_fault(&result, 1, "timeout", "it gave no reply within the 200 ms allowed for the first move");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn endless_output_is_not_kept() {
    // The other bot waits while this one writes 100 MB out of turn. A bot's parent is what reads it.
    let track = Track::new(
        r#"echo 2; yes | head -c 100000000
        awk '/VmHWM/ { print $2 }' /proc/$PPID/status >"$workspace/kilobytes"; : >"$workspace/flooded""#,
    );
    track.script("other.sh", "await flooded; while prompt; do echo 2; done");
    let result = track.play("tron", &[STAYING, "waterloo:sh other.sh"]).json();
    assert_eq!(result["players"]["r"]["fault"], "unreadable");
    assert!(track.read("kilobytes").trim().parse::<u32>().unwrap() < 50_000);
}

/// With a position that a pipe of 64 KiB cannot hold.
fn large_track(script: &str) -> Track {
    let track = Track::new(script);
    let row = |start: &str| format!("{start:#<256}\n");
    track.0.write("map.txt", row("r----") + &row("").repeat(254) + &row("g---"));
    track
}

#[test]
fn a_bot_need_not_read_a_large_position() {
    assert_won(&large_track("echo RIGHT").race(PER_MOVE, &[]));
    assert_won(&large_track("exec <&-; sleep 0.05; echo RIGHT").race(PER_MOVE, &[]));
    let result = large_track("sleep 1000").race(PER_MOVE, &["--first-time-ms", "100"]);
    assert_eq!(result["players"]["r"]["fault"], "timeout");
}

#[test]
fn a_large_position_arrives_whole() {
    let track = large_track(r#"cat >"$workspace/position"; echo RIGHT"#);
    assert_won(&track.race(PER_MOVE, &[]));
    let grid = track.read("map.txt").replace("r----", "rrrr-").replace("g---", "gggg");
    assert!(track.read("position") == format!("r\n0 3 255 3\n256 256\n{grid}"));
}
