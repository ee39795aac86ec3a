//! Hints for what people bring from other languages, and an example of each kind of line.

use super::Rule;
use super::lexer::{Token, TokenKind};
use super::parse_error::Scene;
use crate::base::diagnostic::wording::{brief, quoted};
use crate::base::diagnostic::{Code, Diagnostic, Source, Span};

pub(super) const ITEM_KEYWORDS: [&str; 24] = [
    "game", "param", "board", "edges", "terrain", "player", "stat", "var", "layer", "def", "turns",
    "priority", "action", "on", "after", "lose", "win", "end", "draw", "score", "test", "override", "remove",
    "extend",
];
pub(super) const STATEMENT_KEYWORDS: [&str; 10] =
    ["priority", "cost", "when", "let", "if", "for", "lose", "win", "cancel", "again"];
/// A test has all but the first.
pub(super) const SCRIPT_KEYWORDS: [&str; 9] =
    ["play", "set", "seed", "map", "given", "expect", "agent", "digest", "limit"];

pub(super) fn foreign_token(token: Token, source: &Source) -> Diagnostic {
    let span = source.span(token.range());
    let first = span.part(0..token.text.chars().next().map_or(0, char::len_utf8));
    match token.kind {
        TokenKind::CurlyQuoted => Diagnostic::new(Code::ForeignSyntax, "these quotes are curly")
            .label(&span, "as a word processor writes them")
            .with_help("use straight quotes: `\"` around text, and `'` around one character"),
        TokenKind::ColourCode => Diagnostic::new(Code::ForeignSyntax, "this is a terminal's colour code")
            .label(&span, "pasted with the text")
            .with_help("remove it, or copy the text again without its colours"),
        _ if first.text() == "#" => Diagnostic::new(Code::ForeignSyntax, "`#` does not begin a comment")
            .label(&first, "not a comment")
            .with_help("begin a comment with `//`"),
        _ => Diagnostic::new(Code::ForeignSyntax, "there are no `/* */` comments")
            .label(&span, "not a comment")
            .with_help("begin each line of a comment with `//`"),
    }
}

pub(super) fn recognise(scene: &Scene) -> Option<Diagnostic> {
    let after_value = scene.expects(Rule::and);
    let first = scene.before.first().copied();
    let opener = first
        .filter(|_| scene.openers == STATEMENT_KEYWORDS)
        .filter(|first| matches!(first.text, "while" | "elif"));
    let token = opener.or(scene.found)?;
    let (before, after) = scene.source.text().split_at(token.start);
    let is_inside_a_word =
        before.ends_with(char::is_alphabetic) && after[token.text.len()..].starts_with(char::is_alphabetic);
    let (message, help) = match token.text {
        ";" | "^" | "?" if is_inside_a_word => return None,
        ";" => ("a line does not end with `;`", "remove it, and put each statement on its own line"),
        "&&" => ("`&&` is not an operator", "write `and`"),
        "||" => ("`||` is not an operator", "write `or`"),
        "!" if !after_value => ("`!` is not an operator", "write `not`"),
        "=" if after_value && !scene.expects(Rule::assign) => {
            ("`=` gives a value, but does not compare", "write `==`")
        }
        "==" if scene.expects(Rule::assign) || scene.expects(Rule::equals) => {
            ("`==` compares, but does not give a value", "write `=`")
        }
        "===" => ("`===` is not an operator", "write `==`"),
        "<>" | "!==" => ("this is not an operator", "write `!=`"),
        "=<" => ("`=<` is not an operator", "write `<=`"),
        "=>" => ("`=>` is not an operator", "write `>=`"),
        ".." | "..." | "..=" => {
            ("a range is not written with dots", "write `to`, as in `1 to 6`; both ends are included")
        }
        "." if follows_number(scene) => ("numbers are whole", "scale up: for half of `x`, write `x / 2`"),
        "++" => ("`++` is not an operator", "write `+= 1`"),
        "--" if scene.expects(Rule::assign) => ("`--` is not an operator", "write `-= 1`"),
        "**" | "^" if after_value => ("there is no power operator", "multiply instead, as in `x * x`"),
        "?" if after_value => ("there is no `? :` operator", "write `if a then b else c`"),
        "−" | "–" | "—" => ("this dash is not a minus sign", "type `-`"),
        "×" | "x" if scene.expects(Rule::kw_by) => {
            ("a board's sizes are joined by `by`", "write `board 3 by 4`")
        }
        "while" => (
            "there is no `while`, so that every rule ends",
            "loop over a domain, as in `for i in 1 to 10 { … }`",
        ),
        "elif" => ("`elif` is not a word of the language", "write `else if`"),
        _ => return None,
    };
    Some(Diagnostic::new(Code::ForeignSyntax, message).label(&scene.span(token), "here").with_help(help))
}

