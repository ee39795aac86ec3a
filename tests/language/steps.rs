//! The order within a step, turns, results and ranks.

use gridlaw::Outcome;
use proptest::collection::vec;
use proptest::prop_assert_eq;

use super::harness::{game, plays};
use crate::support::property;

const THREE: &str = "player a\nplayer b\nplayer c";

#[test]
fn hooks_and_actions_run_in_the_defined_order() {
    plays(
        "turns simultaneous, 2 steps\nvar log = 0
         action Go { log = log * 10 + 3 }
         action Slip { when log < 0 }
         on start { log = 1 }
         on illegal { log = log * 10 + 2 }
         after step { log = log * 10 + 4 }
         after round { log = log * 10 + 4 + round }",
        "expect round == 1 and step == 1; a: Go; b: Slip; expect log == 1234 and round == 1 and step == 2
         a: Pass; b: Pass; expect log == 123445 and round == 2 and step == 3",
    );
}

#[test]
fn a_marked_player_still_acts_and_is_alive_until_results() {
    plays(
        "var seen = 0\naction Kill { lose foe }\nafter step { seen = count(alive) }",
        "a: Kill; b: Kill; expect draw; expect seen == 2 and count(alive) == 0",
    );
}

#[test]
fn results_go_lose_win_end_draw() {
    let cases = [
        ("lose when me == a\nwin when me != c", "b wins"),
        ("win when me == a\nend when true\nscore if me == b then 1 else 0", "a wins"),
        ("end when true\ndraw when true\nscore if me == b then 1 else 0", "b wins"),
        ("draw when true\nscore if me == b then 1 else 0", "draw"),
        ("lose when me != c\ndraw when true", "c wins"),
        (
            "lose when me == a\nend when true\nscore if me == a then 9 else if me == b then -1 else -2",
            "b wins",
        ),
        ("win when me != a", "draw"),
        ("end when true", "draw"),
        ("lose when true", "draw"),
        ("lose when me == a", "unfinished"),
        ("on start { win c }", "c wins"),
    ];
    for (results, outcome) in cases {
        plays(&format!("{THREE}\n{results}"), &format!("expect {outcome}"));
    }
}

#[test]
fn results_are_judged_again_after_a_round_unless_the_match_is_over() {
    let rules = "var n = 0\nafter round { n += 1 }\nend when round > 1\naction Quit { lose }";
    plays(rules, "a: Pass; b: Pass; expect draw; expect n == 1");
    plays(rules, "a: Quit; b: Pass; expect b wins; expect n == 0");
}

#[test]
fn alternate_turns_skip_the_eliminated() {
    plays(
        &format!(
            "{THREE}\nturns alternate\nvar log = 0\nstat id = if me == a then 1 else if me == b then 2 else 3
             action Go {{ log = log * 10 + id }}\naction Kill(p in players) {{ lose p }}"
        ),
        "a: Go Kill(b) Go; b: Go; c: Go Go Go; expect log == 123313",
    );
}

#[test]
fn again_gives_one_more_turn_to_a_player_who_is_still_in() {
    let rules = format!(
        "{THREE}\nturns alternate\nvar last = c\naction Go {{ last = me }}\naction More {{ again }}\naction Fall {{\nagain\nlose\n}}"
    );
    plays(&rules, "a: More More Go; expect last == a and step == 4; b: Go; expect last == b");
    plays(&rules, "a: Fall; b: Go; expect last == b");
}

#[test]
fn a_player_with_no_legal_action_runs_on_illegal() {
    plays("action Pass { when me == a }\non illegal { lose }", "a: Pass; expect a wins");
}

#[test]
fn a_lone_player_plays_on_until_a_result() {
    for (action, outcome) in
        [("Pass", Outcome::Unfinished), ("Win", Outcome::Win(0)), ("Lose", Outcome::Loss)]
    {
        let game = game("player solo\naction Win { win }\naction Lose { lose }");
        let mut played = game.start(0).unwrap();
        played.step(&[game.action(0, action).ok()]).unwrap();
        assert_eq!(played.outcome(), outcome);
    }
}

#[test]
fn ranks_go_by_survival_and_then_by_score() {
    // For each player: the step in which they lose, and their score. The match ends after step 3.
    let fates = vec((1..6u64, 0..3u64), 2..=8);
    property::check("ranks", 42, fates, |fates| {
        let seat =
            |(seat, (last, points))| format!("player p{seat} {{ last = {last}, points = {points} }}\n");
        let players: String = fates.iter().copied().enumerate().map(seat).collect();
        let game = game(&format!(
            "{players}stat last = 0\nstat points = 0\nvar clock = 0\nafter step {{ clock += 1 }}
             lose when clock >= last\nend when clock == 3\nscore points"
        ));
        let mut played = game.start(0).unwrap();
        while !played.is_over() {
            let passes: Vec<_> = played.acting().map(|seat| game.action(seat, "Pass").ok()).collect();
            played.step(&passes).unwrap();
        }
        let end = (1..3).find(|&step| fates.iter().filter(|fate| fate.0 > step).count() < 2).unwrap_or(3);
        let standings: Vec<_> = fates.iter().map(|&(last, points)| (last.min(end + 1), points)).collect();
        let rank = |own| 1 + standings.iter().filter(|&other| other > own).count();
        prop_assert_eq!(played.steps(), end);
        prop_assert_eq!(played.ranks()?, standings.iter().map(rank).collect::<Vec<_>>());
        Ok(())
    });
}
