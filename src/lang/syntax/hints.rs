//! Errors for invalid tokens and misspelt keywords, and an example of each kind of line.

use super::keyword::LineContext;
use super::lexer::{Mistake, Token, is_curly_quote};
use crate::base::diagnostic::wording::{brief, quoted};
use crate::base::diagnostic::{Code, Diagnostic, Help, Source, Span};

/// The error for curly quotes, without a help: which quotes are right depends on where they stand.
pub(crate) fn curly_quotes(span: &Span) -> Diagnostic {
    Diagnostic::new(Code::ForeignSyntax, "these quotes are curly")
        .label(span, "as a word processor writes them")
}

/// The error for an invalid token. A stray character is left to pest, which knows what was expected there.
pub(super) fn invalid_token(token: Token, source: &Source) -> Option<Diagnostic> {
    let span = source.span(token.range());
    Some(match token.mistake()? {
        Mistake::UnclosedString => Diagnostic::new(Code::UnclosedQuote, "this text has no closing quote")
            .label(&span, "it runs to the end of the line")
            .with_help(Help::replacing("add the missing `\"`", closed(token.text))),
        Mistake::CurlyQuotes => curly_quotes(&span).with_help(Help::replacing(
            "use straight quotes: `\"` around text, and `'` around one character",
            straightened(token.text),
        )),
        Mistake::ColourCode => Diagnostic::new(Code::ForeignSyntax, "this is a terminal's colour code")
            .label(&span, "pasted with the text")
            .with_help(Help::replacing("remove it, or copy the text again without its colours", "")),
        Mistake::HashComment => Diagnostic::new(Code::ForeignSyntax, "`#` does not begin a comment")
            .label(&span.part(0..1), "not a comment")
            .with_help(Help::replacing("begin a comment with `//`", "//")),
        Mistake::BlockComment => Diagnostic::new(Code::ForeignSyntax, "there are no `/* */` comments")
            .label(&span, "not a comment")
            .with_help(Help::replacing("begin each line of a comment with `//`", line_comments(token.text))),
        Mistake::DocString => Diagnostic::new(Code::Syntax, "text in triple quotes is not a comment")
            .label(&span, "not a comment")
            .with_help(Help::replacing("begin each line of a comment with `//`", line_comments(token.text))),
        Mistake::StrayCharacter => return None,
    })
}

/// An unclosed string, closed before the bracket or the comma that ends its line.
fn closed(string: &str) -> String {
    let (text, after) = string.split_at(string.trim_end_matches([' ', '{', ']', ',']).len());
    format!("{text}\"{after}")
}

fn straightened(curly: &str) -> String {
    let text = curly.trim_matches(is_curly_quote);
    if text.chars().count() == 1 { format!("'{text}'") } else { format!("\"{text}\"") }
}

fn line_comments(block: &str) -> String {
    let text = block.trim_matches(['/', '*', '"']).trim();
    let line = |line: &str| format!("// {}", line.trim_start_matches([' ', '\t', '*']));
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

pub(super) fn misspelt(word: &Span, keyword: &str) -> Diagnostic {
    if word.text().eq_ignore_ascii_case(keyword) {
        return Diagnostic::new(Code::ForeignSyntax, "keywords are written in lower case")
            .label(word, "has capitals")
            .with_help(Help::replacing(format!("write `{keyword}`"), keyword));
    }
    Diagnostic::new(Code::Syntax, format!("{} is not a keyword", quoted(word.text())))
        .label(word, "not known")
        .with_help(Help::did_you_mean(keyword))
}

/// Help that shows a correct line that begins with `opener`.
pub(super) fn example(opener: &str, context: LineContext) -> String {
    let is_item = context == LineContext::TopLevel;
    let example = match opener {
        "game" => "game \"Title\" extends parent",
        "param" => "param speed = 2",
        "board" => "board 3 by 4` or `board [\"..\", \"..\"]",
        "edges" => "edges wrap",
        "grid" => "grid hex",
        "coordinates" => "coordinates a1` or `coordinates a1 from top",
        "remember" => "remember men, man for 100 steps",
        "afterwards" => "afterwards not in_check",
        "terrain" => "terrain wall '#'",
        "player" => "player red 'r' { lives = 3 }",
        "team" => "team north = red, blue",
        "kind" => "kind piece { pawn 'P' { worth = 1 }, rook 'R' { worth = 5 } }",
        "order" => "order attack by speed`, `order attack together` or `order by speed, together",
        "show" => "show pos, wall` or `show wall as gray",
        "stat" => "stat lives = 3, min 0, max 9",
        "var" => "var food = none",
        "layer" => "layer height = 0",
        "def" => "def reach(from: cell) = from + sides",
        "effect" => "effect hurt(p: player, damage: int) { … }` or `effect reset() { … }",
        "turns" => "turns alternate` or `turns simultaneous, 3 steps",
        "priority" if is_item => "priority fast > slow",
        "priority" => "priority fast",
        "action" => "action Walk(way in sides) { … }` or `action Jab = Hit(10)",
        "on" => "on start { … }`, `on illegal { … }` or `on stuck { … }",
        "after" => "after step { … }`, `after round { … }` or `after PRIORITY { … }",
        "lose" | "win" | "end" | "draw" if is_item => {
            return format!("it goes like `{opener} when lives == 0`");
        }
        "lose" | "win" => return format!("it goes like `{opener}` or `{opener} foe`"),
        "cancel" => return format!("it goes like `{opener} foe`"),
        "draw" | "again" => return format!("write just `{opener}`, on a line of its own"),
        "estimate" => "estimate count(pieces)",
        "score" => "score points",
        "test" => "test \"what it shows\" { … }",
        "extend" => {
            "extend action Jab { when gold > 0 }`, `extend every action { … }` or `extend kind piece { … }"
        }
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
        "bot" => "bot red \"json\" time_ms=3000",
        "opening" => "opening 4 steps",
        "limit" => "limit 500 steps",
        "map" => "map \"arena.txt\"",
        "given" => "given red.lives = 1",
        "expect" => "expect red wins` or `expect red.lives == 2",
        _ if matches!(context, LineContext::Script | LineContext::Test) => {
            return format!("actions are queued like `{}: Jab Walk(up)`", brief(opener));
        }
        _ if context == LineContext::Values => "speed = 2",
        _ => "points += 1",
    };
    format!("it goes like `{example}`")
}
