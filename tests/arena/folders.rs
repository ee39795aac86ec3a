//! Resuming from `--out`, and what a folder refuses.

use super::{arena, assert_recordings_replay, assert_refused, read, records, standings};
use crate::support::Workspace;

const LINE: &str = "tic_tac_toe a=random b=random c=random --games 4 --jobs 1";
const RESULTS: &str = "out/results/1-of-1.jsonl";

fn finished() -> Workspace {
    let workspace = Workspace::new();
    arena(&workspace, &format!("{LINE} --out out")).success();
    workspace
}

#[test]
fn a_torn_line_is_dropped_and_its_game_played_again() {
    let workspace = finished();
    let (whole, plain) = (read(&workspace, RESULTS), standings(&workspace, LINE));
    let five_lines = whole.split_inclusive('\n').take(5).map(str::len).sum::<usize>();
    for length in [0, 9, five_lines - 1, five_lines, five_lines + 1, whole.len() - 1, whole.len()] {
        workspace.write(RESULTS, &whole[..length]);
        assert_eq!(standings(&workspace, "--merge out")["games"], whole[..length].matches('\n').count());
        assert_eq!(standings(&workspace, &format!("{LINE} --out out")), plain);
        assert_eq!(read(&workspace, RESULTS), whole);
    }
}

#[test]
fn finished_games_are_not_played_again() {
    let workspace = finished();
    workspace.write("out/games/000001.match", "kept");
    arena(&workspace, &format!("{LINE} --out out")).success();
    assert_eq!(read(&workspace, "out/games/000001.match"), "kept");
}

#[test]
fn other_damage_names_its_line_and_is_left_alone() {
    let workspace = finished();
    let whole = read(&workspace, RESULTS);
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
        workspace.write(RESULTS, &damaged);
        assert_refused(&workspace, &format!("{LINE} --out out"), &["line 3 of", "1-of-1.jsonl", why]);
        assert_eq!(read(&workspace, RESULTS), damaged);
    }
}

#[test]
fn a_damaged_or_newer_manifest_is_refused() {
    let workspace = finished();
    let manifest = read(&workspace, "out/tournament.json");
    let slips = [
        ("\"format\": 1", "\"format\": 4", "format 4"),
        ("\"seed\"", "", "damaged"),
        ("\"x\",", "", "damaged"),
    ];
    for (right, wrong, why) in slips {
        workspace.write("out/tournament.json", manifest.replace(right, wrong));
        assert_refused(&workspace, &format!("{LINE} --out out"), &[why]);
        assert_refused(&workspace, "--merge out", &[why]);
    }
}

#[test]
fn other_settings_are_refused_by_name() {
    let workspace = Workspace::new();
    let rules = "game \"Short\" extends tron\nparam most = 5\nend when step >= most\n";
    workspace.write("short.rules", rules);
    workspace.write("map.txt", "r--\n--g\n");
    let line = "short.rules a=random b=random --games 2 --map map.txt --out out";
    let first = standings(&workspace, line);
    let changes = [
        (format!("{line} --seed 9"), "--seed: 0, not 9"),
        (format!("{line} --set most=4"), "--set: none, not `most=4`"),
        (format!("{line} --max-steps 9"), "--max-steps: 100000, not 9"),
        (format!("{line} --time-ms 9"), "--time-ms: 3000, not 9"),
        (format!("{line} --first-time-ms 9"), "--first-time-ms: 5000, not 9"),
        (format!("{line} --sprt"), "--sprt: off"),
        (format!("{line} --map map.txt"), "maps: 1, not 2"),
        (format!("{line} --memory-mb 99"), "--memory-mb: off, not 99"),
        (line.replace("b=random", "c=random"), "`b=random`, which is missing now"),
        (line.replace("b=random", "b=mcts"), "the agent `b=random`, not `b=mcts`"),
        (line.replace("short.rules", "tron"), "digest of the rules"),
        (line.replace("--games 2", "--games 1"), "`--games 2`, not 1"),
    ];
    for (changed, wanted) in changes {
        assert_refused(&workspace, &changed, &["bad-tournament", wanted]);
    }
    workspace.write("short.rules", format!("// A comment changes nothing.\n{rules}"));
    assert_eq!(standings(&workspace, line), first);
    workspace.write("map.txt", "r--\n-g-\n");
    assert_refused(&workspace, line, &["map 1"]);
}

#[test]
fn a_tournament_can_be_made_longer() {
    let workspace = finished();
    let longer = LINE.replace("--games 4", "--games 7");
    assert_eq!(standings(&workspace, &format!("{longer} --out out")), standings(&workspace, &longer));
    assert_eq!(records(&workspace, "out").len(), 21);
}

#[test]
fn a_folder_of_other_things_is_not_written_into() {
    let workspace = Workspace::new();
    workspace.write("out/thesis.txt", "years of work");
    assert_refused(&workspace, &format!("{LINE} --out out"), &["has files in it"]);
    assert_refused(&workspace, &format!("{LINE} --out out/thesis.txt"), &["cannot write"]);
    assert_eq!(std::fs::read_dir(workspace.path().join("out")).unwrap().count(), 1);
}

#[test]
fn recordings_replay_where_the_rule_files_are_not() {
    let workspace = Workspace::new();
    workspace.write("src/base/game.rules", "game \"Base\" extends snake\nparam most = 50\n");
    workspace.write("src/mine.rules", "game \"Mine\" extends \"base/game.rules\"\nend when step >= most\n");
    arena(&workspace, "src/mine.rules random random --games 4 --set most=6 --out out").success();
    std::fs::remove_dir_all(workspace.path().join("src")).unwrap();
    assert_recordings_replay(&workspace, "out");

    arena(&workspace, "--merge out --out far/away").success();
    std::fs::remove_dir_all(workspace.path().join("out")).unwrap();
    assert_recordings_replay(&workspace, "far/away");
}
