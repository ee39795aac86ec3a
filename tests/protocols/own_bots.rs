//! `gridlaw bot`, and the starter bot.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use gridlaw::{Game, shipped_games};

use super::harness::{EVERY_TYPE, SMALL_MAP, assert_no_forfeit, own_bot, play, sample, sample_without_sizes};
use crate::support::Workspace;

fn seats(game: &str) -> usize {
    Game::load(game).unwrap().players().len()
}

fn answer(protocol: &str, input: &str) -> String {
    Workspace::new()
        .run_with_input(&["bot", "tron", "--protocol", protocol, "--agent", "random"], input)
        .success()
}

#[test]
fn the_sample_is_answered_in_either_form_while_the_input_stays_open() {
    let one_line = sample().split_whitespace().collect::<Vec<_>>().join(" ");
    for position in [sample(), sample_without_sizes(), one_line] {
        let workspace = Workspace::new();
        let mut command = workspace.command(&["bot", "tron", "--protocol", "hackerrank"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(position.trim_end().as_bytes()).unwrap();
        let mut reply = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut reply).unwrap();
        assert_eq!(reply, "DOWN\n");
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_grid_without_sizes_may_have_any_size() {
    let walls = "###############\n".repeat(14);
    let tall = format!("r\n14 0 15 14\n{walls}r##############\n--------------g\n");
    assert_eq!(answer("hackerrank", &tall), "DOWN\n");
    assert_eq!(answer("hackerrank-15", "g\n0 0 0 2\nr-g\n"), "LEFT\n");
}

#[test]
fn waterloo_answers_each_board() {
    let boards = "3 2\n# #\n#12\n3 2\n2##\n1  \n2 3\r\n21\r\n#\r\n\r\n\n4 1\n 1#2";
    assert_eq!(answer("waterloo", boards), "1\n2\n3\n4\n");
}

#[test]
fn a_trapped_bot_still_answers() {
    assert_eq!(answer("hackerrank", "r\n0 0 0 2\n1 4\nr#g-\n"), "LEFT\n");
    assert_eq!(answer("waterloo", "4 1\n1#2 \n"), "4\n");
}

#[test]
fn it_plays_whole_matches_against_itself_over_each_protocol() {
    let small: &[&str] = &["--map", "small.txt"];
    let cases = [
        ("tron", "hackerrank", "mcts:iterations=50", small),
        ("tron", "hackerrank-15", "random", &[]),
        ("tron", "waterloo", "mcts:iterations=50", small),
        ("tron", "json", "mcts:iterations=50", small),
        ("breakthrough", "json-short", "random", &[]),
        ("battle", "json", "mcts:iterations=20", &[]),
        ("tron_torus", "waterloo", "random", &[]),
        ("tron_fading", "hackerrank", "random", small),
        ("tron_four", "hackerrank", "random", &[]),
    ];
    for (game, protocol, agent, flags) in cases {
        let workspace = Workspace::new();
        workspace.write("small.txt", SMALL_MAP);
        let result = play(&workspace, game, &vec![own_bot(game, protocol, agent); seats(game)], flags);
        assert_no_forfeit(&workspace, &result);
        assert_ne!(result["result"], "unfinished");
    }
}

/// The bot stops with an error unless the state that it restores has the referee's legal actions.
#[test]
fn over_json_it_finds_the_referees_legal_actions_in_every_game() {
    for game in shipped_games().chain([EVERY_TYPE]) {
        let workspace = Workspace::new();
        let agents = vec![own_bot(game, "json", "random"); seats(game)];
        assert_no_forfeit(&workspace, &play(&workspace, game, &agents, &["--max-steps", "120"]));
    }
}

#[test]
fn over_json_it_learns_the_settings_and_the_map_from_the_referee() {
    let workspace = Workspace::new();
    workspace.write("open.txt", "4 6\n1\n\n     2\n\n");
    let agents = vec![own_bot("tron_fading", "json", "random"); 2];
    assert_no_forfeit(
        &workspace,
        &play(&workspace, "tron_fading", &agents, &["--map", "open.txt", "--set", "length=2"]),
    );
    let agents = vec![own_bot("battle", "json", "random"); 2];
    assert_no_forfeit(
        &workspace,
        &play(&workspace, "battle", &agents, &["--set", "WindScar.energy=101", "--max-steps", "9"]),
    );
}

#[test]
fn the_starter_plays_every_shipped_game() {
    let workspace = Workspace::new();
    workspace.write("starter.py", workspace.run(&["bot", "--starter"]).success());
    for game in shipped_games() {
        let agents = vec!["json:python3 starter.py".to_owned(); seats(game)];
        assert_no_forfeit(&workspace, &play(&workspace, game, &agents, &["--max-steps", "120"]));
    }
}

/// On so small a board, most matches meet a ko.
#[test]
fn it_never_repeats_a_position_in_go() {
    for (protocol, agent) in [("json", "random"), ("json-short", "mcts:iterations=30")] {
        for size in ["size=2", "size=3"] {
            let workspace = Workspace::new();
            let agents = vec![own_bot("go", protocol, agent); 2];
            let result = play(&workspace, "go", &agents, &["--set", size, "--set", "komi=0"]);
            assert_no_forfeit(&workspace, &result);
        }
    }
}

/// `Back` wins at once, so the search takes it unless it knows that it repeats a position.
/// Of the other actions, only `Ahead(9)` does not lose.
const NO_WAY_BACK: &str = "game \"No way back\"\nplayer ann\nplayer bob\nvar place = 0\nturns alternate\n\
    remember place for 4 steps\n\
    action Out for ann {\nwhen step == 1\nplace = 1\n}\naction Wait for bob { place = 2 }\n\
    action Back for ann {\nwhen step > 1\nafterwards repeats == 0\nplace = 1\nwin\n}\n\
    action Ahead(n in 0 to 9) for ann {\nwhen step > 1\nif n == 9 { draw } else { lose }\n}\n";

#[test]
fn it_remembers_the_positions_of_earlier_turns_and_keeps_to_the_referees_actions_without_them() {
    let workspace = Workspace::new();
    workspace.write("back.rules", NO_WAY_BACK);
    workspace.write("a.match", "play \"back.rules\"\nann: Out Ahead(0)\nbob: Wait\n");
    for protocol in ["json", "json-short"] {
        let reply = |flag: &str| {
            let input = format!("gridlaw run a.match --input-at 3 --player ann --protocol {protocol} {flag}");
            let input = workspace.shell(&input).success();
            workspace.run_with_input(&["bot", "back.rules", "--protocol", protocol], input).success()
        };
        assert_eq!(reply("--from-start"), "Out\nAhead(9)\n");
        assert!(reply("").starts_with("Ahead("));
    }
}