fn follows_number(scene: &Scene) -> bool {
    scene.before.last().is_some_and(|last| last.text.bytes().all(|byte| byte.is_ascii_digit()))
}

pub(super) fn misspelt(word: &Span, keyword: &str) -> Diagnostic {
    if word.text().eq_ignore_ascii_case(keyword) {
        return Diagnostic::new(Code::ForeignSyntax, "keywords are written in lower case")
            .label(word, "has capitals")
            .with_help(format!("write `{keyword}`"));
    }
    Diagnostic::new(Code::Syntax, format!("{} is not a keyword", quoted(word.text())))
        .label(word, "not known")
        .with_help(format!("did you mean `{keyword}`?"))
}

/// Shows how a line that begins with `opener` goes, in a place where `openers` can begin one.
pub(super) fn example(opener: &str, openers: &[&str]) -> String {
    let is_item = openers == ITEM_KEYWORDS;
    let example = match opener {
        "game" => "game \"Title\" extends parent",
        "param" => "param speed = 2",
        "board" => "board 3 by 4` or `board [\"..\", \"..\"]",
        "edges" => "edges wrap",
        "terrain" => "terrain wall '#'",
        "player" => "player red 'r' { lives = 3 }",
        "stat" => "stat lives = 3, min 0, max 9",
        "var" => "var food = none",
        "layer" => "layer height = 0",
        "def" => "def reach(from: cell) = from + sides",
        "turns" => "turns alternate` or `turns simultaneous, 3 steps",
        "priority" if is_item => "priority fast > slow",
        "priority" => "priority fast",
        "action" => "action Walk(way in sides) { … }` or `action Jab = Hit(10)",
        "on" => "on start { … }` or `on illegal { … }",
        "after" => "after step { … }` or `after round { … }",
        "lose" | "win" | "end" | "draw" if is_item => {
            return format!("it goes like `{opener} when lives == 0`");
        }
        "lose" | "win" | "cancel" => return format!("it goes like `{opener} foe`"),
        "score" => "score points",
        "test" => "test \"what it shows\" { … }",
        "extend" => "extend action Jab { when gold > 0 }",
        "remove" => "remove action Jab` or `remove lose when",
        "cost" => "cost gold: 5",
        "when" => "when gold > 0",
        "let" => "let target = pos + up",
        "if" => "if gold > 0 { … } else { … }",
        "for" => "for p in players { … }",
        "play" => "play NAME` or `play \"my.rules\"",
        "set" => "set speed = 3",
        "seed" => "seed 7",
        "agent" => "agent red \"mcts\"",
        "digest" => "digest \"0123456789abcdef\"",
        "limit" => "limit 500 steps",
        "map" => "map \"arena.txt\"",
        "given" => "given red.lives = 1",
        "expect" => "expect red wins` or `expect red.lives == 2",
        _ if openers.contains(&"expect") => {
            return format!("actions are queued like `{}: Jab Walk(up)`", brief(opener));
        }
        _ if openers.is_empty() => "speed = 2",
        _ => "points += 1",
    };
    format!("it goes like `{example}`")
}
