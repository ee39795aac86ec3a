//! `--memory-mb`. A bot that must be caught keeps its memory until it is killed, so no test depends on speed.
#![cfg(target_os = "linux")]

use super::fixture::{BotFixture, JSON, PER_MOVE, PERSISTENT, assert_fault, assert_won, build_java_bot};

const LIMIT: [&str; 2] = ["--memory-mb", "100"];
const REMARK: &str = "it used more than the 100 MiB allowed";

/// A fixture in which `hold N` starts a process that fills N MiB and keeps them, and returns once they are filled.
fn holding_fixture(script: &str) -> BotFixture {
    let hold = r#"hold() { (setsid python3 "$workspace/hold.py" $1 &) | head -n 1 >/dev/null; }"#;
    let fixture = BotFixture::new(&format!("{hold}\n{script}"));
    let program =
        "import sys, time\nheld = b'x' * (int(sys.argv[1]) << 20)\nprint(flush=True)\ntime.sleep(1000)";
    fixture.0.write("hold.py", program);
    fixture
}

#[test]
fn going_over_is_a_fault_of_its_own_that_replays() {
    let fixture = holding_fixture("prompt; echo 2; prompt; hold 150; while echo 2; do prompt; done");
    let flags = [&LIMIT[..], &["--record", "m.match"]].concat();
    assert_fault(&fixture.play_as_red(PERSISTENT, &flags), 2, "memory", REMARK);
    assert_eq!(fixture.0.run(&["run", "m.match", "--json"]).json()["players"]["r"]["fault"], "memory");
    assert_fault(
        &holding_fixture("hold 150; echo RIGHT; sleep 1000").play_as_red(PER_MOVE, &LIMIT),
        1,
        "memory",
        REMARK,
    );
}

#[test]
fn all_of_a_bots_processes_count_together() {
    let play = |holds| {
        holding_fixture(&format!("{holds}; while prompt; do echo 2; done")).play_as_red(PERSISTENT, &LIMIT)
    };
    assert_won(&play("hold 60"));
    assert_fault(&play("hold 60; hold 60"), 1, "memory", REMARK);
}

#[test]
fn a_bot_is_killed_between_its_turns() {
    // The referee has the first reply before the bot fills its memory, since it asks in turn in this game.
    let fixture = holding_fixture(
        r#"echo $$ >"$workspace/first"; turn; echo 'Drop(0)'; await replied; hold 150; sleep 1000"#,
    );
    fixture.script(
        "other.sh",
        r#": >"$workspace/replied"; while kill -0 "$(cat "$workspace/first")"; do sleep 0.01; done
        while turn; do echo 'Drop(1)'; done"#,
    );
    let result = fixture.play("connect_four", &[&[JSON, "json:sh other.sh"], &LIMIT[..]].concat()).json();
    let first = result["players"].as_object().unwrap().values().next().unwrap();
    assert!(first["fault"] == "memory" && result["steps"] == 3, "{result}");
}

#[test]
fn reserved_memory_is_free_and_shared_memory_counts_once() {
    let fixture = BotFixture::new("");
    let program = r#"import mmap, os, sys, time
reserved = mmap.mmap(-1, 1 << 30)
held = b'x' * (50 << 20)
for _ in range(4):
    if os.fork() == 0:
        time.sleep(1000)
for line in sys.stdin:
    if '"turn"' in line:
        print('RIGHT', flush=True)
"#;
    fixture.0.write("bot.py", program);
    assert_won(&fixture.play_as_red("json:python3 bot.py", &LIMIT));
}

#[test]
fn a_java_bot_starts_under_256_mib() {
    let fixture = BotFixture::new("");
    if build_java_bot(&fixture, "java") {
        assert_won(&fixture.play_as_red("json:java -cp java/ Bot", &["--memory-mb", "256"]));
    }
}

#[test]
fn the_start_message_has_the_limit() {
    let fixture = BotFixture::new(r#"head -n 1 >"$workspace/start""#);
    fixture.play_as_red(JSON, &LIMIT);
    assert!(fixture.read("start").contains(r#""memory_mb":100,"#));
}

#[test]
fn a_tournament_counts_the_fault() {
    let fixture = holding_fixture("hold 150; sleep 1000");
    let arena =
        format!("gridlaw arena tron 'hog={JSON}' random --games 2 --time-ms 60000 --memory-mb 100 --json");
    let hog = &fixture.0.shell(&arena).json()["agents"][1];
    assert!(hog["name"] == "hog" && hog["faults"] == 2 && hog["forfeits"]["memory"] == 2, "{hog}");
}

#[test]
fn a_limit_is_a_whole_number_from_1() {
    for limit in ["0", "1.5", "256M", "99999999999"] {
        let ran = BotFixture::new("").play("tron", &[JSON, "random", "--memory-mb", limit]);
        assert!(ran.status == 2 && ran.stderr.contains("--memory-mb"), "{ran:?}");
    }
}
