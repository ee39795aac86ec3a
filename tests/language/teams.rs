//! Teams, and players who have a seat only if the picture shows them.

use gridlaw::{Code, Outcome};

use super::harness::{fails, game, holds, plays, stops};

/// The teams are not declared in seat order.
const FOUR: &str = "player a\nplayer b\nplayer c\nplayer d
team east = d, b
team west = a, c
stat points = 0
var is_over = false
action Quit { lose }
action Claim { win }
action Crown(p in players) { win p }
action End { is_over = true }
end when is_over
score points
";

const TOGETHER: &str = "team all_of_us = a, b\naction Quit { lose }\naction Claim { win }\nvar is_over = false\naction End { is_over = true }\nend when is_over";

const OPTIONAL: &str = "terrain floor '.'
player a 'a'
player b 'b' '2' optional { gold = 7 }
player c 'c' optional
board [\"a.c\"]
stat gold = 1
";

#[test]
fn allies_and_foes_are_living_and_a_team_s_name_keeps_its_fallen() {
    holds(FOUR, "west == [a, c] and a.allies == c and a.foes == east and d.allies == b");
    let script = "a: Pass; b: Quit; c: Pass; d: Pass
                  expect unfinished; expect a.foes == d and d.allies == none and east == [b, d] and b.allies == d";
    plays(FOUR, script);
    holds("", "a.allies == none and a.foes == b");
}

#[test]
fn a_team_is_out_with_its_last_member_and_the_fallen_share_the_win() {
    let script = "a: Quit; b: Quit; c: Pass Pass; d: Pass Quit
                  expect west wins; expect a wins; expect east loses; expect b loses";
    plays(FOUR, script);
    plays(FOUR, "a: Quit; b: Quit; c: Quit; d: Quit; expect draw");
    stops(Code::ExpectFailed, FOUR, "a: Quit; b: Pass; c: Pass; d: Pass; expect west loses");
}

#[test]
fn a_member_s_win_is_the_team_s() {
    plays(FOUR, "a: Pass; b: Claim; c: Pass; d: Pass; expect east wins; expect d wins; expect west loses");
    plays(FOUR, "a: Pass; b: Claim; c: Pass; d: Claim; expect east wins");
    plays(FOUR, "a: Claim; b: Claim; c: Pass; d: Pass; expect draw");
    plays(FOUR, "a: Quit; b: Pass Crown(a); c: Pass Pass; d: Pass Pass; expect west wins");
    plays(FOUR, "a: Quit; b: Crown(a); c: Quit; d: Pass; expect east wins");
}

#[test]
fn win_and_lose_take_any_players() {
    let others = "b: Pass; c: Pass; d: Pass";
    plays(&format!("{FOUR}action Go {{ win east }}"), &format!("a: Go; {others}; expect east wins"));
    plays(&format!("{FOUR}action Go {{ lose foes }}"), &format!("a: Go; {others}; expect west wins"));
    plays(&format!("{FOUR}action Go {{ lose [b, c] }}"), &format!("a: Go; {others}; expect alive == [a, d]"));
}

#[test]
fn scores_add_up_by_team_with_those_of_the_fallen() {
    let end = "a: Quit; b: Pass End; c: Pass Pass; d: Pass Pass";
    plays(
        FOUR,
        &format!("given a.points = 3; given c.points = 3; given b.points = 5; {end}; expect west wins"),
    );
    plays(FOUR, &format!("given a.points = 3; given d.points = -2; given b.points = 5; {end}; expect draw"));
    let most = i64::MAX;
    plays(
        FOUR,
        &format!(
            "given a.points = {most}; given c.points = 1; given b.points = {most}; {end}; expect west wins"
        ),
    );
}

#[test]
fn ranks_go_by_team() {
    let game = game(&format!("{FOUR}player e\nteam alone = e"));
    let mut state = game.start(0).unwrap();
    for step in ["Quit Pass Pass Pass Quit", "Quit Pass Pass", "Pass Quit"] {
        let actions: Vec<_> =
            state.acting().zip(step.split(' ')).map(|(seat, name)| game.action(seat, name).ok()).collect();
        state.step(&actions).unwrap();
    }
    assert_eq!(state.outcome(), Outcome::TeamWin(1));
    assert_eq!(state.winners().collect::<Vec<_>>(), [0, 2]);
    assert_eq!(state.ranks().unwrap(), [1, 2, 1, 2, 3]);
}

#[test]
fn one_team_has_the_results_of_one_player() {
    for turns in ["turns simultaneous", "turns alternate"] {
        let rules = format!("{TOGETHER}\n{turns}");
        plays(&rules, "a: Quit; b: Quit; expect all_of_us loses");
        plays(&rules, "a: Pass; b: Claim; expect all_of_us wins; expect a wins");
        plays(&rules, "a: Quit; b: Pass; expect unfinished; b: End; expect all_of_us wins");
    }
    holds(TOGETHER, "a.foes == none and a.allies == b and a.foe == b");
}

#[test]
fn the_picture_decides_who_has_a_seat() {
    assert_eq!(game(OPTIONAL).players(), ["a", "c"]);
    plays(OPTIONAL, "map [\"c2a\"]; expect count(players) == 3 and b.gold == 7 and c.home == [(0, 0)]");
    plays(OPTIONAL, "map [\"..\"]; a: Pass; expect players == a");
    stops(Code::NotAvailable, OPTIONAL, "expect b.gold == 7");
}

#[test]
fn no_rule_names_an_optional_player_even_with_a_seat() {
    for rule in ["draw when c.gold == 0", "action Own for c { }", "param lead = c", "def rich = c.gold > 3"] {
        fails(Code::NotAvailable, &format!("{OPTIONAL}{rule}"));
    }
}

#[test]
fn a_team_has_only_its_seated_players() {
    let rules = format!("{OPTIONAL}team ends = a, c\nteam middle = b\naction Quit {{ lose }}\nshow b as red");
    plays(&rules, "expect middle == none; a: Quit; c: Quit; expect ends loses");
    plays(&rules, "map [\"ab\"]; expect ends == a; a: Quit; b: Pass; expect middle wins");
}

#[test]
fn only_seated_players_count_towards_the_limit() {
    let players: String = (1..=9).map(|n| format!("player p{n} '{n}' optional\n")).collect();
    let rules = format!("{players}board [\"19\"]");
    plays(&rules, "map [\"23456789\"]; expect count(players) == 8");
    stops(Code::LimitPlayers, &rules, "map [\"123456789\"]");
}
