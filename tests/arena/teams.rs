//! Games with teams, in which one agent fills all the seats of a team, and games with optional seats.

use serde_json::{Value, json};

use super::{agent, arena, assert_recordings_replay, assert_refused, read, records, seated, standings};
use crate::support::{Workspace, assert_mentions};

/// `pair` always wins. The teams differ in size, and are not declared in the order of their seats.
const PAIR_WINS: &str = "game \"Uneven\"
player a
player b
player c
team lone = b
team pair = a, c
turns simultaneous
action Go(n in 1 to 1000) { if me == c { win } }
";

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.write("uneven.rules", PAIR_WINS);
    workspace
}

#[test]
fn one_agent_fills_a_team_and_the_agents_change_teams() {
    let workspace = workspace();
    let found = standings(&workspace, "uneven.rules x=random y=random z=random --games 2 --out cup");
    assert_eq!((&found["games"], &found["wins_by_seat"]), (&json!(6), &json!([6, 0, 6])));
    assert_eq!(found["wins_by_team"], json!({"lone": 0, "pair": 6}));
    for name in ["x", "y", "z"] {
        let own = agent(&found, name);
        assert_eq!((&own["wins"], &own["losses"], &own["elo"]), (&json!(2), &json!(2), &json!(0.0)));
    }
    assert_eq!(agent(&found, "x")["against"]["y"], json!({"games": 2, "points": 1.0}));

    let records = records(&workspace, "cup");
    let mut seatings: Vec<String> = records.iter().map(|record| seated(record).concat()).collect();
    seatings.sort();
    assert_eq!(seatings, ["xyx", "xzx", "yxy", "yzy", "zxz", "zyz"]);
    let teams: Vec<&Value> =
        records[0]["seats"].as_array().unwrap().iter().map(|seat| &seat["team"]).collect();
    assert_eq!(teams, ["pair", "lone", "pair"]);
    assert_recordings_replay(&workspace, "cup");
    let text = arena(&workspace, "--merge cup").success();
    assert_mentions(&text, &["Wins by team: lone 0, pair 6; 0 draws."]);
}

#[test]
fn a_folder_of_teams_resumes_grows_and_merges() {
    let workspace = Workspace::new();
    let line = "battle_teams x=random y=random --max-steps 600 --openings 3";
    standings(&workspace, &format!("{line} --games 2 --out cup"));
    let whole = standings(&workspace, &format!("{line} --games 6"));
    assert_eq!(standings(&workspace, &format!("{line} --games 6 --out cup")), whole);
    assert_eq!(standings(&workspace, "--merge cup"), whole);
    assert_eq!(standings(&workspace, &format!("{line} z=random --games 6 --out cup"))["games"], 18);
    assert_mentions(&read(&workspace, "cup/tournament.json"), &["\"format\": 3"]);
}

#[test]
fn a_folder_without_teams_does_not_mention_them() {
    let workspace = Workspace::new();
    let found = standings(&workspace, "tic_tac_toe x=random y=random --games 1 --out cup");
    assert_eq!(found["wins_by_team"], json!({}));
    for file in ["cup/tournament.json", "cup/results/1-of-1.jsonl"] {
        assert!(!read(&workspace, file).contains("team"));
    }
}

#[test]
fn damaged_teams_are_refused() {
    let cases = [
        ("tournament.json", "[\n        \"b\"\n      ]", "[]", "no game has these teams"),
        ("tournament.json", "[\n        \"b\"\n      ]", "[\"a\"]", "no game has these teams"),
        ("results/1-of-1.jsonl", "\"rank\":1", "\"rank\":2", "no game ends with these ranks"),
    ];
    for (file, old, new, problem) in cases {
        let (workspace, file) = (workspace(), format!("cup/{file}"));
        standings(&workspace, "uneven.rules x=random y=random --games 1 --out cup");
        workspace.write(&file, read(&workspace, &file).replacen(old, new, 1));
        assert_refused(&workspace, "--merge cup", &[problem]);
    }
}

#[cfg(unix)]
#[test]
fn a_bot_gets_a_process_for_each_seat_and_its_faults_count_once_a_game() {
    let workspace = workspace();
    workspace.write("fails.sh", "read start; echo \"$start\" >&2; exit 1\n");
    let line = "uneven.rules good=random bad=json:'sh fails.sh' --games 2 --time-ms 60000";
    let found = standings(&workspace, &format!("{line} --out cup --html site --html-details"));
    let bad = agent(&found, "bad");
    assert_eq!(
        (&bad["losses"], &bad["faults"], &bad["forfeits"]["crash"]),
        (&json!(2), &json!(2), &json!(2))
    );
    for player in ["a", "c"] {
        let log = read(&workspace, &format!("cup/games/000001.{player}.log"));
        assert_mentions(&log, &[&format!("\"you\":\"{player}\"")]);
    }

    let page = read(&workspace, "site/entrants/2.html");
    assert_mentions(&page, &["2 games", ">pair<", ">lone<", "000001.a.txt", "000001.c.txt", "000002.b.txt"]);
    assert_eq!(page.matches("crash: ").count(), 3, "each seat's fault is listed");
    let recording = read(&workspace, "site/games/000001.match");
    assert_mentions(
        &recording,
        &["agent a \"bad\"", "agent b \"good\"", "agent c \"bad\"", "expect lone wins"],
    );
    assert!(workspace.path().join("site/games/000001.html").exists());
}

#[test]
fn a_cooperative_game_is_refused() {
    let workspace = Workspace::new();
    workspace
        .write("crew.rules", PAIR_WINS.replace("team lone = b\nteam pair = a, c", "team crew = a, b, c"));
    assert_refused(
        &workspace,
        "crew.rules random random --games 2",
        &["has one team, so agents cannot meet"],
    );
}

#[test]
fn the_maps_must_show_the_same_optional_players() {
    let workspace = Workspace::new();
    workspace.write("more.rules", "game \"More\" extends tron\nplayer b 'b' optional\n");
    workspace.write("two.txt", "r--\n--g\n");
    workspace.write("three.txt", "r-b\n--g\n");
    let line = "more.rules x=random y=random z=random --games 3";
    for (map, games, seats) in [("two.txt", 9, 2), ("three.txt", 3, 3)] {
        let found = standings(&workspace, &format!("{line} --map {map}"));
        assert_eq!(
            (&found["games"], found["wins_by_seat"].as_array().unwrap().len()),
            (&json!(games), seats)
        );
    }
    assert_refused(
        &workspace,
        &format!("{line} --map two.txt --map three.txt"),
        &["`two.txt` seats `r` and `g`, but `three.txt` seats `r`, `g` and `b`"],
    );
}
