//! Blocks as other languages write them: by indentation, perhaps closed by a word such as `end`.

use std::ops::Range;

use super::lexer::{CodeTokens, Token, TokenKind};

const CLOSERS: [&str; 6] = ["end", "endif", "endfor", "endwhile", "fi", "done"];
const BRANCHES: [&str; 4] = ["else", "elif", "elseif", "elsif"];

/// The blanks that begin the line on which `offset` lies.
pub(super) fn indent_at(text: &str, offset: usize) -> &str {
    let line = &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Where a faulty statement ends, together with the lines that make no sense without it.
pub(super) fn end_with_dependants(text: &str, statement: &Range<usize>) -> usize {
    let is_comment = ["#", "/*", "--", "\"\"\""].iter().any(|mark| text[statement.start..].starts_with(mark));
    if is_comment {
        return statement.end;
    }
    let indent = indent_at(text, statement.start).len();
    let mut from = statement.end;
    loop {
        match deeper_lines(text, from, indent) {
            (_, Some(next)) if let Some(end) = closer_end(text, next) => return end,
            (_, Some(next)) if BRANCHES.contains(&next.text) || matches!(next.text, "{" | "until") => {
                from = next.start;
            }
            (end, _) => return end,
        }
    }
}

/// The indented block after a heading that ends at `from`: where it ends, and its text in braces.
pub(super) fn braced(text: &str, from: usize, indent: &str) -> Option<(usize, String)> {
    Some(match deeper_lines(text, from, indent.len()) {
        (_, Some(next)) if let Some(end) = closer_end(text, next) => {
            (end, format!("{{{}}}", &text[from..next.start]))
        }
        (end, _) if !text[from..end].contains('\n') => return None,
        (_, Some(next)) if BRANCHES.contains(&next.text) => {
            (next.start, format!("{{{}}} ", &text[from..next.start]))
        }
        (end, _) => (end, format!("{{{}\n{indent}}}", &text[from..end])),
    })
}

/// Reads the rest of a line, and the lines below it that are indented by more than `indent`.
/// Gives their end, and the first token of the next line if that is indented by exactly `indent`.
fn deeper_lines(text: &str, from: usize, indent: usize) -> (usize, Option<Token<'_>>) {
    let (mut end, mut braces, mut line_start) = (from, 0_usize, None);
    for token in CodeTokens::new(text, from) {
        if token.kind == TokenKind::Newline {
            if line_start.replace(token.start + 1).is_none() {
                end = token.start;
            }
            continue;
        }
        let depth = line_start.take().map(|start| token.start - start);
        if braces == 0 && (token.text == "}" || depth.is_some_and(|depth| depth <= indent)) {
            return (end, Some(token).filter(|_| depth == Some(indent)));
        }
        match token.text {
            "{" => braces += 1,
            "}" => braces -= 1,
            _ => {}
        }
        end = token.range().end;
    }
    (end, None)
}

/// The end of a line such as `end` or `end if`, if `first` begins one.
pub(super) fn closer_end(text: &str, first: Token) -> Option<usize> {
    let line = CodeTokens::new(text, first.start).take_while(|token| token.kind != TokenKind::Newline);
    let words: Vec<Token> = line.take(3).collect();
    let closes = match words[..] {
        [only] => CLOSERS.contains(&only.text),
        [end, what] => end.text == "end" && what.kind != TokenKind::Open && what.text != "when",
        _ => false,
    };
    words.last().filter(|_| closes).map(|last| last.range().end)
}
