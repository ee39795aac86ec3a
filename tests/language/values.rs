//! Precedence, layout, names and run-time errors.

use gridlaw::Code;

use super::harness::{holds, plays, stops};

#[test]
fn operators_bind_in_the_defined_order() {
    holds(
        "board 3 by 4",
        "-7 / 2 == -4
         2 + 3 * 4 == 14
         10 - 3 - 2 == 5
         24 / 4 / 2 == 3
         2 * 7 % 4 == 2
         - -3 == 3
         -(1, 2).col == -2
         count(row(0) | row(1) & column(0)) == 5
         count(row(1) & row(0) + down) == 4
         count(row(0) | row(1) - column(0)) == 7
         (1, 1) + 2 * right + up == (0, 3)
         3 in 1 + 1 to 2 * 2
         (0, 0) in row(2) | column(0)
         not 1 == 2
         not 5 in 1 to 3
         not (not false and false)
         true or true and false
         (if true then 1 else 2 + 10) == 1
         (1 + if false then 1 else 2 + 10) == 13
         (if false then 1 else if false then 2 else 3) == 3
         not (if true then false else false or true)",
    );
}

#[test]
fn comparisons_do_not_chain() {
    stops(Code::Syntax, "", "expect 1 < 2 < 3");
    stops(Code::Syntax, "", "expect 1 == 1 == true");
}

#[test]
fn a_statement_goes_on_inside_brackets_and_next_to_an_operator() {
    holds(
        "board 3 by 3
         def trailing = 1 + // a comment
           2
         def leading = 10
           // a comment

           - 4
         def bracketed = max(
           1,
           (2
           )
         )
         def worded = false
           or true
         def summed = sum(
           n
           in 1 to 3
           : n
         )
         def picked = (if
           false then 1
           else 2)
         def corner = (
           2
           , 2
         )
         def chained = (corner
           .row)
         def absent = (1 not
           in 2 to 3)",
        "trailing == 3 and leading == 6 and bracketed == 2 and worded
         summed == 6 and picked == 2 and chained == 2 and absent",
    );
}

#[test]
fn keywords_serve_as_names() {
    let words = "to cost when let for lose win cancel again priority score end draw test set seed map given \
                 expect play game param stat var def action turns on after start by min max override remove";
    for word in words.split_whitespace() {
        plays(
            &format!(
                "stat {word} = 3\naction Go {{\ncost {word}: 1\nwhen {word} > 0\n{word} += {word}\n{word} = {word} + 1\n}}"
            ),
            &format!("given b.{word} = 4; a: Go; b: Go; expect a.{word} == 5 and b.{word} == 7"),
        );
        plays(
            &format!(
                "var n = 0\naction Go({word} in 1 to 3) {{\nwhen {word} > 1\nlet m = {word}\nn += m\n}}"
            ),
            "a: Go(2); b: Go(3); expect n == 5",
        );
        plays(
            &format!("var {word} = 0\non start {{\nlet n = 2\n{word} = n\n{word} += 1\n{word} *= 2\n}}"),
            &format!("expect {word} == 6"),
        );
    }
}

#[test]
fn a_layer_called_to_does_not_continue_the_line_above() {
    holds("board 1 by 1\nlayer to = 0\non start {\nlet n = 2\nto[(0, 0)] = n\n}", "to[(0, 0)] == 2");
}

#[test]
fn a_name_that_begins_with_a_keyword_is_a_name() {
    holds(
        "def notch = 1\ndef order = 2\ndef inch = 3\ndef iffy = notch\ndef total = order",
        "iffy + total == inch",
    );
}

#[test]
fn a_users_name_shadows_a_built_in() {
    holds(
        "board 2 by 2\nparam rows = 9\nvar round = 7\ndef count(n: int) = n + 1\ndef up = 5\nstat home = 4",
        "rows == 9 and round == 7 and count(1) == 2 and up == 5 and a.home == 4
         sum(step in 2 to 3: step) == 5",
    );
}

#[test]
fn priorities_have_their_own_namespace() {
    plays(
        "stat speed = 1\npriority speed > a\naction Pass {\npriority speed\nspeed += 1\n}",
        "a: Pass; b: Pass; expect a.speed == 2",
    );
}

