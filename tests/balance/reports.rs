//! The report for any number of seats and of rule files.

use serde_json::json;

use super::{assert_says, balance, lottery, points};
use crate::support::Workspace;

/// A game in which each player in turn wins with a chance of `odds` in 100, and otherwise loses.
fn queue(seats: usize) -> String {
    let players: String = (1..=seats).map(|seat| format!("player contestant{seat}\n")).collect();
    let action = "action Try { if random(1 to 100) <= odds { win } else { lose } }";
    format!("game \"Queue\"\nparam odds = 50\n{players}turns alternate\n{action}\n")
}

#[test]
fn one_to_eight_seats_fit_in_100_columns() {
    let workspace = Workspace::new();
    for seats in 1..=8 {
        workspace.write("queue.rules", queue(seats));
        for sweep in ["", " --sweep odds=0..100:25"] {
            let text =
                balance(&workspace, &format!("queue.rules --games 400 --html page.html{sweep}")).success();
            assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
            assert_says(&text, &format!("contestant{seats}"));
        }
        let report = balance(&workspace, "queue.rules --games 4000 --json").json();
        let shares = points(&report)[0]["win_share"].as_array().unwrap();
        assert_eq!(shares.len(), seats);
        for (seat, share) in shares.iter().enumerate() {
            // The last of several players wins when all the others have lost.
            let truth = 0.5f64.powi((seat + 1).min(seats - 1).max(1) as i32);
            assert!((share.as_f64().unwrap() - truth).abs() < 0.03, "{shares:?}");
        }
    }
}

#[test]
fn a_solitaire_game_is_even_when_it_is_won_as_often_as_lost() {
    let workspace = Workspace::new();
    workspace.write("queue.rules", queue(1));
    let report = balance(&workspace, "queue.rules --games 400 --sweep odds=0..100:25 --json").json();
    assert_eq!(report["closest_to_even"]["settings"], json!({"odds": 50}));
    assert_eq!(points(&report)[0]["loss_share"], 1.0);
}

#[test]
fn noise_is_told_from_a_real_difference() {
    let says = |flags: &str, phrase: &str| {
        assert_says(&balance(&lottery(), &format!("lottery.rules {flags}")).success(), phrase);
    };
    says("--set odds=50", "The seats differ by no more than noise.");
    says("--set odds=45", "The seats differ by more than noise. Of the wins, bob has 5");
    says("--set odds=100 --games 4", "too few wins to tell");
    says("--set drawn=100", "No match is won or lost.");
}

#[test]
fn rule_files_with_different_players_and_actions_are_compared() {
    let workspace = lottery();
    workspace.write("queue.rules", queue(3));
    let text = balance(&workspace, "lottery.rules queue.rules --games 500").success();
    assert_says(&text, "game seat 1 wins seat 2 wins seat 3 wins draws steps lottery.rules");
    assert_says(&text, "Roll 100.0% Try 100.0%");
    assert_says(&text, "Closest to even of all: lottery.rules.");

    let report =
        balance(&workspace, "lottery.rules queue.rules --games 2000 --sweep odds=35..65:15 --json").json();
    assert_eq!(points(&report)[3]["game"], "queue.rules");
    assert_eq!(report["rule_files"][0]["closest_to_even"]["point"], 1);
    assert_eq!(report["rule_files"][1]["closest_to_even"]["point"], 3);
    assert_eq!(report["closest_to_even"]["point"], 1);
}

#[test]
fn a_title_cannot_command_the_terminal() {
    let workspace = Workspace::new();
    workspace.write("a\u{1b}[2J.rules", queue(2).replace("Queue", "Que\u{9b}ue"));
    let mut command = workspace.command(&["balance", "a\u{1b}[2J.rules", "tic_tac_toe", "--games", "9"]);
    let text = String::from_utf8(command.env("CLICOLOR_FORCE", "1").output().unwrap().stdout).unwrap();
    assert!(
        text.contains("a␛[2J.rules") && !text.contains("\u{1b}[2J") && !text.contains('\u{9b}'),
        "{text}"
    );
}

#[test]
fn a_game_with_a_score_gets_its_mean() {
    let workspace = Workspace::new();
    let rules = "game \"Die\"\nparam sides = 6\nplayer ann\nstat pips = 0\n\
                 action Roll { pips = random(1 to sides) }\nscore pips\nend when ann.pips > 0\n";
    workspace.write("die.rules", rules);
    let report = balance(&workspace, "die.rules --json").json();
    assert!((points(&report)[0]["mean_score"][0].as_f64().unwrap() - 3.5).abs() < 0.06, "{report}");
    assert_says(&balance(&workspace, "die.rules --set sides=1").success(), "The mean score is 1.0 for ann.");
    assert_says(&balance(&workspace, "die.rules --sweep sides=1..2").success(), "steps score 1 100.0%");
    assert!(points(&balance(&lottery(), "lottery.rules --json").json())[0]["mean_score"].is_null());
}

#[test]
fn losses_that_no_rule_asks_for_are_pointed_out() {
    let workspace = Workspace::new();
    // One time in four, the only action is illegal from the start.
    let rules = "game \"Stuck\"\nplayer ann\nvar luck = 0\non start { luck = random(1 to 4) }\n\
                 action Go { when luck > 1\n win }\n";
    workspace.write("stuck.rules", rules);
    let share =
        points(&balance(&workspace, "stuck.rules --json").json())[0]["forfeit_share"].as_f64().unwrap();
    assert!((share - 0.25).abs() < 0.015, "{share}");
    assert_says(&balance(&workspace, "stuck.rules").success(), "a player lost by having no legal action");

    workspace.write("stuck.rules", format!("{rules}on illegal {{ lose }}\n"));
    assert_eq!(points(&balance(&workspace, "stuck.rules --json").json())[0]["forfeit_share"], 0.0);
    assert!(!balance(&workspace, "stuck.rules").success().contains("on illegal"));
}

#[test]
fn a_score_that_fails_in_an_unfinished_match_is_left_out() {
    let workspace = Workspace::new();
    let rules = "game \"Late\"\nplayer ann\nstat hits = 0\naction Try { hits += random(0 to 1) }\n\
                 score 12 / hits\nend when ann.hits > 0\n";
    workspace.write("late.rules", rules);
    let report = balance(&workspace, "late.rules --max-steps 1 --json").json();
    let point = &points(&report)[0];
    assert!((point["unfinished_share"].as_f64().unwrap() - 0.5).abs() < 0.02, "{point}");
    assert_eq!(point["mean_score"], json!([12.0]));
}
