//! Games with teams are reported by team, and a co-operative game like a game for one.

use serde_json::json;

use super::bias::{conflict, text};
use super::{assert_says, balance, points};
use crate::support::Workspace;

const FOUR_PLAYERS: &str = "game \"Four\"\nplayer ann\nplayer bob\nplayer cat\nplayer dan\n";
/// The first seat is in the second team, so that a team's number is not mistaken for a seat's.
const TWO_TEAMS: &str = "team east = bob, dan\nteam west = ann, cat\n";
const ONE_TEAM: &str = "team crew = ann, bob, cat, dan\n";

fn game(teams: &str, rules: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("four.rules", format!("{FOUR_PLAYERS}{teams}{rules}"));
    workspace
}

#[test]
fn shares_and_scores_go_by_team_and_actions_by_seat() {
    // West scores 3 + 3 or nothing, and east always 1 + 1.
    let rules = "param odds = 75\nvar is_lucky = false\nturns alternate\n\
                 action Roll { is_lucky = random(1 to 100) <= odds }\nend when step == 2\n\
                 score if me in east then 1 else if is_lucky then 3 else 0\n";
    let workspace = game(TWO_TEAMS, rules);
    let report = balance(&workspace, "four.rules --games 2000 --sweep odds=0..100:25 --json").json();
    let teams =
        json!([{"name": "east", "players": ["bob", "dan"]}, {"name": "west", "players": ["ann", "cat"]}]);
    assert_eq!(report["rule_files"][0]["teams"], teams);
    assert_eq!(report["closest_to_even"]["settings"], json!({"odds": 50}));
    let sure = &points(&report)[4];
    assert_eq!((&sure["win_share"], &sure["mean_score"]), (&json!([0.0, 1.0]), &json!([2.0, 6.0])));
    assert_eq!(sure["action_share_by_seat"].as_array().unwrap().len(), 4);

    let text = balance(&workspace, "four.rules --games 50 --set odds=100 --html page.html").success();
    assert_says(&text, "The teams differ by more than noise. Of the wins, west has 100.0% and east 0.0%.");
    assert_says(&text, "The teams are east (bob, dan) and west (ann, cat).");
    assert_says(&text, "The mean score is 2.0 for east and 6.0 for west.");
    let page = std::fs::read_to_string(workspace.path().join("page.html")).unwrap();
    assert!(page.contains("west wins") && !page.contains("ann wins"));

    let text = balance(&workspace, "four.rules tic_tac_toe --games 50").success();
    assert_says(&text, "game side 1 wins side 2 wins draws");
    assert_says(&text, "(Four; teams east, west)");
}

#[test]
fn a_forfeit_counts_in_any_seat() {
    let workspace = game(TWO_TEAMS, "action Wait { when me != dan }\ndraw when step == 2\n");
    assert_eq!(points(&balance(&workspace, "four.rules --games 5 --json").json())[0]["forfeit_share"], 1.0);
}

#[test]
fn a_co_operative_game_is_even_when_it_is_won_as_often_as_lost() {
    let rules = "param odds = 50\nvar roll = 0\nturns alternate\naction Roll { roll = random(1 to 100) }\n\
                 win when roll > 0 and roll <= odds\nlose when roll > odds\n";
    let workspace = game(ONE_TEAM, rules);
    let report =
        balance(&workspace, "four.rules --games 400 --sweep odds=0..100:25 --html page.html --json").json();
    assert_eq!(report["closest_to_even"]["settings"], json!({"odds": 50}));
    assert_eq!(
        (&points(&report)[0]["loss_share"], &points(&report)[4]["win_share"]),
        (&json!(1.0), &json!([1.0]))
    );
    let text = balance(&workspace, "four.rules --games 9 --set odds=100").success();
    assert_says(&text, "losses 0.0%");
    assert_says(&text, "Of the matches that are won or lost, crew wins 100.0%.");
}

#[test]
fn seat_bias_is_told_by_team() {
    let race = |first: &str, results: &str| {
        format!(
            "var is_taken = false\nturns simultaneous\naction Wait for cat, dan {{ }}\n\
             action Grab for ann, bob {{\n  if not is_taken {{ {first} }}\n  is_taken = true\n}}\n\
             {results}draw when step == 3\n"
        )
    };
    for (teams, rules, summary, claim) in [
        (TWO_TEAMS, race("win", ""), "so `west` wins; in the other order `east` wins.", "west wins"),
        (
            TWO_TEAMS,
            race("lose", ""),
            "so `ann` is out; in the other order `ann` stays in.",
            "ann not in alive",
        ),
        (
            ONE_TEAM,
            race("is_doomed = me == ann", "var is_doomed = false\nlose when is_doomed\n"),
            "so `crew` loses; in the other order the match goes on.",
            "crew loses",
        ),
    ] {
        let found = conflict(&game(teams, &rules), "four.rules", &[]);
        assert!(text(&found, "summary").ends_with(summary), "{found:#}");
        assert!(text(&found, "script").ends_with(&format!("expect {claim}\n")), "{found:#}");
    }
}
