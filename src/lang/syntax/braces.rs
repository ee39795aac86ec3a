//! Puts a missing brace in, over a blank or a line end, so that nothing else moves.

use super::lexer::{Token, TokenKind, Tokens};

/// Writes a `{` after the last token before `wanted`.
pub(super) fn open(text: &mut String, wanted: usize) -> Option<()> {
    let end = code(text, 0).take_while(|token| token.start < wanted).last()?.range().end;
    overwrite(text, end, "{")
}

/// Closes the `{` at `opener`, before the first later line that is indented no deeper than its own.
pub(super) fn close(text: &mut String, opener: usize) -> Option<()> {
    let own_line = text[..opener].rfind('\n').map_or(0, |end| end + 1);
    let depth = code(text, own_line).next()?.start - own_line;
    let (mut end, mut line_start) = (opener + 1, None);
    for token in Tokens::new(text, end) {
        match (token.kind, line_start.take()) {
            (TokenKind::Newline, _) => line_start = Some(token.start + 1),
            (_, Some(line_start)) if token.start - line_start <= depth => break,
            _ => end = token.range().end,
        }
    }
    let takes_line_end = text[end..].starts_with('\n');
    overwrite(text, end, "}")?;
    if takes_line_end {
        // The next line's first blank, if it has one, makes up for it.
        overwrite(text, end + 1, "\n");
    }
    Some(())
}

fn code(text: &str, start: usize) -> impl Iterator<Item = Token<'_>> {
    Tokens::new(text, start).filter(|token| token.kind != TokenKind::Newline)
}

fn overwrite(text: &mut String, at: usize, mark: &str) -> Option<()> {
    text[at..].starts_with([' ', '\t', '\n']).then(|| text.replace_range(at..=at, mark))
}
