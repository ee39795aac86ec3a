//! Resuming from `--out`, and what a folder refuses.

use super::{arena, assert_recordings_replay, assert_refused, read, records, standings};
use crate::support::Desk;

const LINE: &str = "tic_tac_toe a=random b=random c=random --games 4 --jobs 1";
const RESULTS: &str = "out/results/1-of-1.jsonl";

fn finished() -> Desk {
    let desk = Desk::new();
    arena(&desk, &format!("{LINE} --out out")).success();
    desk
}

#[test]
fn a_torn_line_is_dropped_and_its_game_played_again() {
    let desk = finished();
    let (whole, plain) = (read(&desk, RESULTS), standings(&desk, LINE));
    let five_lines = whole.split_inclusive('\n').take(5).map(str::len).sum::<usize>();
    for length in [0, 9, five_lines - 1, five_lines, five_lines + 1, whole.len() - 1, whole.len()] {
        desk.write(RESULTS, &whole[..length]);
        assert_eq!(standings(&desk, "--merge out")["games"], whole[..length].matches('\n').count());
        assert_eq!(standings(&desk, &format!("{LINE} --out out")), plain);
        assert_eq!(read(&desk, RESULTS), whole);
    }
}

#[test]
fn finished_games_are_not_played_again() {
    let desk = finished();
    desk.write("out/games/000001.match", "kept");
    arena(&desk, &format!("{LINE} --out out")).success();
    assert_eq!(read(&desk, "out/games/000001.match"), "kept");
}

#[test]
fn other_damage_names_its_line_and_is_left_alone() {
    let desk = finished();
    let whole = read(&desk, RESULTS);
    let slips = [
        ("{", "", "no game's result"),
        ("\"game\":3", "\"game\":0", "no game of this number"),
        ("\"game\":3", "\"game\":13", "no game of this number"),
        ("\"game\":3", "\"game\":4", "not those of the schedule"),
        ("\"rank\":1", "\"rank\":7", "these ranks"),
        ("\"forfeit\":null", "\"forfeit\":\"nap\"", "no such forfeit"),
    ];
    for (right, wrong, why) in slips {
        let third = whole.lines().nth(2).unwrap();
        let damaged = whole.replace(third, &third.replacen(right, wrong, 1));
        desk.write(RESULTS, &damaged);
        assert_refused(&desk, &format!("{LINE} --out out"), &["line 3 of", "1-of-1.jsonl", why]);
        assert_eq!(read(&desk, RESULTS), damaged);
    }
}

#[test]
fn a_damaged_or_newer_charter_is_refused() {
    let desk = finished();
    let charter = read(&desk, "out/tournament.json");
    let slips = [
        ("\"format\": 1", "\"format\": 2", "format 2"),
        ("\"seed\"", "", "damaged"),
        ("\"x\",", "", "damaged"),
    ];
    for (right, wrong, why) in slips {
        desk.write("out/tournament.json", charter.replace(right, wrong));
        assert_refused(&desk, &format!("{LINE} --out out"), &[why]);
        assert_refused(&desk, "--merge out", &[why]);
    }
}

#[test]
fn other_settings_are_refused_by_name() {
    let desk = Desk::new();
    let rules = "game \"Short\" extends tron\nparam most = 5\nend when step >= most\n";
    desk.write("short.rules", rules);
    desk.write("map.txt", "r--\n--g\n");
    let line = "short.rules a=random b=random --games 2 --map map.txt --out out";
    let first = standings(&desk, line);
    let changes = [
        (format!("{line} --seed 9"), "--seed: 0, not 9"),
        (format!("{line} --set most=4"), "--set: none, not `most=4`"),
        (format!("{line} --max-steps 9"), "--max-steps: 100000, not 9"),
        (format!("{line} --time-ms 9"), "--time-ms: 3000, not 9"),
        (format!("{line} --first-time-ms 9"), "--first-time-ms: 5000, not 9"),
        (format!("{line} --sprt"), "--sprt: off"),
        (format!("{line} --map map.txt"), "maps: 1, not 2"),
        (format!("{line} random"), "agents: 2, not 3"),
        (line.replace("b=random", "b=mcts"), "agent 2: `b=random`, not `b=mcts`"),
        (line.replace("short.rules", "tron"), "digest of the rules"),
        (line.replace("--games 2", "--games 1"), "`--games 2`, not 1"),
    ];
    for (changed, wanted) in changes {
        assert_refused(&desk, &changed, &["bad-tournament", wanted]);
    }
    desk.write("short.rules", format!("// A comment changes nothing.\n{rules}"));
    assert_eq!(standings(&desk, line), first);
    desk.write("map.txt", "r--\n-g-\n");
    assert_refused(&desk, line, &["map 1"]);
}

#[test]
fn a_tournament_can_be_made_longer() {
    let desk = finished();
    let longer = LINE.replace("--games 4", "--games 7");
    assert_eq!(standings(&desk, &format!("{longer} --out out")), standings(&desk, &longer));
    assert_eq!(records(&desk, "out").len(), 21);
}

#[test]
fn a_folder_of_other_things_is_not_written_into() {
    let desk = Desk::new();
    desk.write("out/thesis.txt", "years of work");
    assert_refused(&desk, &format!("{LINE} --out out"), &["has files in it"]);
    assert_refused(&desk, &format!("{LINE} --out out/thesis.txt"), &["cannot write"]);
    assert_eq!(std::fs::read_dir(desk.path().join("out")).unwrap().count(), 1);
}

#[test]
fn recordings_replay_where_the_rule_files_are_not() {
    let desk = Desk::new();
    desk.write("src/base/game.rules", "game \"Base\" extends snake\nparam most = 50\n");
    desk.write("src/mine.rules", "game \"Mine\" extends \"base/game.rules\"\nend when step >= most\n");
    arena(&desk, "src/mine.rules random random --games 4 --set most=6 --out out").success();
    std::fs::remove_dir_all(desk.path().join("src")).unwrap();
    assert_recordings_replay(&desk, "out");

    arena(&desk, "--merge out --out far/away").success();
    std::fs::remove_dir_all(desk.path().join("out")).unwrap();
    assert_recordings_replay(&desk, "far/away");
}
