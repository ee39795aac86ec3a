//! Kinds, their sets and fields, and the layers that hold their members.

use gridlaw::Code;

use super::harness::{fails, holds, plays, stops};

const UNITS: &str = "kind unit {
  knight { health = 12, reach = 1 }
  archer { health = 7, reach = 3 }, healer { reach = 2, health = 6 }
}
";

const PICTURED: &str = "terrain floor '.' 'K' 'k'
terrain throne 'K' 'k'
player a 'K' 'R'
player b 'k' 'r'
kind piece { king 'K' 'k', rook 'R' 'r', pawn }
kind shade { light 'K' 'R', dark 'k' }
board [\"K.r\", \"R.k\"]
layer man: piece
";

#[test]
fn sets_of_members_have_the_operations_of_sets() {
    holds(
        UNITS,
        "unit == [healer, knight, archer] and count(unit) == 3
         knight in unit and healer not in [knight, archer]
         knight | archer == unit - healer
         [knight, archer] & [archer, healer] == archer
         only(unit - knight - healer) == archer and knight != archer
         unit - unit == none and unit & [] == []
         union(u in unit: if u.reach > 1 then u else nothing) == [archer, healer]
         union(p in players: p) == players and players - a - b == none",
    );
}

#[test]
fn nothing_is_the_empty_set_and_is_in_no_set() {
    let rules = format!("{UNITS}var held: unit = nothing\nvar bag: set of unit = held");
    holds(
        &rules,
        "held == nothing and held not in unit and bag == none
         unit - held == unit and count([held, knight]) == 1",
    );
}

#[test]
fn the_last_of_63_members_is_not_nothing() {
    let members: Vec<String> = (1..=63).map(|n| format!("m{n} {{ n = {n} }}")).collect();
    let rules = format!(
        "kind many {{ {} }}\nvar held: many = nothing\nvar bag = many\nvar seen[m in many] = m.n
         action Take(m in bag) {{\nbag -= held\nheld = m\n}}",
        members.join(", ")
    );
    let script = "expect count(bag | held) == 63 and held not in bag and sum(m in bag: seen[m]) == 2016
                  a: Take(m63); b: Take(m1); expect held == m1 and bag == many - m63";
    plays(&rules, script);
}

#[test]
fn members_go_in_declared_order() {
    let rules = format!(
        "{UNITS}var log = 0\non start {{ for u in [healer, knight, archer] {{ log = 10 * log + u.reach }} }}"
    );
    holds(&rules, "log == 132");
}

#[test]
fn a_field_of_any_type_is_read_from_a_member_that_changes() {
    let rules = "board 2 by 3
kind k {
  x { n = 1, yes = true, at = (0, 1), way = up, who = a, span = 1 to 2, area = row(0), ways = sides, side = none, next = y, rest = k }
  y { n = -4, yes = false, at = nowhere, way = 2 * left, who = b, span = 3 to 9, area = (1, 1), ways = [stay], side = players, next = nothing, rest = x }
}
var it = x
action Turn { it = it.next }";
    let script = "expect it.n == 1 and it.yes and it.at == (0, 1) and it.way == up and it.who == a
        expect count(it.span) == 2 and it.area == row(0) and it.ways == sides and it.side == none and it.rest == k
        a: Turn; b: Pass
        expect it.n == -4 and not it.yes and it.at == nowhere and it.way == 2 * left and it.who == b
        expect count(it.span) == 7 and it.area == [(1, 1)] and it.ways == [stay] and it.side == players
        expect it.next == nothing and it.rest == [x]";
    plays(rules, script);
    stops(Code::RunTime, rules, "a: Turn; b: Turn; expect it.n == 0");
}

#[test]
fn a_field_reads_params_and_other_fields_but_not_itself() {
    let rules = "param base = 2\nkind k { x { n = base, m = y.n + 1 }, y { n = 3 * base, m = x.n } }";
    plays(rules, "set base = 5; expect x.m == 16 and y.m == 5");
    fails(Code::Circular, "kind k { x { n = 1 }, y { n = x.n } }");
    fails(Code::NotAvailable, "kind k { x { n = step } }");
}

#[test]
fn set_replaces_one_field_or_a_param_of_a_kind() {
    let rules = format!("{UNITS}param lead = knight\nparam rest: set of unit = none\nvar hp = lead.health");
    plays(&rules, "set knight.health = 14; expect hp == 14 and archer.health == 7");
    plays(&rules, "set lead = healer; set rest = [knight]; expect hp == 6 and rest == knight");
    stops(Code::TypeMismatch, &rules, "set knight.health = true");
    stops(Code::TypeMismatch, &rules, "set lead = 3");
}

#[test]
fn members_of_two_kinds_do_not_mix() {
    for condition in ["knight == red", "red in unit", "unit | suit == none", "count([knight, red]) == 2"] {
        fails(Code::TypeMismatch, &format!("{UNITS}kind suit {{ red }}\ndraw when {condition}"));
    }
}

#[test]
fn a_chosen_member_must_be_in_its_domain() {
    let rules = format!("{UNITS}stat left = unit\naction Spend(u in left) {{ left -= u }}");
    plays(&rules, "a: Spend(archer); b: Spend(knight); expect a.left & b.left == healer");
    stops(Code::IllegalAction, &rules, "a: Spend(archer) Spend(archer); b: Pass Pass");
}

#[test]
fn a_character_belongs_to_a_player_a_member_of_each_kind_and_terrains() {
    holds(
        PICTURED,
        "king.home == throne and throne == [(0, 0), (1, 2)] and count(floor) == 4
         a.home == light.home and dark.home == [(1, 2)] and pawn.home == none",
    );
}

#[test]
fn a_layer_of_a_kind_starts_as_pictured_unless_it_has_a_start_value() {
    holds(
        &format!("{PICTURED}layer under = pawn\nlayer over: piece = nothing"),
        "man[(0, 0)] == king and man[(0, 2)] == rook and man[(0, 1)] == nothing
         where(man, rook) == [(0, 2), (1, 0)] and where(man, [king, rook]) == board - column(1)
         where(man, nothing) == column(1) and where(man, none) == none
         where(under, pawn) == board and where(over, piece) == none",
    );
    plays(PICTURED, "map [\"r.K.\"]; expect where(man, king) == [(0, 2)] and man[(0, 0)] == rook");
}

#[test]
fn where_searches_a_layer_of_numbers_on_a_board_of_several_words() {
    let rules = "board 9 by 15\nlayer heat = 0\non start { for c in board { heat[c] = c.row - 2 } }";
    holds(
        rules,
        "where(heat, 6) == row(8) and where(heat, -2 to -1) == row(0) | row(1)\nwhere(heat, 7) == none",
    );
}
