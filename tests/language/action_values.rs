//! The built-in kind `action`, and `extend every action`.

use gridlaw::Code;

use super::harness::{fails, holds, plays, stops};

const ROWS: &str = "var log = 0
action Note(digit: int) { log = 10 * log + digit }
action One = Note(1)
action Own for a = Note(2)
action Own for b = Note(3) { log = 10 * log + 4 }
action Pick(n in 5 to 6) { log = 10 * log + n }
";

#[test]
fn the_members_are_the_names_of_the_rows() {
    holds(ROWS, "actions == [Pass, One, Own, Pick] and count(actions) == 4 and One != Own");
    fails(Code::UnknownName, &format!("{ROWS}var it = Note"));
}

#[test]
fn a_bare_name_is_a_row_only_if_nothing_else_has_it() {
    plays(&format!("{ROWS}param One = 7"), "a: One; b: Pass; expect One == 7 and log == 1");
}

#[test]
fn this_is_the_row_and_not_its_family() {
    let rules = format!(
        "{ROWS}stat last: action = nothing\neffect keep() {{ last = this }}\nextend every action {{ keep() }}"
    );
    plays(
        &rules,
        "a: One; b: Own; expect a.last == One and b.last == Own; a: Pick(6); b: Pass; expect a.last == Pick",
    );
    fails(Code::NotAvailable, &format!("{rules}\non illegal {{ keep() }}"));
}

#[test]
fn a_player_s_action_is_nothing_unless_a_legal_one_was_chosen() {
    let rules = format!(
        "{ROWS}stat chose = One\naction Never {{ when log < 0 }}\naction Stop {{ cancel foe }}\non illegal {{ }}
         after step {{ for p in players {{ p.chose = p.action }} }}"
    );
    plays(&rules, "a: Never; b: Own; expect a.chose == nothing and b.chose == Own");
    plays(&rules, "a: Stop; b: Pick(5); expect b.chose == Pick and log == 0");
    plays(
        &format!("{rules}\nturns alternate"),
        "a: Own; b: Pass; expect a.chose == nothing and b.chose == Pass",
    );
    fails(Code::NotAvailable, "action Peek { when foe.action == Pass }");
}

#[test]
fn every_action_gains_the_blocks_in_order_after_its_own() {
    let every = "extend every action { log = 10 * log + 8 }\nextend every action { log = 10 * log + 9 }\n";
    plays(&format!("{every}{ROWS}"), "a: Pick(5); b: Own; expect log == 5893489");
}

#[test]
fn every_action_gains_clauses_and_costs() {
    let rules = format!(
        "{ROWS}stat gold = 3\nvar price[row in actions] = if row == One then 2 else 0
         extend every action {{\nlet due = price[this]\ncost gold: due\nprice[this] = due + 1\n}}"
    );
    plays(&rules, "a: One Pick(5); b: Own Own; expect a.gold == 1 and b.gold == 2 and price[Own] == 2");
    stops(Code::IllegalAction, &rules, "a: One One; b: Pass Pass");
}

#[test]
fn the_block_sees_none_of_an_action_s_own_names() {
    fails(Code::UnknownName, &format!("{ROWS}extend every action {{ log += digit }}"));
    let rules = format!(
        "{ROWS}param n = 7\nextend every action {{\nlet digit = n\nwhen digit == 7\nlog = 10 * log + digit\n}}"
    );
    plays(&rules, "a: Pick(5); b: One; expect log == 5717");
}

#[test]
fn the_block_may_give_every_row_its_priority() {
    let rules = format!(
        "{ROWS}priority early > late\nextend every action {{ priority late }}\nafter early {{ log = 9 }}"
    );
    plays(&rules, "a: One; b: Pass; expect log == 91");
}

#[test]
fn the_rows_are_limited_only_if_an_action_is_a_value() {
    let rows = |count: usize| (1..count).map(|n| format!("action A{n} {{ }}\n")).collect::<String>();
    holds(&rows(63), "count(actions) == 63");
    plays(
        &format!("{}var n = 0\nextend every action {{ n += 1 }}", rows(64)),
        "a: A63; b: A1; expect n == 2",
    );
    fails(Code::LimitMembers, &format!("{}var it = A1", rows(64)));
}
