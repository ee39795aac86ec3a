//! A recording replays to the result that was played.

use std::fs;

use serde_json::Value;

use crate::support::{Workspace, game};

/// Plays with random agents, checks the replay, and gives the result and the recording.
fn play_and_replay(workspace: &Workspace, game: &str, seats: usize, flags: &[&str]) -> (Value, String) {
    fs::create_dir_all(workspace.path().join("kept")).unwrap();
    let arguments =
        [&["play", game, "--json", "--record", "kept/m.match"], flags, &vec!["random"; seats]].concat();
    let played = workspace.run(&arguments).json();
    let replay = workspace.run(&["run", "kept/m.match", "--json"]);
    assert_eq!(replay.stderr, "");
    assert_eq!(replay.json(), without_referees_fields(played.clone()), "{game}");
    (played, fs::read_to_string(workspace.path().join("kept/m.match")).unwrap())
}

fn without_referees_fields(mut result: Value) -> Value {
    result.as_object_mut().unwrap().remove("seed");
    for player in result["players"].as_object_mut().unwrap().values_mut() {
        player.as_object_mut().unwrap().retain(|field, _| field != "agent" && field != "remark");
    }
    result
}

#[test]
fn every_shipped_game_replays() {
    for name in gridlaw::shipped_games() {
        let seats = gridlaw::Game::load(name).unwrap().players().len();
        play_and_replay(&Workspace::new(), name, seats, &["--seed", "3", "--max-steps", "600"]);
    }
}

#[test]
fn the_printed_seed_plays_the_same_match() {
    let workspace = Workspace::new();
    let (played, recording) = play_and_replay(&workspace, "snake", 4, &[]);
    let seed = played["seed"].to_string();
    assert_eq!(play_and_replay(&workspace, "snake", 4, &["--seed", &seed]), (played.clone(), recording));
    assert_ne!(play_and_replay(&workspace, "snake", 4, &[]).0["seed"], played["seed"]);
}

#[test]
fn a_seed_gives_the_same_match_on_every_build() {
    let (_, recording) = play_and_replay(&Workspace::new(), "tron", 2, &["--seed", "1"]);
    let pinned = "play tron\ndigest \"db4fec0c835a961e\"\nagent r \"random\"\nagent g \"random\"\nseed 1\n\n\
                  r: DOWN RIGHT RIGHT UP LEFT -\ng: UP LEFT UP RIGHT UP LEFT\n\nexpect g wins\n";
    assert_eq!(recording, pinned);
}

#[test]
fn settings_the_map_and_the_limit_are_in_the_recording() {
    let workspace = Workspace::new();
    workspace.write("my games/long.rules", "game \"Long\" extends tron\nparam laps = 1\nstat lap = laps");
    let map = workspace.write("map.txt", "4 2\r\n1\r\n   2\r\n");
    let flags = ["--set", "laps = 2 * 3", "--map", "map.txt", "--max-steps", "1"];
    let (played, recording) = play_and_replay(&workspace, "my games/long.rules", 2, &flags);
    assert_eq!(played["players"]["r"]["stats"]["lap"], 6);
    for line in ["play \"../my games/long.rules\"", "limit 1 steps", "  \"1   \""] {
        assert!(recording.lines().any(|written| written == line), "{line} is not in\n{recording}");
    }
    fs::remove_file(map).unwrap();
    workspace.run(&["test", "kept/m.match"]).success();
}

#[test]
fn an_agents_own_draws_do_not_change_the_matchs() {
    let rules = "game \"Dice\"\nplayer a\nvar total = 0\naction Left { }\naction Right { }\n\
                 after step { total += random(1 to 1_000_000) }\nend when step == 5";
    let workspace = Workspace::new();
    workspace.write("dice.rules", rules);
    let mut alone = game(rules).start(7).unwrap();
    let left = alone.game().action(0, "Left").unwrap();
    (0..5).for_each(|_| alone.step(&[Some(left)]).unwrap());
    for agent in ["random", "mcts:iterations=20"] {
        let played = workspace.run(&["play", "dice.rules", agent, "--seed", "7", "--json"]).json();
        assert_eq!(played["vars"]["total"].to_string(), alone.var("total").unwrap().to_string());
    }
}

#[test]
fn only_a_change_to_the_rules_themselves_is_warned_of() {
    let rules = "game \"A\"\nplayer a { gold = 1, luck = -1 }\nstat gold = 0\nstat luck = 0\n\
                 def reach = [\"#\", \"#\", \"#\"]\naction Dig { gold += luck }\nend when step == 2\n";
    let retyped = "// Tidied.\r\ngame \"B\"\r\n\r\nplayer a {\r\n\tgold=1\r\n\tluck=-1\r\n}\r\nstat gold = 0 // coins\r\n\
                   stat luck = 0\r\ndef reach = [\r\n\"#\"\r\n\"#\"\r\n\"#\",\r\n]\r\naction Dig {\r\n  gold+=luck\r\n}\r\n\
                   end when step==2\r\ntest \"new\" {\r\n expect unfinished\r\n}";
    let workspace = Workspace::new();
    workspace.write("parent.rules", rules);
    workspace.write("child.rules", "game \"Child\" extends \"parent.rules\"");
    play_and_replay(&workspace, "child.rules", 1, &[]);
    let warns = |text: &str| {
        workspace.write("parent.rules", text);
        let ran = workspace.run(&["run", "kept/m.match"]);
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        ran.stderr.contains("warning[other-rules]")
    };
    assert!(!warns(retyped));
    assert!(warns(&rules.replace("-1", "1")));
    assert!(warns(&rules.replace("+=", "-=")));
}

/// The digest is that of `printf 'player a action Go {}end when step ==1 ' | sha256sum`.
#[test]
fn the_digest_is_fixed_for_good() {
    let workspace = Workspace::new();
    workspace.write("go.rules", "game \"Go\"\nplayer a\naction Go { }\nend when step == 1\n");
    let (_, recording) = play_and_replay(&workspace, "go.rules", 1, &[]);
    assert!(recording.contains("digest \"f962c6ae575e8951\""), "{recording}");
}

#[test]
fn a_rule_that_fails_leaves_a_recording_that_shows_it() {
    let workspace = Workspace::new();
    workspace.write(
        "bad.rules",
        "game \"Bad\"\nplayer a\nvar x = 0\naction Go { x = 6 / (3 - step) }\nend when x > 9",
    );
    let played = workspace.run(&["play", "bad.rules", "random", "--record", "m.match"]);
    let replayed = workspace.run(&["run", "m.match"]);
    for ran in [played, replayed] {
        assert_eq!(ran.status, 1);
        assert!(ran.stderr.contains("error[run-time]") && ran.stderr.contains("in step 3"), "{}", ran.stderr);
    }
}

#[test]
fn a_recording_that_cannot_be_written_is_refused_before_the_match() {
    for (game, path) in
        [("tron", "no/such/m.match"), ("tron", "."), ("tron", "my.rules"), ("tron", "-"), ("-", "m.match")]
    {
        let ran = Workspace::new()
            .run_with_input(&["play", game, "random", "random", "--record", path], "game \"T\" extends tron");
        assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
        assert!(ran.stderr.contains("unwritable-file"), "{}", ran.stderr);
    }
}

#[test]
fn a_name_with_quotes_or_line_ends_stays_one_string() {
    let workspace = Workspace::new();
    workspace.run(&["play", "tron", "a\"\n// b=random", "random", "--record", "m.match"]).success();
    workspace.run(&["test", "m.match"]).success();
}