#[test]
fn a_def_keeps_its_parameters_apart_from_its_callers() {
    holds(
        "def twice(x: int) = x + x
         def less(x: int, y: int) = x - y
         def swapped(x: int, y: int) = less(y, x)
         def triangle(n: int) = sum(i in 1 to n: i)",
        "twice(twice(3)) == 12 and swapped(1, 5) == 4 and less(less(9, 1), less(5, 2)) == 5
         sum(i in 1 to 3: triangle(i) * i) == 25 and triangle(triangle(3)) == 21",
    );
}

#[test]
fn pictures_are_centred_patterns() {
    holds(
        "board 5 by 5",
        r####"[".#.", "#.#", ".#."] == sides and sides | diagonals == around
           ["#.."] == [left] and ["#", ".", "."] == [up] and ["....#"] == [2 * right]
           around - sides == diagonals and around & [up, stay] == [up] and [up, stay] + down == [stay, down]
           sides - [sum(n in 1 to 20: n) / 210 * up] == [left, right, down]
           count([up, up]) == 1 and count((0, 0) + ["###"]) == 2
           nowhere + sides == none and nowhere + up == nowhere and (0, 0) + up + down == nowhere"####,
    );
}

#[test]
fn loops_go_row_by_row() {
    plays(
        "board 9 by 9\nvar seen = 0\non start { for c in (8, 0) | (0, 7) | (0, 1) { seen = seen * 100 + c.row * 10 + c.col } }",
        "expect seen == 10780",
    );
}

#[test]
fn faulty_arithmetic_is_an_error_only_when_it_is_reached() {
    let faults = [
        "1 / zero",
        "1 % zero",
        "largest + 1",
        "-largest - 2",
        "largest * 2",
        "(-largest - 1) / -1",
        "abs(-largest - 1)",
        "-(-largest - 1)",
        "sum(i in 1 to 2: largest)",
        "count(zero to largest)",
        "min(i in 1 to zero: i)",
        "only(row(zero)).row",
        "only(row(zero - 1)).row",
        "(zero - 1, 0).row",
        "distance((zero - 1, 0), (0, 0))",
        "random(1 to zero)",
        "count(board + largest * down * 2)",
        "depth[(zero - 1, 0)]",
    ];
    for fault in faults {
        let rules = format!(
            "board 2 by 2\nlayer depth = 0\nvar zero = 1\nvar largest = 0\nvar n = 0
             on start {{\nzero = 0\nlargest = 9223372036854775807\n}}
             action Reach {{ n = 0 * ({fault}) }}
             action Avoid {{ if zero == 0 or {fault} > 0 {{ n += if zero > 0 and {fault} > 0 then {fault} else 1 }} }}"
        )
;
        stops(Code::RunTime, &rules, "a: Reach; b: Pass; expect unfinished");
        plays(&rules, "a: Avoid; b: Pass; expect n == 1");
    }
}

#[test]
fn a_constant_fault_behind_a_guard_is_no_error() {
    holds("param n = 0\ndef share = if n == 0 then 0 else 10 / n", "share == 0 and (n == 0 or 1 / n == 1)");
}

#[test]
fn the_extremes_of_numbers_are_exact() {
    for kind in ["param", "var"] {
        let stir = if kind == "var" { "action Stir { big -= 1 }" } else { "" };
        holds(
            &format!("board 3 by 3\n{kind} big = 9223372036854775807\n{stir}"),
            "(-big - 1) % -1 == 0 and (-big - 1) / 2 == -4611686018427387904 and big / -2 == -4611686018427387904
             count(n in big - 1 to big: n > 0) == 2 and count(n in -big - 1 to -big: n < 0) == 2
             (1, 1) + big * down == nowhere and board + big * right == none and board - big * right == none
             slide((1, 1), big * left) == (1, 0) and slide((1, 1), big * down) == (2, 1)
             ray((1, 1), big * down, board) == none and row(big) == none and not line(board, big)
             (big, big) == nowhere and (1, 1) not in (1, 1) + [big * down]",
        );
    }
}
