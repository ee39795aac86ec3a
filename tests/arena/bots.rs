//! Tournaments of real programs: repeatable ones, broken ones, and ones that change.

use super::{agent, arena, read, standings};
use crate::support::{Workspace, assert_mentions};

const REPEATABLE: &str = "connect_four a=json:'gridlaw bot connect_four --agent random --seed 1' \
                          b=json:'gridlaw bot connect_four --agent random --seed 5' --time-ms 60000";

#[test]
fn repeats_of_a_game_give_no_verdict_and_no_narrower_interval() {
    let workspace = Workspace::new();
    let ran = arena(&workspace, &format!("{REPEATABLE} --sprt --json"));
    assert_mentions(&ran.stderr, &["--openings"]);
    let repeated = ran.json();
    assert_eq!((&repeated["distinct_games"], &repeated["sprt"]["verdict"]), (&2.into(), &"undecided".into()));
    assert!(repeated["games"].as_u64() < Some(100), "it gives up");
    let once = standings(&workspace, &format!("{REPEATABLE} --games 2"));
    assert_eq!(agent(&repeated, "b")["elo_interval"], agent(&once, "b")["elo_interval"]);

    let varied = standings(&workspace, &format!("{REPEATABLE} --games 10 --openings 4"));
    assert_eq!((&varied["distinct_games"], &varied["uncounted_repeats"]), (&10.into(), &0.into()));
}

#[test]
fn a_folder_without_hashes_of_the_plays_still_shows_its_repeats() {
    let workspace = Workspace::new();
    standings(&workspace, &format!("{REPEATABLE} --games 4 --out cup"));
    workspace.write(
        "cup/results/1-of-1.jsonl",
        read(&workspace, "cup/results/1-of-1.jsonl").replace("\"plays\"", "\"other\""),
    );
    assert_eq!(standings(&workspace, &format!("{REPEATABLE} --games 6 --out cup"))["distinct_games"], 2);
}

#[test]
fn agents_that_draw_at_random_keep_their_repeats() {
    let workspace = Workspace::new();
    workspace.write(
        "coins.rules",
        "game \"Coins\"\nplayer a\nplayer b\nturns alternate\naction Take { win }\naction Give { lose }\n",
    );
    let found = standings(&workspace, "coins.rules good=mcts:iterations=20 fair=random --sprt");
    assert_eq!((&found["distinct_games"], &found["uncounted_repeats"]), (&3.into(), &0.into()));
    assert_eq!(found["sprt"]["stronger"], "good");
}

#[test]
fn games_in_which_no_bot_answers_give_no_verdict() {
    let workspace = Workspace::new();
    for game in ["tron --openings 2", "connect_four"] {
        let text = arena(&workspace, &format!("{game} a=json:false b=json:false --sprt --games 42 --jobs 8"))
            .success();
        assert_mentions(&text, &["undecided, as no bot ever answered"]);
    }
}

#[test]
fn riding_into_a_wall_is_told_apart_from_a_dead_process() {
    let workspace = Workspace::new();
    let found = standings(&workspace, "tron up='hackerrank:echo UP' dead=json:false calm=random --games 2");
    let counts = |name| {
        [&agent(&found, name)["illegal"], &agent(&found, name)["faults"]].map(|count| count.as_u64().unwrap())
    };
    // As `r`, the bot meets the wall at once. As `g`, it outlives `dead`, and may or may not outlive `calm`.
    assert!(counts("up")[0] >= 2 && counts("up")[1] == 0, "{found}");
    assert_eq!((counts("dead"), counts("calm")), ([0, 4], [0, 0]));
    let told = workspace.run(&["play", "tron", "json:false", "random"]).success();
    assert!(told.contains("its program ended") && !told.contains("crashing"), "{told}");
}

#[test]
fn a_bot_that_changes_between_runs_gets_a_warning() {
    let workspace = Workspace::new();
    let run = |games: u32| {
        arena(&workspace, &format!("tron mine='hackerrank:sh bot.sh' random --games {games} --out cup"))
    };
    workspace.write("bot.sh", "echo DOWN");
    assert!(!run(1).stderr.contains("warning") && !run(2).stderr.contains("warning"));
    workspace.write("bot.sh", "echo RIGHT");
    assert_mentions(
        &run(4).stderr,
        &["warning[changed-bot]", "the files of `mine` have changed since 2 of its games"],
    );
    assert_mentions(&arena(&workspace, "--merge cup").stderr, &["played by 2 versions of its files"]);
}

#[test]
fn a_late_entry_that_cannot_start_can_be_corrected_or_left_out() {
    let workspace = Workspace::new();
    let run =
        |late: &str| arena(&workspace, &format!("tron a=random b=random {late} --games 2 --out cup --json"));
    run("").success();
    assert_eq!(run("c='json:sh -c missing_program'").status, 1);
    assert_eq!(run("").json()["games"], 2);
    assert_eq!(run("c='json:sh -c missing_program'").status, 1);
    assert_eq!(run("c=random").json()["games"], 6);
    assert_eq!(run("c=mcts").status, 1, "it has games now");
}

#[test]
fn the_note_on_a_fault_reproduces_it() {
    let workspace = Workspace::new();
    workspace.write("my bot.sh", "read start; read turn; echo DOWN; read turn; echo \"$turn\" >&2; exit 7");
    let ran = arena(&workspace, "tron 'mine=json:sh \"my bot.sh\"' random --games 1 --out 'the cup'");
    let again = workspace.shell(ran.stderr.lines().last().unwrap());
    assert_eq!(
        (again.status, again.stderr),
        (7, read(&workspace, "the cup/games/000001.r.log")),
        "{}",
        ran.stderr
    );
}
