//! Stats and vars with a value for each key.

use gridlaw::Code;

use super::harness::{fails, holds, plays, stops};

const SQUAD: &str = "kind unit { knight { health = 12 }, archer { health = 7 } }
player a
player b { hp = u.health - 2 }
stat hp[u in unit] = u.health, min u.health / 4, max u.health
action Change(u in unit, by in -20 to 20) { foe.hp[u] += by }
";

#[test]
fn start_values_and_bounds_go_by_key() {
    holds(SQUAD, "a.hp[knight] == 12 and a.hp[archer] == 7 and b.hp[knight] == 10 and b.hp[archer] == 5");
    plays(
        SQUAD,
        "a: Change(archer, 20); b: Change(knight, -20); expect b.hp[archer] == 7 and a.hp[knight] == 3",
    );
    plays(
        SQUAD,
        "a: Change(knight, 20); b: Change(archer, -20); expect b.hp[knight] == 12 and a.hp[archer] == 1",
    );
    plays(
        SQUAD,
        "given a.hp[archer] -= 99; given b.hp[knight] = 99; expect a.hp[archer] == 1 and b.hp[knight] == 12",
    );
}

#[test]
fn a_start_value_is_drawn_for_each_key() {
    holds("var die[i in 1 to 40] = random(1 to 6)", "any(i in 1 to 40: die[i] != die[1])");
}

/// Each case is a domain, two of its keys, and a value of the keys' type that is not among them.
#[test]
fn any_constant_domain_gives_the_keys() {
    let cases = [
        ("-3 to 2", "-3", "2", "3"),
        ("-3 to 2", "0", "-1", "-9223372036854775807"),
        ("9223372036854775806 to 9223372036854775807", "9223372036854775806", "9223372036854775807", "-2"),
        ("column(1)", "(0, 1)", "(2, 1)", "(1, 0)"),
        ("board", "(0, 0)", "(2, 2)", "nowhere"),
        ("[right, up]", "up", "right", "left"),
        ("[a, c]", "a", "c", "b"),
        ("[x, z]", "z", "x", "y"),
        ("k", "z", "x", "nothing"),
    ];
    for (domain, one, other, outside) in cases {
        let rules = format!(
            "board 3 by 3\nplayer a\nplayer b\nplayer c\nturns alternate\nkind k {{ x, y, z }}
             var t[key in {domain}] = if key == {one} then 5 else 0\nvar at = {other}
             action Add {{\nt[at] += 1\nat = {outside}\n}}"
        );
        let script =
            format!("a: Add; expect t[{one}] == 5 and t[{other}] == 1 and sum(key in {domain}: t[key]) == 6");
        plays(&rules, &script);
        stops(Code::RunTime, &rules, "a: Add; b: Add");
    }
}

#[test]
fn an_entry_holds_any_type() {
    let rules = "board 9 by 9\nkind k { x, y }
stat area[i in 0 to 2] = row(i)
stat way[i in 0 to 2] = i * down
stat ways[i in 0 to 2] = sides
stat span[i in 0 to 2] = 0 to i
stat bag[i in 0 to 2]: set of k = none
stat seen[i in 0 to 2] = false
action Mark(i in 0 to 2) {
  area[i] |= row(8)
  way[i] += left
  ways[i] = diagonals
  span[i] = 1 to 9
  bag[i] |= y
  seen[i] = true
}";
    let script = "a: Pass; b: Mark(1)
        expect b.area[1] == row(1) | row(8) and b.area[2] == row(2) and a.area[1] == row(1)
        expect b.way[1] == down + left and b.way[2] == 2 * down and b.ways[1] == diagonals and b.ways[0] == sides
        expect count(b.span[1]) == 9 and count(b.span[2]) == 3 and b.bag[1] == y and a.bag[1] == none
        expect count(i in 0 to 2: b.seen[i]) == 1";
    plays(rules, script);
}

#[test]
fn a_key_is_worked_out_once_in_a_compound_assignment() {
    let rules = "var t[i in 1 to 6] = 10 * i\non start { for _n in 1 to 5 { t[random(1 to 6)] += 1 } }";
    holds(rules, "sum(i in 1 to 6: t[i]) == 215 and all(i in 1 to 6: t[i] / 10 == i)");
}

#[test]
fn an_entry_s_bounds_give_a_chosen_range_its_own() {
    let rules =
        "var pit[i in 1 to 3] = i, min 0, max i\naction Take(i in 1 to 3, n in 1 to pit[i]) { pit[i] -= n }";
    plays(rules, "a: Take(3, 3); b: Take(2, 1); expect pit[3] == 0 and pit[2] == 1");
    stops(Code::IllegalAction, rules, "a: Take(2, 3); b: Pass");
}

#[test]
fn the_keys_are_constant_and_follow_the_settings() {
    let rules = "param pits = 2\nvar pit[i in 1 to pits] = 4";
    plays(rules, "set pits = 4096; expect pit[4096] == 4");
    stops(Code::LimitState, rules, "set pits = 4097");
    stops(Code::BadValue, rules, "set pits = 0");
    fails(Code::NotAvailable, "var pit[i in 1 to step] = 4");
    fails(Code::Circular, "var pit[i in 1 to 3] = pit[1]");
}
