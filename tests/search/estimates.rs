//! `estimate`: whose it is, who inherits it, and what it leaves unchanged.

use super::play_command::{PlayCommand, stats};
use crate::support::{Workspace, assert_refused, game};

/// Nobody ever wins, so only an estimate can tell a search which way to go.
const WALK: &str = "game \"Walk\"
player a
player b
stat place = 0
turns alternate
def ahead = place
action Back { place -= 1 }
action Forth { place += 1 }
draw when step == 1000
estimate ahead
";

fn walk(variant: &str) -> PlayCommand {
    let command = PlayCommand::variant_of("\"walk.rules\"", variant);
    command.workspace.write("walk.rules", WALK);
    command
}

fn place_after_twenty_moves(variant: &str) -> i64 {
    let result = walk(variant).run("search:nodes=20 random --max-steps 40", 0).json();
    stats(&[result], "a", "place")[0]
}

#[test]
fn a_variant_inherits_an_estimate_or_gives_its_own() {
    assert_eq!(place_after_twenty_moves(""), 20);
    assert_eq!(place_after_twenty_moves("estimate -place"), -20);
    assert_eq!(place_after_twenty_moves("override estimate -place"), -20);
}

#[test]
fn an_inherited_estimate_that_no_longer_fits_is_dropped_in_silence() {
    let breaks =
        ["remove def ahead", "override def ahead = place > 0", "override def ahead = 1 / (place - place)"];
    for variant in breaks.into_iter().chain(["remove estimate"]) {
        let command = walk(variant);
        assert_eq!(
            command.workspace.run(&["check", "game.rules"]).stderr,
            "checked 1 file: no problems\n",
            "{variant}"
        );
        assert_eq!(command.run("search:nodes=20 random --max-steps 40", 0).json()["steps"], 40, "{variant}");
    }
}

#[test]
fn an_estimate_that_fails_in_its_own_file_is_an_error_of_the_search_alone() {
    let command = PlayCommand::variant_of("tic_tac_toe", "estimate 9 / (2 - count(marks))");
    assert_refused(
        &command.run("search:nodes=1000 random", 0),
        &["as `search` looked ahead", "9 / (2 - count(marks))"],
    );
    command.run("mcts random", 0).success();
}

#[test]
fn an_estimate_is_no_part_of_the_digest() {
    let without = WALK.replace("estimate ahead\n", "");
    let longer = WALK.replace("estimate ahead", "estimate 2 * ahead +\n  (if me == a then 1 else 0)");
    assert_eq!([game(WALK).digest(), game(&longer).digest()], [(); 2].map(|()| game(&without).digest()));
}

#[test]
fn a_merged_file_has_only_the_estimate_that_counts() {
    let workspace = Workspace::new();
    workspace.write("mine.rules", "game \"Mine\" extends battle\nestimate hp\n");
    let merged = workspace.run(&["games", "mine.rules", "--merged"]).success();
    assert_eq!(
        merged.lines().filter(|line| line.starts_with("estimate")).collect::<Vec<_>>(),
        ["estimate hp"]
    );
}

#[test]
fn a_player_alone_and_players_with_chance_follow_an_estimate_too() {
    for players in ["player a", "player a\nplayer b", "player a\nplayer b\nplayer c"] {
        let command = PlayCommand::with_rules(&format!(
            "{players}
            stat place = 0
            action Back {{ place -= random(2 to 4) }}
            action Forth {{ place += random(2 to 4) }}
            draw when step == 1000
            estimate place"
        ));
        let others = " random".repeat(players.lines().count() - 1);
        let result = command.run(&format!("search:nodes=300{others} --max-steps 40"), 0).json();
        // Each step forth gives 3 on average. The last few may go either way, as the match is left unfinished anyway.
        assert!(stats(&[result], "a", "place")[0] >= 70, "{players}");
    }
}
