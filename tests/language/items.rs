//! Params, boards, players, stats, layers and defs.

use gridlaw::Code;

use super::harness::{holds, plays, stops};

#[test]
fn start_values_are_computed_in_dependency_order() {
    holds(
        "var total = sum(p in players: p.hp)
         stat hp = doubled + 1
         def doubled = 2 * base
         player a { base = 10 }
         player b
         stat base = unit
         var unit = size + 1
         param size = 2
         stat rival = foe.hp",
        "a.hp == 21 and b.hp == 7 and total == 28 and a.rival == 7 and b.rival == 21",
    );
}

#[test]
fn a_players_start_value_may_read_anothers() {
    holds("player a { hp = b.hp + 1 }\nplayer b\nstat hp = 5", "a.hp == 6 and b.hp == 5");
}

#[test]
fn circles_are_refused() {
    stops(Code::Circular, "var x = y\nvar y = x + 1", "expect x == 0");
    stops(Code::Circular, "def f(n: int) = f(n - 1) + 1", "expect f(1) == 0");
}

#[test]
fn bounds_clamp_every_write() {
    let rules = "param top = 10
        stat hp = 5, min -2, max top
        var pot = 0, max 3
        action Swing {\nhp += 100\nhp -= 1\npot += 9\n}
        action Hit { foe.hp *= -9 }";
    plays(rules, "a: Swing; b: Pass; expect a.hp == 9 and pot == 3; a: Hit; b: Pass; expect b.hp == -2");
    plays(rules, "set top = 7; given b.hp = 50; a: Swing; b: Pass; expect a.hp == 6 and b.hp == 7");
}

#[test]
fn a_layer_has_a_number_for_each_cell() {
    plays(
        "board 9 by 9\nlayer fuse = 2, min 0, max 5
         action Light(c in board) { fuse[c] += 9 }
         after step { for c in board { fuse[c] -= 1 } }",
        "given fuse[(4, 4)] = 0; a: Light((8, 8)); b: Pass
         expect fuse[(8, 8)] == 4 and fuse[(4, 4)] == 0 and sum(c in board: fuse[c]) == 83",
    );
}

#[test]
fn a_picture_gives_terrains_and_homes_and_a_map_replaces_it() {
    let rules = r##"board ["a#.", ".%b"]
        terrain wall '#' '%'
        terrain floor '.'
        player a 'a' '1'
        player b 'b'
        stat pos = only(home)"##;
    holds(
        rules,
        "wall == (0, 1) | (1, 1) and a.pos == (0, 0) and b.home == (1, 2) and rows == 2 and cols == 3",
    );
    plays(rules, r#"map ["b", "%", "1"]; expect wall == (1, 0) and a.pos == (2, 0) and cols == 1"#);
}

#[test]
fn a_def_speaks_for_the_player_who_uses_it() {
    plays(
        "stat hp = 5\ndef lead = hp - foe.hp\nstat seen = 0\naction Look { seen = lead }\nwin when lead > 2",
        "given b.hp = 7; a: Look; b: Look; expect a.seen == -2 and b.seen == 2",
    );
    stops(Code::NotAvailable, "stat hp = 5\ndef low = hp < 1\nend when low", "expect draw");
}

#[test]
fn groups_of_players_are_sets() {
    plays(
        "player a\nplayer b\nplayer c\nstat n = 0\nvar king = a\nvar party = players
         action Quit { lose }
         action Look {\nking = only(foes)\nking.n += 5\nparty -= me\nn = count(foes) + 10 * count(players - alive)\n}",
        "a: Pass Look; b: Quit; c: Pass Pass
         expect king == c and c.n == 5 and a.n == 11 and party == b | c and party & alive == c and b not in alive",
    );
}

#[test]
fn stats_of_every_type_are_kept_apart_by_seat() {
    plays(
        "board 10 by 20\nstat land = none\nstat way = up\nstat reach = sides\nvar target = a
         action Claim(n in 0 to 9) {\nland |= row(n)\nway = clockwise(way)\n}
         action Steal {\ntarget = foe\nland = target.land + down\ntarget.land = land + down\ntarget.reach = around\n}",
        "a: Claim(3) Pass; b: Claim(9) Steal
         expect b.land == row(4) and a.land == row(5) and a.way == right and a.reach == around and b.reach == sides",
    );
}

#[test]
fn settings_reach_all_that_depends_on_them() {
    let rules = "param side = 2\nparam area = side * side\nboard side by side + 1\nvar n = area";
    plays(rules, "set side = 9; expect n == 81 and count(board) == 90");
    plays(rules, "set area = -1; expect n == -1 and count(board) == 6");
}
