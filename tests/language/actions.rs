//! Costs, clauses, families and rows.

use gridlaw::Code;

use super::harness::{plays, stops};

#[test]
fn costs_may_take_a_stat_down_to_its_min_or_to_zero() {
    let rules = "stat mp = 5\nstat credit = 0, min -3\nstat slips = 0
        action Cast(n in 1 to 9) {\ncost mp: n\ncost mp: 1\n}
        action Borrow(n in 1 to 9) {\ncost mp: 1\ncost credit: n\n}
        on illegal { slips += 1 }";
    plays(rules, "a: Cast(4); b: Cast(5); expect a.mp == 0 and b.mp == 5 and b.slips == 1");
    plays(rules, "a: Borrow(3); b: Borrow(4); expect a.credit == -3 and b.credit == 0 and b.mp == 5");
}

#[test]
fn all_are_judged_on_one_state_and_pay_before_any_effect() {
    plays(
        "stat mp = 5\nstat seen = 0\naction Cast {\ncost mp: foe.mp\nwhen mp == 5\nseen = foe.mp + 1\n}",
        "a: Cast; b: Cast; expect a.mp == 0 and b.mp == 0 and a.seen == 1",
    );
}

#[test]
fn a_let_above_the_last_clause_keeps_its_value() {
    plays(
        "board 9 by 9\nvar n = 1\nvar zone = row(0)\nstat early = 0\nstat late = 0\nstat land = none
         action Go {
           let before = n
           let area = zone + down
           when before > 0
           let now = n
           early = before
           late = now
           land = area
           n += 1
           zone = none
         }",
        "a: Go; b: Go; expect b.early == 1 and b.late == 2 and b.land == row(1)",
    );
}

#[test]
fn a_let_may_hold_a_pattern_or_a_range_that_depends_on_the_state() {
    plays(
        "board 3 by 3\nstat way = up\nvar n = 2\nvar hit = none
         action Go {
           let flanks = [way, -way]
           let span = 1 to n
           when n > 0
           way = left
           hit |= (1, 1) + flanks
           n += count(span)
         }",
        "a: Go; b: Go; expect hit == (0, 1) | (2, 1) and n == 6",
    );
}

const FAMILY: &str = "var log = 0\nstat mp = 9\npriority fast > slow
    action Pass { priority slow }
    action Write(digit: int) {\npriority slow\ncost mp: 1\nlet old = log\nlog = old * 10 + digit\n}
    action One = Write(1)
    action Two = Write(2) {\npriority fast\ncost mp: digit\nwhen log == 0\nlog = log * 10 + digit + 1\n}";

#[test]
fn a_rows_block_follows_its_family_and_replaces_its_priority() {
    plays(FAMILY, "a: One; b: Two; expect log == 231 and a.mp == 8 and b.mp == 6");
    stops(Code::IllegalAction, FAMILY, "a: One Two; b: One One");
}

#[test]
fn a_setting_changes_one_rows_argument() {
    plays(FAMILY, "set Two.digit = 5; a: One; b: Two; expect log == 561 and b.mp == 3");
}

#[test]
fn a_rows_clause_does_not_freeze_a_let_among_the_familys_effects() {
    plays(FAMILY, "a: Two; b: Two; expect log == 2323");
}

#[test]
fn is_tests_a_row_or_its_family_in_this_step_only() {
    let rules = format!(
        "{FAMILY}\nstat code = 0\non illegal {{ }}
         after step {{ for p in players {{
           p.code = 0
           if p.action is Write {{ p.code += 1 }}
           if p.action is Two {{ p.code += 10 }}
           if p.action is not Pass {{ p.code += 100 }}
         }} }}"
    );
    plays(
        &rules,
        "a: One; b: Two; expect a.code == 101 and b.code == 111; a: Pass; b: Two; expect a.code == 0 and b.code == 100",
    );
    plays(
        &rules.replace("stat code", "turns alternate\nstat code"),
        "a: One; b: One; expect a.code == 100 and b.code == 101",
    );
}

#[test]
fn cancel_stops_only_what_has_not_run_and_refunds_nothing() {
    let rules = format!("{FAMILY}\naction Block {{\npriority slow\ncancel foe\n}}");
    plays(&rules, "a: Block; b: One; expect log == 0 and b.mp == 8; a: Pass; b: One; expect log == 1");
    plays(&rules, "a: Block; b: Two; expect log == 23");
    plays(&rules, "a: One; b: Block; expect log == 1");
}

#[test]
fn two_players_may_own_different_rows_of_one_name() {
    let rules = "stat n = 0\nstat seen = false
        action Add(k: int) { n += k }
        action Go for a = Add(1)
        action Go for b { n -= 7 }
        action Own for a = Add(3)
        after step { for p in players { p.seen = p.action is Go } }";
    plays(rules, "a: Go; b: Go; expect a.n == 1 and b.n == -7 and a.seen and b.seen");
    stops(Code::UnknownAction, rules, "a: Go; b: Own");
}

#[test]
fn rows_pass_arguments_of_every_type() {
    plays(
        "board 9 by 9\nstat land = none\nstat n = 0
         action Mark(at: cell, way: offset, shape: pattern, zone: cells, who: player, adds: bool) {
           who.land = (at + way + shape) & zone
           if adds { n = count(shape) }
         }
         action One = Mark((7, 7), down, sides, row(8), b, true)
         action Two = Mark((0, 0), stay, around, board, a, false)",
        "a: One; b: Two; expect b.land == (8, 6) | (8, 8) and count(a.land) == 3 and a.n == 4 and b.n == 0",
    );
}
