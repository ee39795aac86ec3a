//! What the standard layout is.

use gridlaw::{Code, Source, format};

use super::formatted;

#[track_caller]
fn assert_layout(name: &str, written: &str, expected: &str) {
    assert_eq!(formatted(name, written), expected);
    assert_eq!(formatted(name, expected), expected);
}

#[track_caller]
fn assert_rules(written: &str, expected: &str) {
    assert_layout("a.rules", written, expected);
}

#[test]
fn spaces_follow_the_job_of_each_symbol() {
    assert_rules(
        "def f ( a:int,b in 1 to 2 )=-a- -b*(a+b)",
        "def f(a: int, b in 1 to 2) = -a - -b * (a + b)\n",
    );
    assert_rules("def f=not(p . hp [ 0 ]in[1,2])", "def f = not (p.hp[0] in [1, 2])\n");
    assert_rules("on start{win(a)}\non stuck{draw (a)}", "on start { win (a) }\non stuck { draw(a) }\n");
    assert_rules("terrain\u{a0}floor ' ''.'\naction A{}", "terrain floor ' ' '.'\naction A { }\n");
}

#[test]
fn indents_come_from_the_structure_alone() {
    let expected = include_str!("every_layout.rules").replace("\n                        // and on", "");
    let flat: String = expected.lines().map(|line| format!("\t{} \n", line.trim())).collect();
    assert_rules(&flat, &expected);
}

#[test]
fn a_block_with_a_line_break_is_opened_up() {
    assert_rules(
        "on start { if a { b = 1\nc = 2 }\nelse { d = 3 } }",
        "on start {\n  if a {\n    b = 1\n    c = 2\n  } else { d = 3 }\n}\n",
    );
    assert_rules(
        "on start { if a {\n}\n// why\nelse { } }",
        "on start {\n  if a {\n  }\n  // why\n  else { }\n}\n",
    );
}

#[test]
fn a_line_may_break_before_a_domain() {
    assert_rules("stat n[s in\nstatus] = 0", "stat n[s in\n  status] = 0\n");
    assert_layout(
        "a.match",
        "expect all(p in\nplayers: p.hp > 0)",
        "expect all(p in\n  players: p.hp > 0)\n",
    );
}

#[test]
fn blank_lines_are_single_and_never_at_an_edge() {
    assert_rules(
        "\n\n// a\n\n\n\non start {\n\na = 1\n\n\nb = 2\n\n}\n\n\n",
        "// a\n\non start {\n  a = 1\n\n  b = 2\n}\n",
    );
    assert_rules(" \n\n", "");
}

#[test]
fn a_picture_has_a_row_on_each_line_or_commas() {
    assert_rules("board [\"a .\" \"  b\",]", "board [\"a .\", \"  b\"]\n");
    assert_rules(
        "board [\"ab\", \"cd\",\n\n \"ef\"\n, \"gh\"]",
        "board [\n  \"ab\"\n  \"cd\"\n  \"ef\"\n  \"gh\"\n]\n",
    );
}

#[test]
fn an_optional_comma_ends_no_line_and_no_list() {
    assert_rules("kind k { a, b, // two\nc, }", "kind k {\n  a, b                  // two\n  c\n}\n");
    assert_rules("def f(a: int,) = g(\n[1,],\n2,\n)", "def f(a: int) = g(\n  [1],\n  2\n)\n");
}

#[test]
fn the_fields_of_members_line_up_by_their_width_on_screen() {
    assert_rules(
        "kind k {\npawn 'P' { a = 1 }\n犬夜叉犬夜 { a = 2 }\n\nx   { a = 3 }\n}",
        "kind k {\n  pawn 'P'   { a = 1 }\n  犬夜叉犬夜 { a = 2 }\n\n  x { a = 3 }\n}\n",
    );
}

#[test]
fn comments_share_a_column_unless_their_line_is_long() {
    let written = "\
var a = 1 // one
          // continued
// not continued

var a_rather_longer_name = 2// two
var a_name_that_is_too_long_for_any_column = 3       // three
";
    let expected = "\
var a = 1                       // one
                                // continued
// not continued

var a_rather_longer_name = 2    // two
var a_name_that_is_too_long_for_any_column = 3  // three
";
    assert_rules(written, expected);
}

#[test]
fn the_queues_of_a_script_begin_in_one_column() {
    assert_layout(
        "a.match",
        "play x\nbot a \"json\" time_ms = 5\na :Up*2   ! timeout\"late\"[Up  -]\nlonger:Go (1 ,2) -",
        "play x\nbot a \"json\" time_ms=5\na:      Up * 2 !timeout \"late\" [Up -]\nlonger: Go(1, 2) -\n",
    );
    assert_layout("a.match", "r: DOWN   LEFT\ng: UP     UP", "r: DOWN LEFT\ng: UP   UP\n");
    assert_rules("test \"t\" {\na:    Up\nlonger: Up\n}", "test \"t\" {\n  a: Up\n  longer: Up\n}\n");
}

#[test]
fn line_ends_marks_and_accents_stay_as_they_were_written() {
    for end in ["\r\n", "\r", "\r\r\n"] {
        let written = "\u{feff}var cafe\u{301}=1\n\n\n// e\u{301} \nvar b=2\u{1a}".replace('\n', end);
        let expected = "\u{feff}var cafe\u{301} = 1\n\n// e\u{301}\nvar b = 2\n\u{1a}".replace('\n', end);
        assert_rules(&written, &expected);
    }
    assert_rules("var a = 1\nvar b = 2\r\nvar c = 3\r\n", "var a = 1\r\nvar b = 2\r\nvar c = 3\r\n");
}

#[test]
fn only_a_syntax_error_stops_it() {
    assert_rules("game \"A\"  extends nowhere\nwin when typo", "game \"A\" extends nowhere\nwin when typo\n");
    let error = format(&Source::new("a.rules", "var a = (1\n")).unwrap_err();
    assert_eq!(error.diagnostics()[0].code(), Code::UnclosedBracket);
}
