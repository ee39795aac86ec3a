//! What is counted, and how it is shown.

use serde_json::json;

use super::{FIRST_WINS, agent, arena, random_agents, records, standings};
use crate::support::Workspace;

#[test]
fn a_known_result() {
    let workspace = Workspace::new();
    workspace.write("first.rules", FIRST_WINS);
    let table = standings(&workspace, "first.rules random random --games 3");
    assert_eq!((&table["games"], &table["wins_by_seat"]), (&json!(3), &json!([3, 0])));
    let leader = &table["agents"][0];
    assert_eq!(leader["name"], "random-1");
    assert_eq!([&leader["wins"], &leader["draws"], &leader["losses"], &leader["faults"]], [2, 0, 1, 0]);
    assert_eq!(leader["against"], json!({"random-2": {"games": 3, "points": 2.0}}));
    // With the prior's extra game the points are 2.5 to 1.5, and each rating is half of 400 log (2.5 / 1.5).
    assert_eq!([&leader["elo"], &table["agents"][1]["elo"]], [44.4, -44.4]);
    assert!(leader["elo_interval"][0].as_f64() < Some(0.0));
}

#[test]
fn threads_change_nothing() {
    let workspace = Workspace::new();
    for game in ["tic_tac_toe", "battle", "snake", "tron_four"] {
        let line = format!("{game} {} --games 8", random_agents(5));
        assert_eq!(
            standings(&workspace, &format!("{line} --jobs 1")),
            standings(&workspace, &format!("{line} --jobs 2"))
        );
        assert_ne!(
            standings(&workspace, &line)["agents"],
            standings(&workspace, &format!("{line} --seed 1"))["agents"]
        );
    }
}

#[test]
fn many_seats_are_scored_by_rank() {
    let workspace = Workspace::new();
    let table = standings(&workspace, "tron_four a=random b=random c=random d=random --games 20 --out out");
    let (mut points, mut wins) = (0.0, 0);
    for record in records(&workspace, "out") {
        let seats = record["seats"].as_array().unwrap();
        let rank =
            |name: &str| seats.iter().find(|seat| seat["agent"] == name).unwrap()["rank"].as_i64().unwrap();
        points += ((rank("b") - rank("a")).signum() + 1) as f64 / 2.0;
        wins += u64::from(rank("a") == 1 && record["result"] == "win");
    }
    assert_eq!(agent(&table, "a")["against"]["b"], json!({"games": 20, "points": points}));
    assert_eq!(agent(&table, "a")["wins"], wins);
}

#[test]
fn a_draw_is_a_draw_whatever_the_scores() {
    let workspace = Workspace::new();
    let rules = "game \"Level\"\nplayer a\nplayer b\naction Go { }\nscore if me == a then 1 else 0\ndraw when step >= 2\n";
    workspace.write("level.rules", rules);
    let table = standings(&workspace, "level.rules a=random b=random --games 1");
    for name in ["a", "b"] {
        assert_eq!((&agent(&table, name)["draws"], &agent(&table, name)["elo"]), (&json!(1), &json!(0.0)));
    }
}

#[test]
fn games_that_reach_the_step_limit_are_shown_but_not_scored() {
    let workspace = Workspace::new();
    let line = "tic_tac_toe a=random b=random --games 4 --max-steps 3";
    let table = standings(&workspace, line);
    assert_eq!([&table["games"], &table["unfinished"]], [4, 4]);
    let first = agent(&table, "a");
    assert_eq!([&first["wins"], &first["draws"], &first["losses"], &first["unfinished"]], [0, 0, 0, 4]);
    assert!(arena(&workspace, line).success().contains("Not scored: 4 games"));
}

#[cfg(unix)]
#[test]
fn faults_are_counted_by_kind_and_replay() {
    let workspace = Workspace::new();
    workspace.write("crash.sh", "echo sorry >&2; exit 3");
    let line = "tron random 'crash=json:sh crash.sh' 'junk=hackerrank:echo hello' --games 2 --time-ms 60000 --out out";
    let table = standings(&workspace, line);
    assert_eq!([&agent(&table, "random")["wins"], &agent(&table, "random")["faults"]], [4, 0]);
    assert_eq!([&agent(&table, "crash")["faults"], &agent(&table, "crash")["forfeits"]["crash"]], [4, 4]);
    assert_eq!(agent(&table, "junk")["forfeits"]["unreadable"], 4);
    assert!(arena(&workspace, line).success().contains("crash  unreadable"));
    super::assert_recordings_replay(&workspace, "out");

    arena(&workspace, "--merge out --out all").success();
    assert_eq!(super::read(&workspace, "all/games/000001.g.log"), "sorry\n");
}

#[test]
fn thirty_agents_fit_a_terminal() {
    let workspace = Workspace::new();
    let ran = arena(&workspace, &format!("tic_tac_toe {} --games 2", "random ".repeat(30)));
    assert_eq!(ran.stderr, "", "there is no progress bar without a terminal");
    let text = ran.success();
    assert!(text.contains("870 games") && text.lines().all(|line| line.len() <= 100), "{text}");
}

#[test]
fn names_are_distinct_and_harmless() {
    let workspace = Workspace::new();
    let line = "tic_tac_toe random random random-1=random \u{1b}[2J=random --games 1";
    let table = standings(&workspace, line);
    for name in ["random-1", "random-2", "random-3"] {
        assert_eq!(agent(&table, name)["against"].as_object().unwrap().len(), 3);
    }
    assert!(arena(&workspace, line).success().contains("␛[2J"));
}

#[cfg(unix)]
#[test]
fn a_roster_counts_paths_from_its_folder() {
    let workspace = Workspace::new();
    workspace.write("class/up.sh", "echo UP");
    let roster = "\u{feff}# Term 1\r\n\r\nzoé = hackerrank:sh up.sh  # late\r\n// Quoted\r\n\
                  two=hackerrank:'sh up.sh'\r\nthree=hackerrank:sh up.sh '# no comment'\r\nrandom // base";
    workspace.write("class/roster.txt", roster);
    let table = standings(&workspace, "tron --roster class/roster.txt --games 1 --time-ms 60000 --out out");
    for name in ["zoé", "two", "three", "random"] {
        assert_eq!(agent(&table, name)["faults"], 0);
    }
    assert!(super::read(&workspace, "out/tournament.json").contains("no comment"));
}
